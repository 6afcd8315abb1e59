//! An array with a place for every index of a model, which takes memory only where it is used.
//!
//! One bit for each index says whether it has a value. That is all that a breadth-first search reads,
//! and it stays in the cache. The values lie in *pages*. A page gets its memory when its first value
//! arrives. The next search uses that memory again, and needs to clear only the bits of those pages.

use std::mem::take;
use std::ops::{Index, IndexMut};

use prefetch_index::prefetch_index;

use super::label::NodeId;
use super::memory::{Footprint, reserve_len};
use crate::model::Error;

const WORD: usize = u64::BITS as usize;
const PAGE: usize = 1 << 10;

#[derive(Clone, Debug, Default)]
pub struct SparseArray<L> {
    present: Vec<u64>,
    /// A page is empty until it has a value.
    pages: Vec<Vec<L>>,
    /// The first `filled` items name the pages that have a value. The others hold spare memory.
    pool: Vec<(usize, Vec<L>)>,
    filled: usize,
    /// A number above every index.
    bound: usize,
}

impl<L: Default> SparseArray<L> {
    /// Values of no size need no pages. The array is then a bit set, with no limit on its length.
    const HAS_PAGES: bool = size_of::<L>() > 0;

    /// Empties the array, and makes it hold the indices below `bound`.
    #[inline]
    pub fn reset(&mut self, bound: usize) -> Result<(), Error> {
        if Self::HAS_PAGES && bound > NodeId::LIMIT {
            return Err(Error::TableTooLarge);
        }
        self.clear();
        if self.present.len() < bound.div_ceil(WORD) {
            self.present = zeroed(bound.div_ceil(WORD))?;
        }
        if Self::HAS_PAGES && self.pages.len() < bound.div_ceil(PAGE) {
            self.pages.resize_with(bound.div_ceil(PAGE), Vec::new);
        }
        self.bound = bound;
        Ok(())
    }

    #[inline]
    fn clear(&mut self) {
        if !Self::HAS_PAGES {
            self.present[..self.bound.div_ceil(WORD)].fill(0);
        }
        for (page, spare) in &mut self.pool[..take(&mut self.filled)] {
            *spare = take(&mut self.pages[*page]);
            self.present[*page * (PAGE / WORD)..][..spare.len().div_ceil(WORD)].fill(0);
        }
    }

    #[inline]
    pub fn bound(&self) -> usize {
        self.bound
    }

    #[inline(always)]
    pub fn contains(&self, index: usize) -> bool {
        self.present[index / WORD] >> (index % WORD) & 1 == 1
    }

    #[inline(always)]
    pub fn insert(&mut self, index: usize, value: L) {
        self.present[index / WORD] |= 1 << (index % WORD);
        if Self::HAS_PAGES {
            match self.pages[index / PAGE].get_mut(index % PAGE) {
                Some(place) => *place = value,
                None => self.insert_in_new_page(index, value),
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn insert_in_new_page(&mut self, index: usize, value: L) {
        if self.pool.len() == self.filled {
            self.pool.push(Default::default());
        }
        let (page, spare) = &mut self.pool[self.filled];
        (*page, self.filled) = (index / PAGE, self.filled + 1);
        spare.resize_with(PAGE.min(self.bound - *page * PAGE), L::default);
        self.pages[*page] = take(spare);
        self[index] = value;
    }

    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        prefetch_index(&self.pages[index / PAGE], index % PAGE);
    }
}

impl<L> Index<usize> for SparseArray<L> {
    type Output = L;

    #[inline(always)]
    fn index(&self, index: usize) -> &L {
        &self.pages[index / PAGE][index % PAGE]
    }
}

impl<L> IndexMut<usize> for SparseArray<L> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut L {
        &mut self.pages[index / PAGE][index % PAGE]
    }
}

impl<L> Footprint for SparseArray<L> {
    fn bytes(&self) -> usize {
        self.bound / 8 + self.bound.min(self.filled * PAGE) * size_of::<L>()
    }
}

/// `vec!` gets zeroed pages, which cost nothing until they are touched. But it aborts the process if
/// there is too little memory, so a trial allocation comes first.
fn zeroed(len: usize) -> Result<Vec<u64>, Error> {
    let mut trial = Vec::<u64>::new();
    reserve_len(&mut trial, len)?;
    drop(std::hint::black_box(trial));
    Ok(vec![0; len])
}
