//! When a search may drop a state: if it knows an equal state, or one that dominates it.

use super::hasher::StateHasher;
use crate::model::Successors;

/// Says when one state of `M` dominates another. By default, a state dominates only an equal state.
pub trait Relation<M: Successors>: Clone + Default {
    /// Whether states that differ may dominate one another.
    const IS_DOMINANCE: bool = false;

    /// A hash that is the same for two states if either dominates the other.
    #[inline]
    fn dominance_hash(hasher: &StateHasher, _model: &M, state: &M::State) -> u32 {
        hasher.short_hash(state)
    }

    #[inline]
    fn dominates(_model: &M, state: &M::State, other: &M::State) -> bool {
        state == other
    }
}
