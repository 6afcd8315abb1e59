//! The index from states to nodes, which is a hash table or an array.

use super::node::{Node, NodeId};
use super::relation::Relation;
use crate::model::{DenseIndex, Error, Successors};

/// Finds the node that holds a state, given the state's *key*: its hash or its dense index.
pub trait Index: Clone + Default {
    /// Whether the keys of neighbouring states lie far apart, so that probes miss the cache.
    const SCATTERS: bool;

    /// Empties the index. `nodes` is the number of nodes that it holds.
    fn clear(&mut self, nodes: usize);

    /// Makes room for `nodes` nodes in all, if the index grows with its nodes.
    fn reserve(&mut self, _nodes: usize) -> Result<(), Error> {
        Ok(())
    }

    /// The slot for `key`. `holds_state` tells apart the nodes that may share it.
    fn find(&self, key: usize, holds_state: impl Fn(NodeId) -> bool) -> Slot;

    /// Points `slot` at the newest node. The index must not have changed since `find` gave the slot.
    fn assign(&mut self, slot: Slot, node: NodeId);

    /// Starts to fetch the slot for `key`, if the index [scatters](Self::SCATTERS).
    fn prefetch(&self, _key: usize) {}

    /// The node that a look-up of `key` will probably read. This does not branch on the slot's
    /// contents, so that the processor can overlap many calls.
    fn guess(&self, _key: usize) -> NodeId {
        NodeId::NONE
    }

    /// The memory in use with `nodes` nodes.
    fn bytes(&self, nodes: usize) -> usize;
}

/// An [`Index`] that can make keys for the states of `M`.
pub trait Store<M: Successors>: Index {
    type Seen: Seen<M>;
    /// How this store compares states: by equality or by dominance.
    type Relation: Relation<M>;

    /// The model's index, if this store relies on one.
    const NUMBERING: Option<Numbering<M>> = None;

    /// Makes room for a search of `model`.
    fn prepare(&mut self, model: &M) -> Result<(), Error>;

    fn key(&self, model: &M, state: &M::State) -> Result<usize, Error>;

    /// See [`Tree::add_if_undominated`](super::Tree::add_if_undominated).
    #[inline(always)]
    fn add_if_undominated<A, D>(
        &mut self,
        _model: &M,
        _nodes: &[Node<M::State, A, D>],
        _node: (NodeId, &Node<M::State, A, D>),
        _is_no_worse: impl Fn(&D, &D) -> bool,
    ) -> Result<bool, Error> {
        Ok(true)
    }
}

/// A model's [`DenseIndex`] as plain functions, so that code for any store can audit it.
#[derive(Debug)]
pub struct Numbering<M: Successors> {
    pub bound: fn(&M) -> usize,
    pub index: fn(&M, &M::State) -> usize,
}

impl<M: DenseIndex> Numbering<M> {
    pub const OF_MODEL: Self = Self { bound: M::index_bound, index: M::index };
}

/// A set of states, for a search that needs no paths.
pub trait Seen<M: Successors>: Sized {
    fn new(model: &M) -> Result<Self, Error>;

    /// Adds `state`, and tells whether it is new.
    fn insert(&mut self, model: &M, state: &M::State) -> Result<bool, Error>;

    /// The memory with `more` further states.
    fn bytes(&self, more: usize) -> usize;
}

/// A place in an [`Index`].
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub(super) key: usize,
    pub(super) position: usize,
    /// The node that holds the state, if it is known.
    pub node: Option<NodeId>,
}
