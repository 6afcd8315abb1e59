//! The link between a searcher and a lazy query that has taken its tables.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::stats::Stats;

/// Through this, the searcher still knows the counts of the query. It also gets its tables back, with
/// the algorithm `E` that owns them, if the query runs to its end.
#[derive(Debug, Default)]
pub struct Loan<E> {
    /// These change with every result of the query, for which a lock would be too slow.
    counts: [AtomicU64; 3],
    engine: Mutex<Option<E>>,
}

impl<E> Loan<E> {
    #[inline]
    pub fn report(&self, Stats { expanded, generated, duplicates }: Stats) {
        for (count, value) in self.counts.iter().zip([expanded, generated, duplicates]) {
            count.store(value, Relaxed);
        }
    }

    pub fn stats(&self) -> Stats {
        let [expanded, generated, duplicates] = self.counts.each_ref().map(|it| it.load(Relaxed));
        Stats { expanded, generated, duplicates }
    }

    pub fn give_back(&self, engine: E) {
        _ = self.engine.lock().map(|mut place| *place = Some(engine));
    }

    pub fn take_back(&self) -> Option<E> {
        self.engine.lock().ok()?.take()
    }
}
