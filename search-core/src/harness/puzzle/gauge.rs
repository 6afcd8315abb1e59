//! Counts the states that a thread has expanded in its current case, for the progress bar.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// One thread's counters. The alignment keeps two threads from writing to the same cache line.
#[derive(Debug, Default)]
#[repr(align(128))]
pub struct Gauge {
    earlier_searches: AtomicU64,
    this_search: AtomicU64,
}

impl Gauge {
    /// Records that the case has expanded `states` so far, and returns the counter for its next
    /// search.
    #[inline]
    pub fn restart(&self, states: u64) -> &AtomicU64 {
        self.earlier_searches.store(states, Relaxed);
        self.this_search.store(0, Relaxed);
        &self.this_search
    }

    pub fn states(&self) -> u64 {
        self.earlier_searches.load(Relaxed) + self.this_search.load(Relaxed)
    }
}
