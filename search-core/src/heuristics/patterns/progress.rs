//! Counts the entries of the tables that are being built, for the harness's progress bar.
//!
//! The counts belong to the process. A table is usually built once for all cases, in code that has
//! no `Context` to report to.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static FILLED: AtomicUsize = AtomicUsize::new(0);
static ENTRIES: AtomicUsize = AtomicUsize::new(0);

/// The shared count is updated only after this many entries, since an atomic addition is slow.
const ENTRIES_PER_REPORT: usize = 4096;

/// One table's part of the counts. It is taken out of them when this value is dropped.
#[derive(Debug)]
pub struct Progress {
    entries: usize,
    filled: usize,
    reported: usize,
}

impl Progress {
    pub(super) fn begin(entries: usize) -> Self {
        ENTRIES.fetch_add(entries, Relaxed);
        Self { entries, filled: 0, reported: 0 }
    }

    #[inline]
    pub(super) fn add(&mut self, filled: usize) {
        self.filled += filled;
        if self.filled - self.reported >= ENTRIES_PER_REPORT {
            FILLED.fetch_add(self.filled - self.reported, Relaxed);
            self.reported = self.filled;
        }
    }

    /// The filled entries and all entries of the tables that are being built, if there are any.
    #[cfg(feature = "harness")]
    pub fn of_process() -> Option<(u64, u64)> {
        let entries = ENTRIES.load(Relaxed);
        (entries > 0).then(|| (FILLED.load(Relaxed) as u64, entries as u64))
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        FILLED.fetch_sub(self.reported, Relaxed);
        ENTRIES.fetch_sub(self.entries, Relaxed);
    }
}
