//! The default store: an open-addressing table of node numbers.
//!
//! A slot is eight bytes, whatever the state's size: the node's number and 32 bits of its hash.
//! Those bits settle nearly every comparison, and let the table grow in one pass that
//! never looks at a state.

use std::collections::HashSet;
use std::hash::Hash;
use std::hint::select_unpredictable;

use foldhash::fast::RandomState;

use super::hasher::StateHasher;
use super::index::{Base, Index, Seen, Slot, Store};
use super::node::NodeId;
use super::relation::Relation;
use crate::model::{Error, Successors};

/// The store of [`Searcher::new`](crate::Searcher::new): a hash table, which suits any state.
#[derive(Clone, Debug, Default)]
pub struct Hashed {
    entries: Vec<Entry>,
    base: Base,
    hasher: StateHasher,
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
        self.hasher.hash(state)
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

    /// How many nodes a table of `slots` takes. A small table is kept half empty, for short probes.
    /// In a large one, cache misses and page faults cost more than those.
    #[inline]
    fn capacity(slots: usize) -> usize {
        if slots < 1 << 18 { slots / 2 } else { slots / 16 * 13 }
    }

    /// A small table grows fourfold, which spares a fresh searcher most of its rehashing.
    #[inline]
    fn grown(slots: usize) -> usize {
        if slots < 1 << 16 { 4 * slots } else { 2 * slots }
    }

    #[inline]
    fn home(&self, key: usize) -> usize {
        ((key as u64 * self.entries.len() as u64) >> 32) as usize
    }

    /// Grows the table in place, which halves the pages to fault in. An entry's home scales with it,
    /// so from the top down nearly all entries move into the part that is already done.
    #[cold]
    fn grow(&mut self) {
        let (len, mut stragglers) = (self.entries.len(), Vec::new());
        self.entries.resize(Self::grown(len), Entry::default());
        for start in (0..len).step_by(Self::SMALLEST).rev() {
            // Half the slots are in use, so a branch on each would be mispredicted half the time.
            let (mut used, mut count) = ([Entry::default(); Self::SMALLEST], 0);
            for slot in &mut self.entries[start..start + Self::SMALLEST] {
                used[count % Self::SMALLEST] = *slot;
                count += usize::from(self.base.decode(std::mem::take(slot).node).is_some());
            }
            for &entry in &used[..count] {
                let (home, free) = (self.home(entry.key as usize), self.vacancy(entry));
                if (start..=free).contains(&home) {
                    self.entries[free] = entry;
                } else {
                    stragglers.push(entry);
                }
            }
        }
        for entry in stragglers {
            let free = self.vacancy(entry);
            self.entries[free] = entry;
        }
    }

    #[inline]
    fn vacancy(&self, entry: Entry) -> usize {
        self.find(entry.key as usize, |_| false).position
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
        if node.index() >= Self::capacity(self.entries.len()) {
            self.grow();
        }
    }

    #[inline]
    fn guess(&self, key: usize) -> NodeId {
        let entry = self.entries[self.home(key)];
        self.base.decode_or_first(select_unpredictable(entry.key == key as u32, entry.node, 0))
    }

    fn bytes(&self, nodes: usize) -> usize {
        // As in `vec_bytes`, a table that is nearly full counts as grown.
        let mut slots = Self::SMALLEST;
        while nodes + nodes / 16 > Self::capacity(slots) {
            slots = Self::grown(slots);
        }
        slots * size_of::<Entry>()
    }
}

impl<M: Successors> Relation<M> for Hashed {}

impl<M: Successors> Store<M> for Hashed {
    type Seen = HashSet<M::State, RandomState>;
    type Relation = Self;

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

    /// The table grows when it is 7/8 full, and then holds both its arrays for a moment.
    fn bytes(&self) -> usize {
        (self.len() + self.len() / 5).next_power_of_two() * (size_of::<M::State>() + 1) * 3 / 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growth_keeps_entries_that_crowd_either_end_of_the_table() {
        for step in [0, 1, 1 << 18, 0x9E37_79B9] {
            let key = |node: usize| (node as u32).wrapping_sub(500).wrapping_mul(step) as usize;
            let mut index = Hashed::default();
            index.allocate();
            for node in 0..1000 {
                index.assign(index.find(key(node), |_| false), NodeId::new(node));
            }
            for node in (0..1000).map(NodeId::new) {
                assert_eq!(index.find(key(node.index()), |id| id == node).node, Some(node));
            }
        }
    }
}
