//! The index from states to their numbers, which is a hash table or an array.

use super::label::NodeId;
use super::relation::{Relation, Rivals};
use crate::model::{DenseIndex, Error, Successors};

/// Finds the number of a state, given the state's *key*: its hash or its dense index.
pub trait Index: Clone + Default {
    /// Whether keys are hashes. Different states may then share a key, and the keys of neighbouring
    /// states lie far apart, so that look-ups miss the cache.
    const IS_HASHED: bool;

    /// A number above every key, unless keys are hashes.
    fn bound(&self) -> usize {
        0
    }

    fn reset(&mut self) -> Result<(), Error>;

    /// Makes room for `nodes` states in all.
    fn reserve(&mut self, nodes: usize) -> Result<(), Error>;

    /// The number of the state with this `key`, or else the slot for it. `holds_state` tells apart the
    /// states that share the key.
    fn find(&self, key: usize, holds_state: impl Fn(NodeId) -> bool) -> Result<NodeId, Slot>;

    /// Fills `slot` with the next number. The index must not have changed since `find` gave the slot.
    fn assign(&mut self, slot: Slot, node: NodeId);

    /// Starts to fetch the slot for a hash.
    fn prefetch(&self, _key: usize) {}

    /// The state that a look-up of a hash will probably read. This does not branch on the slot's
    /// contents, so that the processor can overlap many calls.
    fn guess(&self, _key: usize) -> NodeId {
        NodeId::NONE
    }

    /// The expanded states that no other dominates, if the store drops dominated states.
    fn rivals(&mut self) -> Option<&mut Rivals> {
        None
    }

    /// The memory in use with `nodes` states.
    fn bytes(&self, nodes: usize) -> usize;
}

/// A store that drops a state only if it has an equal one.
#[diagnostic::on_unimplemented(
    message = "this search or query cannot drop dominated states",
    note = "make the searcher with `new()` or `dense()`, and not with `with_dominance()`"
)]
pub trait Exact: Index {}

/// An [`Index`] that can make keys for the states of `M`.
pub trait Store<M: Successors>: Index {
    /// How this store compares states: by equality or by dominance.
    type Relation: Relation<M>;

    /// The model's index, if this store relies on one.
    const NUMBERING: Option<Numbering<M>> = None;

    /// Call this before [`reset`](Index::reset).
    fn prepare(&mut self, _model: &M) {}

    fn key(&self, model: &M, state: &M::State) -> Result<usize, Error>;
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

/// The empty place in an [`Index`] where a new state belongs.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub(super) key: usize,
    pub(super) position: usize,
}

impl Slot {
    /// The slot of a dense index.
    #[inline(always)]
    pub(super) fn of(key: usize) -> Self {
        Self { key, position: key }
    }
}
