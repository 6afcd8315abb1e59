//! A group of consecutive cases that one thread is solving.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use crate::harness::input::Chunk;
use crate::harness::puzzle::Gauge;

/// The thread claims each item only when it reaches that item. If one item is slow, the items after
/// it can therefore still be given to other threads.
#[derive(Debug)]
pub struct Task {
    pub chunk: Arc<Chunk>,
    pub items: Range<usize>,
    pub started: Instant,
    pub gauge: Option<&'static Gauge>,
    /// The index of the first item that has not been claimed.
    unclaimed: AtomicUsize,
}

impl Task {
    /// The first item counts as claimed already, so that every task produces a result.
    pub fn new(chunk: Arc<Chunk>, items: Range<usize>, gauge: Option<&'static Gauge>) -> Self {
        let unclaimed = AtomicUsize::new(items.start + 1);
        Self { chunk, items, started: Instant::now(), gauge, unclaimed }
    }

    #[inline]
    pub fn claim(&self) -> Option<usize> {
        Some(self.unclaimed.fetch_add(1, Relaxed)).filter(|&item| item < self.items.end)
    }

    /// Makes the current item the last of this task, and returns the items after it.
    pub fn cut(&self) -> Range<usize> {
        let end = self.items.end;
        self.unclaimed.swap(end, Relaxed).min(end)..end
    }
}
