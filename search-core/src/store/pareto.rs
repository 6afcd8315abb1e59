//! The store that drops dominated states.

use super::chains::Chains;
use super::hashed::Hashed;
use super::hasher::StateHasher;
use super::index::{Index, Slot, Store};
use super::node::{Node, NodeId};
use super::relation::Relation;
use crate::model::{Dominance, Error};

/// The store of [`Searcher::with_dominance`](crate::Searcher::with_dominance): a hash table,
/// which also keeps track of the expanded states that no other expanded state dominates.
#[derive(Clone, Debug, Default)]
pub struct Pareto {
    states: Hashed,
    /// The expanded nodes that no other dominates, by the hashes of their dominance keys.
    undominated: Chains<NodeId>,
    hasher: StateHasher,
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
    type Seen = <Hashed as Store<M>>::Seen;
    type Relation = Self;

    #[inline]
    fn prepare(&mut self, model: &M) -> Result<(), Error> {
        self.states.prepare(model)
    }

    #[inline]
    fn key(&self, model: &M, state: &M::State) -> Result<usize, Error> {
        self.states.key(model, state)
    }

    #[inline]
    fn add_if_undominated<A, D>(
        &mut self,
        model: &M,
        nodes: &[Node<M::State, A, D>],
        (id, node): (NodeId, &Node<M::State, A, D>),
        is_no_worse: impl Fn(&D, &D) -> bool,
    ) -> Result<bool, Error> {
        // If a budget stopped the search before it expanded this node, it asks again on resuming.
        if self.undominated.last() == Some(&id) {
            return Ok(true);
        }
        let dominates = |a: &Node<_, A, D>, b: &Node<_, A, D>| {
            is_no_worse(&a.data, &b.data) && Self::dominates(model, &a.state, &b.state)
        };
        let hash = Self::dominance_hash(&self.hasher, model, &node.state);
        if self.undominated.find(hash, |rival| dominates(&nodes[rival.index()], node)).is_some() {
            return Ok(false);
        }
        self.undominated.remove(hash, |rival| dominates(node, &nodes[rival.index()]));
        self.undominated.push(hash, id).map(|()| true)
    }
}

impl Index for Pareto {
    const SCATTERS: bool = Hashed::SCATTERS;

    fn clear(&mut self, nodes: usize) {
        self.states.clear(nodes);
        self.undominated.clear();
    }

    fn reserve(&mut self, nodes: usize) -> Result<(), Error> {
        self.states.reserve(nodes)
    }

    #[inline]
    fn find(&self, key: usize, holds_state: impl Fn(NodeId) -> bool) -> Slot {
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

    fn bytes(&self, nodes: usize) -> usize {
        self.states.bytes(nodes) + Chains::<NodeId>::bytes(self.undominated.len())
    }
}
