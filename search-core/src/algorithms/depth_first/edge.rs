//! A move that a depth-first search evaluates before it queues it.

use crate::engine::Observer;
use crate::model::{InPlace, Successors};

/// A move from the current state. If it is made in place, that happens only on demand.
pub struct Edge<'a, M: Successors> {
    model: &'a M,
    pub from: &'a M::State,
    pub action: &'a M::Action,
    /// Whether it is known to lead straight back to the state before.
    pub is_back: bool,
    target: Target<'a, M::State>,
}

enum Target<'a, S> {
    Listed(&'a S),
    /// The move can be tried out on this copy of `from`, which is made when it is first needed.
    Twin {
        twin: &'a mut Option<S>,
        is_moved: bool,
    },
}

impl<'a, M: Successors> Edge<'a, M> {
    #[inline(always)]
    pub(super) fn listed(
        model: &'a M,
        from: &'a M::State,
        action: &'a M::Action,
        to: &'a M::State,
        is_back: bool,
    ) -> Self {
        Self { model, from, action, is_back, target: Target::Listed(to) }
    }

    #[inline(always)]
    pub(super) fn in_place(
        model: &'a M,
        from: &'a M::State,
        action: &'a M::Action,
        twin: &'a mut Option<M::State>,
        is_back: bool,
    ) -> Self {
        Self { model, from, action, is_back, target: Target::Twin { twin, is_moved: false } }
    }

    /// The state that the move leads to.
    #[inline(always)]
    pub fn to(&mut self) -> &M::State {
        match &mut self.target {
            Target::Listed(to) => to,
            Target::Twin { twin, is_moved } => {
                let twin = twin.get_or_insert_with(|| self.from.clone());
                if let Some(moves) = self.model.as_in_place().filter(|_| !*is_moved) {
                    moves.apply(twin, self.action);
                    *is_moved = true;
                }
                twin
            }
        }
    }

    /// Tells `observer` of the move, which has to be made for that.
    #[inline(always)]
    pub(super) fn report<C>(&mut self, observer: &mut impl Observer<M::State, M::Action, C>) {
        let (from, action, is_back, to) = (self.from, self.action, self.is_back, self.to());
        observer.on_generate(from, action, to);
        if is_back {
            observer.on_duplicate(from, action, to);
        }
    }

    /// Leaves the twin equal to `from` again.
    #[inline(always)]
    pub(super) fn take_back(self) {
        if let Target::Twin { twin: Some(twin), is_moved: true } = self.target
            && let Some(moves) = self.model.as_in_place()
        {
            moves.undo(twin, self.action);
        }
    }
}
