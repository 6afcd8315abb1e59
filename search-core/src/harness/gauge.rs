//! The states of the case that a thread is solving, for the progress bar to read.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

thread_local! {
    static GAUGE: Cell<Option<&'static Gauge>> = const { Cell::new(None) };
}

/// Aligned, so that no two threads write to one cache line.
#[derive(Debug, Default)]
#[repr(align(128))]
pub struct Gauge {
    earlier_searches: AtomicU64,
    this_search: AtomicU64,
}

impl Gauge {
    /// Gives this thread a gauge for the rest of the process.
    pub fn install() {
        GAUGE.set(Some(Box::leak(Box::default())));
    }

    #[inline]
    pub fn of_thread() -> Option<&'static Self> {
        GAUGE.get()
    }

    /// Starts from the `states` of the case so far, and gives the counter for its next search.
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
