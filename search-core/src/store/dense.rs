//! The store for numbered states: an array, with no hashing and no comparison of states.

use super::hashed::Hashed;
use super::index::{Exact, Index, Numbering, Slot, Store};
use super::label::NodeId;
use super::memory::Footprint;
use super::sparse::SparseArray;
use crate::model::{DenseIndex, Error};

/// The store of [`Searcher::dense`](crate::Searcher::dense): an array over a [`DenseIndex`]. A search
/// for a path keeps a label of a few bytes for each index, and a [census](crate::Run::census) one bit.
#[derive(Clone, Debug, Default)]
pub struct Dense {
    /// Used only by a table that lists its states. Other tables have an array of their labels instead.
    nodes: SparseArray<NodeId>,
    bound: usize,
}

impl Index for Dense {
    const IS_HASHED: bool = false;

    #[inline]
    fn bound(&self) -> usize {
        self.bound
    }

    fn reset(&mut self) -> Result<(), Error> {
        self.nodes.reset(self.bound)
    }

    /// The array grows a page at a time, so it never makes a search pause.
    fn reserve(&mut self, _: usize) -> Result<(), Error> {
        Ok(())
    }

    #[inline(always)]
    fn find(&self, key: usize, _: impl Fn(NodeId) -> bool) -> Result<NodeId, Slot> {
        if self.nodes.contains(key) { Ok(self.nodes[key]) } else { Err(Slot::of(key)) }
    }

    #[inline(always)]
    fn assign(&mut self, slot: Slot, node: NodeId) {
        self.nodes.insert(slot.key, node);
    }

    fn bytes(&self, _: usize) -> usize {
        self.nodes.bytes()
    }
}

impl Exact for Dense {}

impl<M: DenseIndex> Store<M> for Dense {
    /// Dense states are compared by equality, like hashed ones.
    type Relation = Hashed;

    const NUMBERING: Option<Numbering<M>> = Some(Numbering::OF_MODEL);

    #[inline]
    fn prepare(&mut self, model: &M) {
        self.bound = model.index_bound();
    }

    #[inline(always)]
    fn key(&self, model: &M, state: &M::State) -> Result<usize, Error> {
        let (index, bound) = (model.index(state), self.bound);
        if index < bound { Ok(index) } else { Err(Error::IndexOutOfRange { index, bound }) }
    }
}
