//! The store that drops dominated states.

use super::hashed::Hashed;
use super::hasher::StateHasher;
use super::index::{Index, Slot, Store};
use super::memory::bytes_of;
use super::node::{Node, NodeId};
use super::pareto_front::ParetoFront;
use super::relation::Relation;
use crate::model::{Dominance, Error};

/// The store of [`Searcher::with_dominance`](crate::Searcher::with_dominance): a hash table, and for
/// each key of a [`Dominance`] the expanded states that no other dominates.
#[derive(Clone, Debug, Default)]
pub struct Pareto {
    states: Hashed,
    /// The node of each entry of the frontier.
    expanded: Vec<NodeId>,
    frontier: ParetoFront,
    hasher: StateHasher,
}

impl<M: Dominance> Relation<M> for Pareto {
    const IS_DOMINANCE: bool = true;

    #[inline]
    fn dominance_hash(hasher: &StateHasher, model: &M, state: &M::State) -> u32 {
        (hasher.hash(&model.key(state)) >> 32) as u32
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
        // A search that was stopped before the expansion asks again.
        if self.expanded.last() == Some(&id) {
            return Ok(true);
        }
        let dominates = |a: &Node<_, A, D>, b: &Node<_, A, D>| {
            is_no_worse(&a.data, &b.data) && Self::dominates(model, &a.state, &b.state)
        };
        let rival = |entry: NodeId| &nodes[self.expanded[entry.index()].index()];
        let hash = Self::dominance_hash(&self.hasher, model, &node.state);
        if self.frontier.any(hash, |entry| dominates(rival(entry), node)) {
            return Ok(false);
        }
        self.frontier.push(hash, |entry| dominates(node, rival(entry)))?;
        self.expanded.push(id);
        Ok(true)
    }
}

impl Index for Pareto {
    const SCATTERS: bool = Hashed::SCATTERS;

    fn clear(&mut self, nodes: usize) {
        self.states.clear(nodes);
        self.expanded.clear();
        self.frontier.clear();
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
        self.states.bytes(nodes)
            + bytes_of(&self.expanded)
            + ParetoFront::bytes(self.expanded.len())
    }
}
