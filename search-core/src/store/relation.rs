//! When a search may drop a state: if it knows an equal state, or one that dominates it.

use super::chains::Chains;
use super::hasher::StateHasher;
use super::label::NodeId;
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

/// The states that a new state is compared with, by the hashes of their dominance keys.
#[derive(Clone, Debug, Default)]
pub struct Rivals {
    pub(super) nodes: Chains<NodeId>,
    pub(super) hasher: StateHasher,
}
