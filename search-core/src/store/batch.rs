//! Look-ups that are made together, so that their waits for memory overlap.
//!
//! Once a hash table outgrows the cache, a look-up waits for memory twice: first for the slot, and
//! then for the node that the slot points to. A processor can wait for many such loads at once. So
//! a search defers its look-ups, and the batch prefetches their slots and nodes in the meantime.

use super::index::Index;
use super::tree::Tree;
use crate::model::State;

/// Enough look-ups to keep the memory busy, and few enough for the first to stay in the cache.
const CAPACITY: usize = if cfg!(test) { 3 } else { 64 };

/// Items that wait to be looked up in a [`Tree`], each with its state's key.
#[derive(Clone, Debug)]
pub struct Batch<I> {
    items: Vec<(usize, I)>,
}

impl<I> Batch<I> {
    #[inline(always)]
    pub fn push<S: State, A, D>(&mut self, tree: &Tree<S, A, D, impl Index>, key: usize, item: I) {
        tree.prefetch_slot(key);
        self.items.push((key, item));
    }

    /// Takes the items out, oldest first. Their slots are in the cache by now, so this first reads
    /// the slots and prefetches the nodes that they point to.
    #[inline]
    pub fn drain<'a, S: State, A, D, T: Index>(
        &'a mut self,
        tree: &Tree<S, A, D, T>,
    ) -> std::vec::Drain<'a, (usize, I)> {
        self.items.iter().for_each(|&(key, _)| tree.prefetch_match(key));
        self.items.drain(..)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.items.len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.items.len() >= CAPACITY
    }

    #[inline]
    pub fn clear(&mut self) {
        self.items.clear();
    }
}

impl<I> Default for Batch<I> {
    fn default() -> Self {
        Self { items: Vec::new() }
    }
}
