//! What makes a state needless: an equal one, or one that dominates it.

use super::hasher::StateHasher;
use crate::model::Successors;

/// When one state of `M` makes another needless. By default, when they are equal.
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
