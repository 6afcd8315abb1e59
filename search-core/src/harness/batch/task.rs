//! A stretch of cases that a worker is going through.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use crate::harness::gauge::Gauge;
use crate::harness::input::Chunk;

/// The worker claims each item as it gets there, so those behind a slow one can be taken from it.
#[derive(Debug)]
pub struct Task {
    pub chunk: Arc<Chunk>,
    pub items: Range<usize>,
    pub started: Instant,
    pub gauge: Option<&'static Gauge>,
    unclaimed: AtomicUsize,
}

impl Task {
    /// The first item is claimed from the start, so that every task has a result.
    pub fn new(chunk: Arc<Chunk>, items: Range<usize>) -> Self {
        let unclaimed = AtomicUsize::new(items.start + 1);
        Self { chunk, items, started: Instant::now(), gauge: Gauge::of_thread(), unclaimed }
    }

    #[inline]
    pub fn claim(&self) -> Option<usize> {
        Some(self.unclaimed.fetch_add(1, Relaxed)).filter(|&item| item < self.items.end)
    }

    /// Makes the worker's current item its last, and gives those after it.
    pub fn cut(&self) -> Range<usize> {
        let end = self.items.end;
        self.unclaimed.swap(end, Relaxed).min(end)..end
    }
}
