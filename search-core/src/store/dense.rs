//! The store for numbered states: an array, with no hashing and no comparison of states.

use super::hashed::Hashed;
use super::index::{Base, Index, Numbering, Seen, Slot, Store};
use super::node::NodeId;
use crate::model::{DenseIndex, Error};

/// The store of [`Searcher::dense`](crate::Searcher::dense): four bytes for each index of a
/// [`DenseIndex`], or one bit in a [census](crate::Run::census).
#[derive(Clone, Debug, Default)]
pub struct Dense {
    slots: Vec<u32>,
    base: Base,
    bound: usize,
}

impl Index for Dense {
    const SCATTERS: bool = false;

    #[inline]
    fn clear(&mut self, nodes: usize) {
        self.base.raise(nodes, &mut self.slots);
    }

    #[inline]
    fn find(&self, key: usize, _: impl Fn(NodeId) -> bool) -> Slot {
        Slot { key, position: key, node: self.base.decode(self.slots[key]) }
    }

    #[inline]
    fn assign(&mut self, slot: Slot, node: NodeId) {
        self.slots[slot.position] = self.base.encode(node);
    }

    #[inline]
    fn guess(&self, key: usize) -> NodeId {
        self.base.decode_or_first(self.slots[key])
    }

    fn bytes(&self, _: usize) -> usize {
        self.bound * size_of::<u32>()
    }
}

impl<M: DenseIndex> Store<M> for Dense {
    type Seen = Bits;
    type Relation = Hashed;

    const NUMBERING: Option<Numbering<M>> = Some(Numbering::OF_MODEL);

    #[inline]
    fn prepare(&mut self, model: &M) -> Result<(), Error> {
        let bound = model.index_bound();
        if bound > self.slots.len() {
            self.slots = zeroed(bound)?;
        }
        self.bound = bound;
        Ok(())
    }

    #[inline]
    fn key(&self, model: &M, state: &M::State) -> Result<usize, Error> {
        below(self.bound, model.index(state))
    }
}

/// One bit for each index.
#[derive(Debug)]
pub struct Bits {
    words: Vec<u32>,
    bound: usize,
}

impl<M: DenseIndex> Seen<M> for Bits {
    fn new(model: &M) -> Result<Self, Error> {
        let bound = model.index_bound();
        Ok(Self { words: zeroed(bound.div_ceil(32))?, bound })
    }

    #[inline]
    fn insert(&mut self, model: &M, state: &M::State) -> Result<bool, Error> {
        let index = below(self.bound, model.index(state))?;
        let (word, bit) = (&mut self.words[index / 32], 1 << (index % 32));
        let is_new = *word & bit == 0;
        *word |= bit;
        Ok(is_new)
    }

    fn bytes(&self) -> usize {
        size_of_val(self.words.as_slice())
    }
}

#[inline]
fn below(bound: usize, index: usize) -> Result<usize, Error> {
    if index < bound { Ok(index) } else { Err(Error::IndexOutOfRange { index, bound }) }
}

/// `vec!` gets zeroed pages that cost nothing until touched, but aborts on failure: so ask first.
fn zeroed(len: usize) -> Result<Vec<u32>, Error> {
    let mut trial = Vec::<u32>::new();
    trial.try_reserve_exact(len).map_err(|_| Error::TableTooLarge)?;
    drop(std::hint::black_box(trial));
    Ok(vec![0; len])
}
