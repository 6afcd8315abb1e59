//! A move that a depth-first search weighs before it queues it.

use crate::model::{InPlace, Successors};

/// A move from the current state. If it is made in place, that happens only on demand.
pub struct Edge<'a, M: Successors> {
    model: &'a M,
    pub from: &'a M::State,
    pub action: &'a M::Action,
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
    ) -> Self {
        Self { model, from, action, target: Target::Listed(to) }
    }

    #[inline(always)]
    pub(super) fn in_place(
        model: &'a M,
        from: &'a M::State,
        action: &'a M::Action,
        twin: &'a mut Option<M::State>,
    ) -> Self {
        Self { model, from, action, target: Target::Twin { twin, is_moved: false } }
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
