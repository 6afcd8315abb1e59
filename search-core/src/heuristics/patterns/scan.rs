//! Builds a table of unit costs without a queue.
//!
//! The table itself says which states are at depth d, so one pass over it can fill depth d + 1.
//! A pass *spreads* from each entry at depth d to its empty predecessors. When few entries are
//! empty, it is cheaper to *gather*: each empty entry looks for a successor at depth d, and stops
//! at the first.
//!
//! During a pass an entry can only change from empty to d + 1, and the entries at depth d stay as
//! they are. So the threads may take the entries in any order, and the table comes out the same.

use std::ops::Range;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::{panic, thread};

use super::progress::Progress;
use super::table::PatternDatabase;
use crate::limits::{Budget, Meter};
use crate::model::{DenseIndex, Error, Goals, Predecessors, UnitCost};

/// How many entries a thread takes at a time. The budget is checked after each chunk.
const CHUNK: usize = 1 << 14;

/// A pass gathers if there are at most this many empty entries for each entry at the last depth.
/// In a puzzle such as Rubik's Cube, the table is then about a quarter full. A table of many thin
/// layers, or with many unused entries, goes on spreading.
const GATHER_RATIO: usize = 4;

impl<const BITS: u32> PatternDatabase<BITS> {
    /// Builds the table of a `pattern` whose moves all cost 1, in no more memory than the table takes.
    ///
    /// `state_at` is the inverse of [`DenseIndex::index`]. It returns `None` for an index that no
    /// state has. The module [`ranking`](crate::ranking) helps to write both functions.
    ///
    /// The whole table is scanned once for each depth. If the pattern is very deep, or uses few of
    /// its indices, [`new`](PatternDatabase::new) may be faster. With the feature `parallel`, the work is
    /// shared among as many threads as the current rayon pool has. The table is the same for any number.
    ///
    /// ```
    /// use search_core::{Budget, PatternDatabase, from_fn};
    ///
    /// let turns = |&hour: &usize| [1, 11].map(|turn| ((), (hour + turn) % 12));
    /// let clock =
    ///     from_fn(turns).with_predecessors(turns).with_goal_states([0]).with_index(12, |&hour| hour);
    ///
    /// let table = PatternDatabase::<4>::scan(&clock, Some, &Budget::new())?;
    /// assert_eq!([table.get(5), table.get(9)], [5, 3]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an index is out of range, `state_at` gives a state with another index, or the table is too
    /// large. [`Error::Stopped`] if the states, time or memory of the `budget` run out, or it is
    /// cancelled. Each thread checks the budget once in 16,384 entries.
    pub fn scan<P>(
        pattern: &P,
        state_at: impl Fn(usize) -> Option<P::State> + Sync,
        budget: &Budget,
    ) -> Result<Self, Error>
    where
        P: Predecessors + Goals + UnitCost + DenseIndex + Sync,
    {
        let entries = pattern.index_bound();
        let mut meter = Meter::new(budget, None, 0);
        meter.check(0, || Self::bytes_for(entries))?;
        // Both conversions between bytes and atomic bytes reuse the vector's memory.
        let bytes = Self::unreached(entries)?.bytes.into_iter().map(AtomicU8::new).collect();
        let scan = Scan::<_, _, BITS> { pattern, state_at, bytes, entries };
        let mut ledger = Ledger { meter, progress: Progress::begin(entries), sum: Work::default() };

        for goal in pattern.goals() {
            ledger.sum.filled += usize::from(scan.fill(scan.index(&goal)?, 0));
        }
        let mut layer = ledger.sum.filled;
        ledger.progress.add(layer);
        for depth in 0..Self::MAX - 1 {
            let filled = ledger.sum.filled;
            if layer == 0 || filled == entries {
                break;
            } else if (entries - filled) / GATHER_RATIO <= layer {
                ledger.pass(entries, |chunk| scan.gather(chunk, depth))?;
            } else {
                ledger.pass(entries, |chunk| scan.spread(chunk, depth))?;
            }
            layer = ledger.sum.filled - filled;
        }
        Ok(Self { bytes: scan.bytes.into_iter().map(AtomicU8::into_inner).collect(), entries })
    }
}

/// A table that several threads are filling.
struct Scan<'a, P, F, const BITS: u32> {
    pattern: &'a P,
    state_at: F,
    bytes: Vec<AtomicU8>,
    entries: usize,
}

