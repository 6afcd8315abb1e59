//! The default store: an open-addressing table of node numbers.
//!
//! A slot is eight bytes, whatever the state's size: the node's number and 32 bits of its hash.
//! Those bits settle nearly every comparison, and let the table grow in one sequential pass that
//! never looks at a state.

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash};
use std::hint::select_unpredictable;

use foldhash::fast::RandomState;

use super::{Base, Index, NodeId, Seen, Slot, Store};
use crate::{Error, Successors};

/// The store of [`Searcher::new`](crate::Searcher::new): a hash table, which suits any state.
#[derive(Clone, Debug, Default)]
pub struct Hashed {
    entries: Vec<Entry>,
    base: Base,
    hasher: RandomState,
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    key: u32,
    node: u32,
}

impl Hashed {
    const SMALLEST: usize = 256;

    #[inline]
    pub(crate) fn hash(&self, state: &impl Hash) -> u64 {
        // Linear probing needs better top bits than foldhash promises.
        self.hasher.hash_one(state).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }

    #[inline]
    pub(crate) fn key_of(&self, state: &impl Hash) -> usize {
        (self.hash(state) >> 32) as usize
    }

    #[inline]
    pub(crate) fn allocate(&mut self) {
        if self.entries.is_empty() {
            self.entries.resize(Self::SMALLEST, Entry::default());
        }
    }

    #[inline]
    fn home(&self, key: usize) -> usize {
        ((key as u64 * self.entries.len() as u64) >> 32) as usize
    }

    #[cold]
    fn grow(&mut self) {
        let doubled = vec![Entry::default(); self.entries.len() * 2];
        for entry in std::mem::replace(&mut self.entries, doubled) {
            if self.base.decode(entry.node).is_some() {
                let free = self.find(entry.key as usize, |_| false);
                self.entries[free.position] = entry;
            }
        }
    }
}

impl Index for Hashed {
    const SCATTERS: bool = true;

    #[inline]
    fn clear(&mut self, nodes: usize) {
        self.base.raise(nodes, &mut self.entries);
    }

    #[inline]
    fn find(&self, key: usize, holds_state: impl Fn(NodeId) -> bool) -> Slot {
        let mut position = self.home(key);
        loop {
            let entry = self.entries[position];
            let node = self.base.decode(entry.node);
            if node.is_none_or(|node| entry.key == key as u32 && holds_state(node)) {
                return Slot { key, position, node };
            }
            position = (position + 1) & (self.entries.len() - 1);
        }
    }

    #[inline]
    fn assign(&mut self, slot: Slot, node: NodeId) {
        self.entries[slot.position] = Entry { key: slot.key as u32, node: self.base.encode(node) };
        if node.index() >= self.entries.len() / 2 {
            self.grow();
        }
    }

    #[inline]
    fn guess(&self, key: usize) -> NodeId {
        let entry = self.entries[self.home(key)];
        self.base.decode_unchecked(select_unpredictable(entry.key == key as u32, entry.node, 0))
    }

    fn bytes(&self, nodes: usize) -> usize {
        2 * nodes * size_of::<Entry>()
    }
}

impl<M: Successors> Store<M> for Hashed {
    type Seen = HashSet<M::State, RandomState>;

    #[inline]
    fn prepare(&mut self, _: &M) -> Result<(), Error> {
        self.allocate();
        Ok(())
    }

    #[inline]
    fn key(&self, _: &M, state: &M::State) -> Result<usize, Error> {
        Ok(self.key_of(state))
    }
}

impl<M: Successors> Seen<M> for HashSet<M::State, RandomState> {
    fn new(_: &M) -> Result<Self, Error> {
        Ok(Self::default())
    }

    #[inline]
    fn insert(&mut self, _: &M, state: &M::State) -> Result<bool, Error> {
        Ok(HashSet::insert(self, state.clone()))
    }

    fn bytes(&self) -> usize {
        self.len() * (size_of::<M::State>() + 1)
    }
}
