//! The default store: a hash table from states to node numbers, with linear probing.
//!
//! The states stay in the `Table`. This index knows only a state's *key*, which is 32 bits of its
//! hash. In a table of 2ⁿ slots, the low n bits of the key choose the first slot to probe. The table
//! is at most half full, so a node's number fits in n bits too. A slot is then four bytes:
//!
//! ```text
//! | the high 32 − n bits of the key | the node's number + 1, in n bits |      or 0 if it is empty
//! ```
//!
//! A probe compares the high bits first, so it rarely reads a node that holds another state. The
//! whole keys are kept in a vector, so that the table can grow without hashing any state again.
//!
//! `hashbrown::HashTable` could hold the node numbers, but it offers no way to prefetch a slot. Large
//! searches get most of their speed from prefetching: see [`Batch`](super::Batch).

use std::hint::select_unpredictable;

use prefetch_index::prefetch_index;

use super::hasher::StateHasher;
use super::index::{Exact, Index, Slot, Store};
use super::label::NodeId;
use super::memory::{clear_with_room, reserve_len, vec_bytes};
use super::relation::Relation;
use crate::model::{Error, Successors};

/// The store of [`Searcher::new`](crate::Searcher::new): a hash table, which suits any state.
#[derive(Clone, Debug, Default)]
pub struct Hashed {
    slots: Vec<u32>,
    /// The key of each node.
    keys: Vec<u32>,
    hasher: StateHasher,
}

const EMPTY: u32 = 0;

impl Hashed {
    const FEWEST_SLOTS: usize = 256;

    /// A small table grows fourfold, so that a fresh searcher rehashes less often.
    #[inline]
    fn grown(slots: usize) -> usize {
        if slots < 1 << 16 { 4 * slots } else { 2 * slots }
    }

    /// The memory of the index of `nodes` states.
    pub(crate) fn index_bytes(nodes: usize) -> usize {
        // As in `vec_bytes`, a table that is nearly full counts as grown.
        let mut slots = Self::FEWEST_SLOTS;
        while 2 * (nodes + nodes / 16) > slots {
            slots = Self::grown(slots);
        }
        slots * size_of::<u32>() + vec_bytes::<u32>(nodes)
    }

    /// The low n bits. In a key they choose the first slot, and in a slot they number the node.
    #[inline(always)]
    fn mask(&self) -> usize {
        self.slots.len().wrapping_sub(1)
    }

    #[inline(always)]
    fn encode(&self, key: usize, node: NodeId) -> u32 {
        (key & !self.mask()) as u32 | (node.0 + 1)
    }

    /// The node in `slot`, and whether its key has the same high bits as `key`. If the high bits
    /// differ, the returned number is larger than the number of any node.
    #[inline(always)]
    fn decode(&self, slot: u32, key: usize) -> (NodeId, bool) {
        let number = slot ^ (key & !self.mask()) as u32;
        (NodeId(number.wrapping_sub(1)), number as usize <= self.mask())
    }

    #[cold]
    fn grow_to(&mut self, len: usize) {
        if self.slots.capacity() < len {
            // Free the old slots first, since they need not be copied.
            self.slots = Vec::new();
        }
        self.slots.clear();
        self.slots.resize(len, EMPTY);
        for (node, &key) in self.keys.iter().enumerate().rev() {
            self.prefetch(self.keys[node.saturating_sub(32)] as usize);
            if let Err(Slot { key, position }) = self.find(key as usize, |_| false) {
                self.slots[position] = self.encode(key, NodeId::new(node));
            }
        }
    }
}

impl Index for Hashed {
    const IS_HASHED: bool = true;

    /// This takes time in proportion to the nodes, however large the table has grown before.
    #[inline]
    fn reset(&mut self) -> Result<(), Error> {
        if self.slots.is_empty() {
            self.slots.resize(Self::FEWEST_SLOTS, EMPTY);
        } else if self.slots.len() / 64 < self.keys.len() {
            self.slots.fill(EMPTY);
        } else {
            for &key in &self.keys {
                let mut position = key as usize & self.mask();
                while std::mem::take(&mut self.slots[position]) != EMPTY {
                    position = (position + 1) & self.mask();
                }
            }
        }
        clear_with_room(&mut self.keys);
        Ok(())
    }

    fn reserve(&mut self, nodes: usize) -> Result<(), Error> {
        let slots = nodes.saturating_mul(2).max(Self::FEWEST_SLOTS).checked_next_power_of_two();
        let slots = slots.ok_or(Error::TableTooLarge)?;
        reserve_len(&mut self.keys, nodes)?;
        reserve_len(&mut self.slots, slots)?;
        if slots > self.slots.len() {
            self.grow_to(slots);
        }
        Ok(())
    }

    #[inline(always)]
    fn find(&self, key: usize, holds_state: impl Fn(NodeId) -> bool) -> Result<NodeId, Slot> {
        let mut position = key & self.mask();
        while self.slots[position] != EMPTY {
            let (node, may_match) = self.decode(self.slots[position], key);
            if may_match && holds_state(node) {
                return Ok(node);
            }
            position = (position + 1) & self.mask();
        }
        Err(Slot { key, position })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn assign(&mut self, Slot { key, position }: Slot, node: NodeId) {
        self.slots[position] = self.encode(key, node);
        self.keys.push(key as u32);
        if 2 * self.keys.len() > self.slots.len() {
            self.grow_to(Self::grown(self.slots.len()));
        }
    }

    #[inline(always)]
    fn prefetch(&self, key: usize) {
        prefetch_index(&self.slots, key & self.mask());
    }

    #[inline(always)]
    fn guess(&self, key: usize) -> NodeId {
        let probe =
            |step: usize| self.decode(self.slots[key.wrapping_add(step) & self.mask()], key).0;
        // Of the first two slots, one whose key matches gives the lower number: see `decode`.
        let node = probe(0).min(probe(1));
        select_unpredictable(node.index() < self.mask(), node, NodeId(0))
    }

    fn bytes(&self, nodes: usize) -> usize {
        Self::index_bytes(nodes)
    }
}

impl<M: Successors> Relation<M> for Hashed {}

impl Exact for Hashed {}

impl<M: Successors> Store<M> for Hashed {
    type Relation = Self;

    #[inline(always)]
    fn key(&self, _: &M, state: &M::State) -> Result<usize, Error> {
        Ok(self.hasher.short_hash(state) as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Keys that are all equal, that crowd both ends of the table, and that are spread.
    const STEPS: [u32; 4] = [0, 1, 1 << 18, 0x9E37_79B9];

    fn key(node: usize, step: u32) -> usize {
        (node as u32).wrapping_sub(500).wrapping_mul(step) as usize
    }

    #[test]
    fn growth_keeps_every_node_and_clearing_leaves_none() {
        let mut index = Hashed::default();
        index.reset().unwrap();
        for step in STEPS {
            for node in 0..1000 {
                let slot = index.find(key(node, step), |_| false).unwrap_err();
                index.assign(slot, NodeId::new(node));
            }
            for node in (0..1000).map(NodeId::new) {
                assert_eq!(index.find(key(node.index(), step), |id| id == node).ok(), Some(node));
            }
            index.reset().unwrap();
            assert!(index.slots.iter().all(|&slot| slot == EMPTY));
        }
    }
}
