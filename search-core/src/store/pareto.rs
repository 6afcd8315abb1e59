//! The store that drops dominated states.

use super::chains::Chains;
use super::hashed::Hashed;
use super::hasher::StateHasher;
use super::index::{Index, Slot, Store};
use super::label::NodeId;
use super::relation::{Relation, Rivals};
use crate::model::{Dominance, Error};

/// The store of [`Searcher::with_dominance`](crate::Searcher::with_dominance): a hash table,
/// which also keeps track of the expanded states that no other expanded state dominates.
#[derive(Clone, Debug, Default)]
pub struct Pareto {
    states: Hashed,
    rivals: Rivals,
}

impl<M: Dominance> Relation<M> for Pareto {
    const IS_DOMINANCE: bool = true;

    #[inline]
    fn dominance_hash(hasher: &StateHasher, model: &M, state: &M::State) -> u32 {
        hasher.short_hash(&model.key(state))
    }

    #[inline]
    fn dominates(model: &M, state: &M::State, other: &M::State) -> bool {
        model.key(state) == model.key(other) && model.dominates(state, other)
    }
}

impl<M: Dominance> Store<M> for Pareto {
    type Relation = Self;

    #[inline]
    fn key(&self, model: &M, state: &M::State) -> Result<usize, Error> {
        self.states.key(model, state)
    }
}

impl Index for Pareto {
    const IS_HASHED: bool = true;

    fn reset(&mut self) -> Result<(), Error> {
        self.rivals.nodes.clear();
        self.states.reset()
    }

    fn reserve(&mut self, nodes: usize) -> Result<(), Error> {
        self.states.reserve(nodes)
    }

    #[inline]
    fn find(&self, key: usize, holds_state: impl Fn(NodeId) -> bool) -> Result<NodeId, Slot> {
        self.states.find(key, holds_state)
    }

    #[inline]
    fn assign(&mut self, slot: Slot, node: NodeId) {
        self.states.assign(slot, node);
    }

    #[inline]
    fn prefetch(&self, key: usize) {
        self.states.prefetch(key);
    }

    #[inline]
    fn guess(&self, key: usize) -> NodeId {
        self.states.guess(key)
    }

    #[inline]
    fn rivals(&mut self) -> Option<&mut Rivals> {
        Some(&mut self.rivals)
    }

    fn bytes(&self, nodes: usize) -> usize {
        self.states.bytes(nodes) + Chains::<NodeId>::bytes(self.rivals.nodes.len())
    }
}
