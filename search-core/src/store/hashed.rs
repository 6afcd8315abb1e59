//! The default store: an open-addressing table of node numbers, in groups as in a Swiss table.
//!
//! A look-up reads one group, which lies in one cache line, and compares its six tags at once. The
//! keys are kept apart, so that the table can grow without hashing a state again.

use std::collections::HashSet;
use std::hash::Hash;

use foldhash::fast::RandomState;
use prefetch_index::prefetch_index;

use super::hasher::StateHasher;
use super::index::{Index, Seen, Slot, Store};
use super::memory::vec_bytes;
use super::node::NodeId;
use super::relation::Relation;
use crate::model::{Error, Successors};

/// The store of [`Searcher::new`](crate::Searcher::new): a hash table, which suits any state.
#[derive(Clone, Debug, Default)]
pub struct Hashed {
    groups: Vec<Group>,
    /// The key of each node.
    keys: Vec<u32>,
    hasher: StateHasher,
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct Group {
    /// A byte for each slot: zero if it is free, or else its top bit and seven bits of the key.
    tags: u64,
    nodes: [u32; Self::SLOTS],
}

impl Group {
    const SLOTS: usize = 6;
    const LOW_BITS: u64 = 0x0101_0101_0101;
    const TOP_BITS: u64 = Self::LOW_BITS << 7;

    #[inline(always)]
    fn tag(key: usize) -> u64 {
        u64::from((key >> 25) as u8 | 0x80)
    }

    /// The top bits of the slots that may hold `key`.
    #[inline(always)]
    fn matches(&self, key: usize) -> u64 {
        let differences = self.tags ^ (Self::tag(key) * Self::LOW_BITS);
        differences.wrapping_sub(Self::LOW_BITS) & !differences & Self::TOP_BITS
    }

    /// The first free slot.
    #[inline(always)]
    fn vacancy(&self) -> Option<usize> {
        let free = !self.tags & Self::TOP_BITS;
        (free != 0).then_some(free.trailing_zeros() as usize / 8)
    }

    #[inline(always)]
    fn set(&mut self, slot: usize, key: usize, node: NodeId) {
        self.tags |= Self::tag(key) << (8 * slot);
        self.nodes[slot] = node.0;
    }
}

impl Hashed {
    const FEWEST_GROUPS: usize = 32;
    const NODES_PER_GROUP: usize = 4;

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
        if self.groups.is_empty() {
            self.groups.resize(Self::FEWEST_GROUPS, Group::default());
        }
    }

    /// A small table grows fourfold, which spares a fresh searcher most of its rehashing.
    #[inline]
    fn grown(groups: usize) -> usize {
        if groups < 1 << 15 { 4 * groups } else { 2 * groups }
    }

    /// The first group in which `key` may be. It is never beyond the next one with a free slot.
    #[inline(always)]
    fn home(&self, key: usize) -> usize {
        key & self.groups.len().wrapping_sub(1)
    }

    #[inline(always)]
    fn after(&self, group: usize) -> usize {
        (group + 1) & (self.groups.len() - 1)
    }

    /// Of two nodes that hold one state the newer must be found, so it goes in first.
    #[cold]
    fn grow(&mut self) {
        let len = Self::grown(std::mem::take(&mut self.groups).len());
        self.groups.resize(len, Group::default());
        for (node, &key) in self.keys.iter().enumerate().rev() {
            self.prefetch(self.keys[node.saturating_sub(16)] as usize);
            let mut group = self.home(key as usize);
            let slot = loop {
                match self.groups[group].vacancy() {
                    Some(slot) => break slot,
                    None => group = self.after(group),
                }
            };
            self.groups[group].set(slot, key as usize, NodeId::new(node));
        }
    }
}

impl Index for Hashed {
    const SCATTERS: bool = true;

    /// This takes time for the nodes, however large the table has grown before.
    #[inline]
    fn clear(&mut self, _: usize) {
        if self.groups.len() <= 4 * self.keys.len() {
            self.groups.fill(Group::default());
        } else {
            for &key in &self.keys {
                let mut group = self.home(key as usize);
                while std::mem::take(&mut self.groups[group]).vacancy().is_none() {
                    group = self.after(group);
                }
            }
        }
        self.keys.clear();
    }

    #[inline(always)]
    fn find(&self, key: usize, holds_state: impl Fn(NodeId) -> bool) -> Slot {
        let mut number = self.home(key);
        loop {
            let group = &self.groups[number];
            let mut matches = group.matches(key);
            while matches != 0 {
                let slot = matches.trailing_zeros() as usize / 8;
                let node = NodeId(group.nodes[slot]);
                if holds_state(node) {
                    return Slot { key, position: 8 * number + slot, node: Some(node) };
                }
                matches &= matches - 1;
            }
            if let Some(slot) = group.vacancy() {
                return Slot { key, position: 8 * number + slot, node: None };
            }
            number = self.after(number);
        }
    }

    #[inline(always)]
    fn assign(&mut self, Slot { key, position, .. }: Slot, node: NodeId) {
        self.groups[position / 8].set(position % 8, key, node);
        self.keys.push(key as u32);
        if self.keys.len() > Self::NODES_PER_GROUP * self.groups.len() {
            self.grow();
        }
    }

    #[inline(always)]
    fn prefetch(&self, key: usize) {
        prefetch_index(&self.groups, self.home(key));
    }

    #[inline(always)]
    fn guess(&self, key: usize) -> NodeId {
        let group = &self.groups[self.home(key)];
        let last = 0x80 << (8 * (Group::SLOTS - 1));
        NodeId(group.nodes[(group.matches(key) | last).trailing_zeros() as usize / 8])
    }

    fn bytes(&self, nodes: usize) -> usize {
        // As in `vec_bytes`, a table that is nearly full counts as grown.
        let mut groups = Self::FEWEST_GROUPS;
        while nodes + nodes / 16 > Self::NODES_PER_GROUP * groups {
            groups = Self::grown(groups);
        }
        groups * size_of::<Group>() + vec_bytes::<u32>(nodes)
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

    /// Keys that are all equal, that crowd both ends of the table, and that are spread.
    const STEPS: [u32; 4] = [0, 1, 1 << 18, 0x9E37_79B9];

    fn key(node: usize, step: u32) -> usize {
        (node as u32).wrapping_sub(500).wrapping_mul(step) as usize
    }

    #[test]
    fn growth_keeps_every_node_and_clearing_leaves_none() {
        let mut index = Hashed::default();
        index.allocate();
        for step in STEPS {
            for node in 0..1000 {
                index.assign(index.find(key(node, step), |_| false), NodeId::new(node));
            }
            for node in (0..1000).map(NodeId::new) {
                assert_eq!(index.find(key(node.index(), step), |id| id == node).node, Some(node));
            }
            index.clear(1000);
            assert!(index.groups.iter().all(|group| group.tags == 0));
        }
    }

    #[test]
    fn the_newest_node_of_a_state_is_found_after_growth() {
        for step in STEPS {
            let mut index = Hashed::default();
            index.allocate();
            let state = |node: usize| node % 50;
            for node in 0..1000 {
                let slot =
                    index.find(key(state(node), step), |id| state(id.index()) == state(node));
                assert_eq!(slot.node, node.checked_sub(50).map(NodeId::new));
                index.assign(slot, NodeId::new(node));
            }
        }
    }
}
