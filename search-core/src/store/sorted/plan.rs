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
/// The limits on how many pieces are worked on together, and so on the number of threads.
const FEWEST_PIECES: usize = 4;
const MOST_PIECES: usize = 64;

#[derive(Clone, Debug)]
pub struct Plan {
    pub max_memory: Option<usize>,
    /// Where lists go when memory is full.
    pub folder: Option<Arc<Path>>,
    /// How many pieces are worked on together.
    pub pieces: usize,
    /// The keys in a full page.
    pub page_len: usize,
    /// The memory that is left for lists. Under a limit below [`LEAST_LIMIT`] there may be none, and then
    /// every list goes to a file.
    pub room: usize,
    /// The memory that is kept free for the pieces.
    buffers: usize,
    /// By how much the limit is below [`LEAST_LIMIT`].
    shortfall: usize,
    /// A thread for each piece, if rayon has more threads than that.
    #[cfg(feature = "parallel")]
    own_threads: std::sync::OnceLock<Option<Arc<rayon::ThreadPool>>>,
}

impl Plan {
    /// A plan for keys of the type `K`.
    pub fn new<K>(max_memory: Option<usize>, folder: Option<Arc<Path>>) -> Self {
        const LARGEST_PIECE: usize = PAGES_PER_PIECE * LARGEST_PAGE;
        let limit = max_memory.unwrap_or(if folder.is_some() { DEFAULT_LIMIT } else { usize::MAX });
        let shortfall = if folder.is_some() { LEAST_LIMIT.saturating_sub(limit) } else { 0 };
        let buffers = ((limit + shortfall) / 3).min(MOST_PIECES * LARGEST_PIECE);
        let pieces = buffers.div_ceil(LARGEST_PIECE).max(FEWEST_PIECES);
        let page_len = buffers / pieces / PAGES_PER_PIECE / size_of::<K>().max(1);
        Self {
            max_memory,
            folder,
            pieces,
            page_len: page_len.max(1),
            room: limit.saturating_sub(buffers),
            buffers,
            shortfall,
            #[cfg(feature = "parallel")]
            own_threads: Default::default(),
        }
    }

    /// The most keys that one piece of work should hold.
    pub fn piece_len(&self) -> usize {
        self.page_len * PAGES_PER_PIECE / 2
    }

    /// What counts towards the memory limit, if the lists take this many `bytes`.
    pub fn charge(&self, bytes: usize) -> usize {
        (bytes + self.buffers).saturating_sub(self.shortfall)
    }

    /// Does the `work` of `count` pieces, on several threads if the feature `parallel` is on. The results
    /// are in order.
    pub fn map_pieces<T: Clone + Send>(
        &self,
        count: usize,
        work: impl Fn(usize) -> T + Sync,
    ) -> Vec<T> {
        #[cfg(feature = "parallel")]
        if count > 1 {
            use rayon::prelude::*;
            let work = || (0..count).into_par_iter().with_max_len(1).map(&work).collect();
            let results: Vec<T> =
                self.own_threads().map_or_else(work, |threads| threads.install(work));
            // The results are kept for long, so they are copied into memory that this thread allocates. Otherwise
            // each worker would hold on to its own share of freed pages, and the process would pass its limit.
            return results.into_iter().map(|result| T::clone(&result)).collect();
        }
        (0..count).map(work).collect()
    }

    /// Allocators keep freed memory for the thread that used it. So if a few pieces wandered among many
    /// threads, the process would hold the buffers of a piece for each of them.
    #[cfg(feature = "parallel")]
    fn own_threads(&self) -> Option<&rayon::ThreadPool> {
        let build = || rayon::ThreadPoolBuilder::new().num_threads(self.pieces).build().ok();
        let is_needed = rayon::current_num_threads() > self.pieces;
        is_needed.then(|| self.own_threads.get_or_init(|| build().map(Arc::new)).as_deref())?
    }
}
