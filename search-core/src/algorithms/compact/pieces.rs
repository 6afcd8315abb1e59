//! Going through a list of states on all threads, with the result that one thread would give.
//!
//! The threads do only routine work. A piece ends early before any state that needs more care: one that
//! leads to a goal, makes the model fail, or meets a limit. The pieces after it are discarded, and the
//! search then deals with that state itself.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::engine::{Control, Ledger, Stats, speculate};
use crate::store::sorted::Plan;

/// Fewer states are not worth a thread.
pub const SHORTEST_PIECE: usize = 256;

/// What has come of some consecutive states.
#[derive(Clone)]
pub struct Piece<T> {
    /// How many states are done.
    pub len: usize,
    pub stats: Stats,
    pub result: T,
}

/// One thread's part of the search.
pub struct Worker<'a, K> {
    keys: &'a [K],
    ledger: Ledger<u32>,
    /// Whether the model has failed, in a [`try_search`](crate::try_search).
    has_failed: fn() -> bool,
    /// How many states are done.
    len: usize,
}

impl<K: Copy> Worker<'_, K> {
    /// Calls `is_done` for one state after another, until it gives `false`.
    #[inline(always)]
    pub fn run(&mut self, mut is_done: impl FnMut(K, &mut Control<'_, u32, ()>) -> bool) -> Stats {
        for &key in self.keys {
            let before = self.ledger.stats;
            if !is_done(key, &mut Control::new(&mut self.ledger, None)) || (self.has_failed)() {
                return before;
            }
            self.len += 1;
        }
        self.ledger.stats
    }
}

/// Cuts `keys` into pieces of `piece_len`, and gives each to `work`. The result ends with the first piece
/// that was not finished.
pub fn spread<K: Copy + Sync, T: Clone + Send>(
    keys: &[K],
    piece_len: usize,
    plan: &Plan,
    ledger: &mut Ledger<u32>,
    work: impl Fn(&mut Worker<'_, K>) -> (Stats, T) + Sync,
) -> Vec<Piece<T>> {
    let (pieces, limits) = (Vec::from_iter(keys.chunks(piece_len)), ledger.fork());
    let first_unfinished = AtomicUsize::new(usize::MAX);
    let results = plan.map_pieces(pieces.len(), |place| {
        (place < first_unfinished.load(Relaxed)).then(|| {
            speculate(|has_failed| {
                let worker =
                    &mut Worker { keys: pieces[place], ledger: limits.clone(), has_failed, len: 0 };
                let (stats, result) = work(worker);
                if worker.len < worker.keys.len() {
                    first_unfinished.fetch_min(place, Relaxed);
                }
                Piece { len: worker.len, stats, result }
            })
        })
    });
    results.into_iter().take(first_unfinished.into_inner().saturating_add(1)).flatten().collect()
}
