//! Look-ups that are made together, so that their waits for memory overlap.
//!
//! Once a hash table outgrows the cache, a look-up waits for memory twice: first for the slot, and
//! then for the state that the slot points to. A processor can wait for many such loads at once. So
//! a search defers its look-ups, and the batch prefetches their slots and states in the meantime.

use super::index::Index;
use super::memory::Footprint;
use super::table::Table;
use crate::model::State;

/// Enough look-ups to keep the memory busy, and few enough for the first to stay in the cache.
const CAPACITY: usize = if cfg!(test) { 3 } else { 64 };

/// Items that wait to be looked up in a [`Table`], each with its state's key.
#[derive(Clone, Debug)]
pub struct Batch<I> {
    items: Vec<(usize, I)>,
}

impl<I> Batch<I> {
    #[inline(always)]
    pub fn push<S: State, L: Default, const ALWAYS_KEEPS: bool>(
        &mut self,
        table: &Table<S, L, impl Index, ALWAYS_KEEPS>,
        key: usize,
        item: I,
    ) {
        table.prefetch_slot(key);
        self.items.push((key, item));
    }

    /// Takes the items out, oldest first. Their slots are in the cache by now, so this first reads
    /// the slots and prefetches the states that they point to.
    #[inline]
    pub fn drain<'a, S: State, L: Default, T: Index, const ALWAYS_KEEPS: bool>(
        &'a mut self,
        table: &Table<S, L, T, ALWAYS_KEEPS>,
    ) -> std::vec::Drain<'a, (usize, I)> {
        if T::IS_HASHED {
            self.items.iter().for_each(|&(key, _)| table.prefetch_match(key));
        }
        self.items.drain(..)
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

impl<I> Footprint for Batch<I> {
    fn bytes(&self) -> usize {
        CAPACITY * size_of::<(usize, I)>()
    }
}

impl<I> Default for Batch<I> {
    fn default() -> Self {
        Self { items: Vec::new() }
    }
}
