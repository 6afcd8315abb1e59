//! A move that a depth-first search looks at before it decides whether to try it.

use crate::model::{InPlace, Successors};

/// A move from the current state.
///
/// If the model moves in place, the state after the move does not exist yet. A search can often rule
/// the move out without it, so the move is made only if the search asks for [`to`](Self::to).
pub struct Step<'a, M: Successors> {
    pub(super) model: &'a M,
    pub from: &'a M::State,
    pub action: &'a M::Action,
    /// The action that led to `from`, unless that is a start.
    pub previous: Option<&'a M::Action>,
    /// Whether the move is known to lead straight back to the previous state.
    pub is_back: bool,
    pub(super) target: Target<'a, M::State>,
}

pub(super) enum Target<'a, S> {
    /// The model has listed the state.
    Listed(&'a S),
    /// The move can be made on `scratch`, which is empty or a copy of `from`.
    InPlace { scratch: &'a mut Option<S>, is_made: bool },
}

impl<M: Successors> Step<'_, M> {
    /// The state that the move leads to.
    #[inline(always)]
    pub fn to(&mut self) -> &M::State {
        match &mut self.target {
            Target::Listed(to) => to,
            Target::InPlace { scratch, is_made } => {
                let scratch = scratch.get_or_insert_with(|| self.from.clone());
                if let Some(moves) = self.model.as_in_place().filter(|_| !*is_made) {
                    moves.apply(scratch, self.action);
                    *is_made = true;
                }
                scratch
            }
        }
    }

    /// The scratch state, if the move has been made on it and must be undone.
    #[inline(always)]
    pub(super) fn made(&mut self) -> Option<&mut M::State> {
        match &mut self.target {
            Target::InPlace { scratch, is_made: true } => scratch.as_mut(),
            _ => None,
        }
    }
}
