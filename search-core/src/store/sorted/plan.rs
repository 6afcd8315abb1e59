//! How a compact search divides its memory and its work.
//!
//! Work is cut into *pieces*, and a few of them at a time go to the threads. Their size and their number
//! follow from the memory limit alone. So neither a result nor the place where memory runs out depends on
//! the number of threads.

use std::path::Path;
use std::sync::Arc;

/// The limit of a search that has a folder, but was given no limit.
const DEFAULT_LIMIT: usize = 1 << 30;
/// A search with a folder may use this much for its buffers and its indexes, however low its limit is.
const LEAST_LIMIT: usize = 1 << 20;
/// The size of a page's keys when they are decoded, if memory is no concern.
const LARGEST_PAGE: usize = 64 << 10;
/// The memory that a piece may need, in decoded pages: for its keys, for sorting them, and for its result.
const PAGES_PER_PIECE: usize = 64;

#[derive(Clone, Debug)]
pub struct Plan {
    /// Where lists go when memory is full.
    pub folder: Option<Arc<Path>>,
    /// How many pieces are worked on together.
    pub pieces: usize,
    /// The keys in a full page.
    pub page_len: usize,
    /// The memory that is left for lists.
    pub room: usize,
    /// The memory that is kept free for the pieces.
    buffers: usize,
    /// By how much the limit is below [`LEAST_LIMIT`].
    shortfall: usize,
}

impl Plan {
    /// A plan for keys of the type `K`.
    pub fn new<K>(max_memory: Option<usize>, folder: Option<Arc<Path>>) -> Self {
        let limit = max_memory.unwrap_or(if folder.is_some() { DEFAULT_LIMIT } else { usize::MAX });
        let shortfall = if folder.is_some() { LEAST_LIMIT.saturating_sub(limit) } else { 0 };
        let share = (limit + shortfall) / 3;
        let pieces = (share / (PAGES_PER_PIECE * LARGEST_PAGE)).clamp(4, 64);
        let page = (share / (PAGES_PER_PIECE * pieces)).min(LARGEST_PAGE);
        let (page_len, buffers) = (page / size_of::<K>().max(1), pieces * PAGES_PER_PIECE * page);
        let room = limit.saturating_sub(buffers);
        Self { folder, pieces, page_len: page_len.max(1), room, buffers, shortfall }
    }

    /// The most keys that one piece of work should hold.
    pub fn piece_len(&self) -> usize {
        self.page_len * PAGES_PER_PIECE / 2
    }

    /// What counts towards the memory limit, if the lists take this many `bytes`.
    pub fn charge(&self, bytes: usize) -> usize {
        (bytes + self.buffers).saturating_sub(self.shortfall)
    }
}

/// Does the `work` of each piece, on all threads if the feature `parallel` is on. The results are in order.
pub fn map_pieces<T: Send>(pieces: usize, work: impl Fn(usize) -> T + Send + Sync) -> Vec<T> {
    #[cfg(feature = "parallel")]
    if pieces > 1 {
        use rayon::prelude::*;
        return (0..pieces).into_par_iter().with_max_len(1).map(work).collect();
    }
    (0..pieces).map(work).collect()
}
