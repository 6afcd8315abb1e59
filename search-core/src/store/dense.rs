//! The store for numbered states: an array, with no hashing and no comparison of states.

use super::hashed::Hashed;
use super::index::{Index, Numbering, Seen, Slot, Store};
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

/// A slot holds a node's number plus this base. Raising the base above every slot empties the store
/// in constant time.
#[derive(Clone, Copy, Debug, Default)]
struct Base(u32);

impl Base {
    #[inline]
    fn encode(self, node: NodeId) -> u32 {
        self.0 + node.0 + 1
    }

    #[inline]
    fn decode(self, stored: u32) -> Option<NodeId> {
        (stored > self.0).then(|| NodeId(stored - self.0 - 1))
    }
}

impl Index for Dense {
    const SCATTERS: bool = false;

    #[inline]
    fn clear(&mut self, nodes: usize) {
        self.base.0 += nodes as u32;
        // Start again from zero if the next search's node numbers might overflow a slot.
        if self.base.0 as usize >= NodeId::LIMIT {
            self.slots.fill(0);
            self.base = Base(0);
        }
    }

    #[inline]
    fn find(&self, key: usize, _: impl Fn(NodeId) -> bool) -> Slot {
        Slot { key, position: key, node: self.base.decode(self.slots[key]) }
    }

    #[inline]
    fn assign(&mut self, slot: Slot, node: NodeId) {
        self.slots[slot.position] = self.base.encode(node);
    }

    fn bytes(&self, _: usize) -> usize {
        self.bound * size_of::<u32>()
    }
}

impl<M: DenseIndex> Store<M> for Dense {
    type Seen = Bits;
    /// Dense states are compared by equality, like hashed ones.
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

    fn bytes(&self, _: usize) -> usize {
        size_of_val(self.words.as_slice())
    }
}

#[inline]
fn below(bound: usize, index: usize) -> Result<usize, Error> {
    if index < bound { Ok(index) } else { Err(Error::IndexOutOfRange { index, bound }) }
}

/// `vec!` gets zeroed pages, which cost nothing until they are touched. But it aborts the process if
/// there is too little memory, so a trial allocation comes first.
fn zeroed(len: usize) -> Result<Vec<u32>, Error> {
    let mut trial = Vec::<u32>::new();
    trial.try_reserve_exact(len).map_err(|_| Error::TableTooLarge)?;
    drop(std::hint::black_box(trial));
    Ok(vec![0; len])
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEYS: usize = 5;

    #[test]
    fn no_slot_comes_back_when_the_base_wraps_around() {
        let mut index = Dense { slots: vec![0; KEYS], ..Dense::default() };
        for claimed in
            [KEYS, NodeId::LIMIT - 2 * KEYS, KEYS, NodeId::LIMIT - 1, NodeId::LIMIT, KEYS]
        {
            for key in 0..KEYS {
                let slot = index.find(key, |_| true);
                assert_eq!(slot.node, None);
                index.assign(slot, NodeId::new(key));
            }
            for key in 0..KEYS {
                assert_eq!(index.find(key, |_| true).node, Some(NodeId::new(key)));
            }
            index.clear(claimed);
        }
    }

    #[test]
    fn the_last_node_fits_above_the_highest_base() {
        let (base, last) = (Base(NodeId::LIMIT as u32 - 1), NodeId::new(NodeId::LIMIT - 1));
        assert_eq!(base.decode(base.encode(last)), Some(last));
    }
}