impl<P, F, const BITS: u32> Scan<'_, P, F, BITS>
where
    P: Predecessors + DenseIndex,
    F: Fn(usize) -> Option<P::State>,
{
    const EMPTY: u8 = PatternDatabase::<BITS>::MAX;

    /// Fills the empty predecessors of the entries in `chunk` that are at `depth`.
    fn spread(&self, chunk: Range<usize>, depth: u8) -> Result<Work, Error> {
        self.expand_each(chunk, depth, |_, state| {
            let mut filled = 0;
            for (_, before) in self.pattern.predecessors(state) {
                filled += usize::from(self.fill(self.index(&before)?, depth + 1));
            }
            Ok(filled)
        })
    }

    /// Fills the empty entries in `chunk` that have a successor at `depth`.
    fn gather(&self, chunk: Range<usize>, depth: u8) -> Result<Work, Error> {
        self.expand_each(chunk, Self::EMPTY, |index, state| {
            for (_, after) in self.pattern.successors(state) {
                if self.get(self.index(&after)?) == depth {
                    return Ok(self.fill(index, depth + 1).into());
                }
            }
            Ok(0)
        })
    }

    /// Calls `expand` with each index in `chunk` whose entry is `value`, and with its state.
    /// `expand` returns how many entries it has filled.
    #[inline]
    fn expand_each(
        &self,
        chunk: Range<usize>,
        value: u8,
        expand: impl Fn(usize, &P::State) -> Result<usize, Error>,
    ) -> Result<Work, Error> {
        let mut work = Work::default();
        for index in chunk.filter(|&index| self.get(index) == value) {
            let Some(state) = (self.state_at)(index) else { continue };
            let found = self.pattern.index(&state);
            if found != index {
                return Err(Error::IndexMismatch { index, found });
            }
            work.expanded += 1;
            work.filled += expand(index, &state)?;
        }
        Ok(work)
    }

    #[inline]
    fn index(&self, state: &P::State) -> Result<usize, Error> {
        let (index, bound) = (self.pattern.index(state), self.entries);
        if index < bound { Ok(index) } else { Err(Error::IndexOutOfRange { index, bound }) }
    }

    #[inline]
    fn get(&self, index: usize) -> u8 {
        let (byte, shift) = PatternDatabase::<BITS>::place(index);
        self.bytes[byte].load(Relaxed) >> shift & Self::EMPTY
    }

    /// Sets an entry to `depth` if it is empty, and tells whether this call was the one to set it.
    #[inline]
    fn fill(&self, index: usize, depth: u8) -> bool {
        if self.get(index) != Self::EMPTY {
            return false;
        }
        // An empty entry is all ones, so clearing bits sets it and spares the other half of its byte.
        let (byte, shift) = PatternDatabase::<BITS>::place(index);
        let before = self.bytes[byte].fetch_and(!((Self::EMPTY ^ depth) << shift), Relaxed);
        before >> shift & Self::EMPTY == Self::EMPTY
    }
}

#[derive(Clone, Copy, Default)]
struct Work {
    expanded: u64,
    filled: usize,
}

/// Adds up the threads' work, and checks it against the budget.
struct Ledger {
    meter: Meter,
    progress: Progress,
    sum: Work,
}

impl Ledger {
    /// Does `work` on every chunk of the table. If several chunks fail, the error is the first one's.
    fn pass(
        &mut self,
        entries: usize,
        work: impl Fn(Range<usize>) -> Result<Work, Error> + Sync,
    ) -> Result<(), Error> {
        let shared = Mutex::new((self, 0..entries.div_ceil(CHUNK)));
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let next_chunk = || lock().1.next();
        let failures = on_threads(entries.div_ceil(CHUNK), || {
            while let Some(chunk) = next_chunk() {
                let done = work(chunk * CHUNK..entries.min((chunk + 1) * CHUNK));
                let (ledger, chunks) = &mut *lock();
                if let Err(error) = done.and_then(|done| ledger.record(done)) {
                    *chunks = 0..0;
                    return Some((chunk, error));
                }
            }
            None
        });
        let first = failures.into_iter().flatten().min_by_key(|&(chunk, _)| chunk);
        first.map_or(Ok(()), |(_, error)| Err(error))
    }

    fn record(&mut self, work: Work) -> Result<(), Error> {
        self.sum.expanded += work.expanded;
        self.sum.filled += work.filled;
        self.progress.add(work.filled);
        // The expansions have been made already, so ask whether the last of them was allowed.
        self.meter.check(self.sum.expanded.saturating_sub(1), || 0)?;
        Ok(self.meter.poll()?)
    }
}

/// Runs `work` once on each of up to `most` threads, of which this thread is one.
///
/// The other threads are new, and not rayon's. A table is often built behind a `OnceLock`, and the
/// threads of the pool are then blocked, waiting for that very table.
fn on_threads<T: Send>(most: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    #[cfg(feature = "parallel")]
    let threads = rayon::current_num_threads();
    #[cfg(not(feature = "parallel"))]
    let threads = 1;

    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, &work).ok();
        let others = Vec::from_iter((1..most.min(threads)).map_while(spawn));
        let mut results = vec![work()];
        for other in others {
            results.push(other.join().unwrap_or_else(|payload| panic::resume_unwind(payload)));
        }
        results
    })
}
