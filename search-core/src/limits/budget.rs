//! The limits that a user sets.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use super::Instant;

/// A set of limits that you can give to several searchers, with
/// [`Searcher::budget`](crate::Searcher::budget). The default has no limits.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Budget {
    pub(crate) max_states: Option<u64>,
    pub(crate) max_depth: Option<usize>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) max_memory: Option<usize>,
    pub(crate) cancel: Option<Cancel>,
    /// Where a compact search goes on when it has used up `max_memory`.
    pub(crate) folder: Option<Arc<Path>>,
}

impl Budget {
    /// No limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// See [`Searcher::max_states`](crate::Searcher::max_states).
    pub fn max_states(self, states: u64) -> Self {
        Self { max_states: Some(states), ..self }
    }

    /// See [`Searcher::max_depth`](crate::Searcher::max_depth).
    pub fn max_depth(self, moves: usize) -> Self {
        Self { max_depth: Some(moves), ..self }
    }

    /// See [`Searcher::timeout`](crate::Searcher::timeout).
    pub fn timeout(self, duration: Duration) -> Self {
        Self { timeout: Some(duration), ..self }
    }

    /// See [`Searcher::max_memory`](crate::Searcher::max_memory).
    pub fn max_memory(self, bytes: usize) -> Self {
        Self { max_memory: Some(bytes), ..self }
    }

    /// See [`Searcher::cancel_on`](crate::Searcher::cancel_on).
    pub fn cancel_on(self, flag: &Cancel) -> Self {
        Self { cancel: Some(flag.clone()), ..self }
    }

    /// Takes the states and the time from `new`, and each other limit that `new` has. A limit of
    /// `usize::MAX` is no limit.
    pub(crate) fn update(&mut self, new: Self) {
        let is_limit = |limit: &usize| *limit < usize::MAX;
        *self = Self {
            max_depth: new.max_depth.or(self.max_depth).filter(is_limit),
            max_memory: new.max_memory.or(self.max_memory).filter(is_limit),
            cancel: new.cancel.or(self.cancel.take()),
            folder: new.folder.or(self.folder.take()),
            ..new
        };
    }

    /// Whether there is a limit to check between expansions.
    #[inline]
    pub(super) fn needs_meter(&self) -> bool {
        !matches!(
            self,
            Self { max_states: None, timeout: None, max_memory: None, cancel: None, .. }
        )
    }
}

/// What is left of a budget that several searches share, such as the budget of a case in the
/// harness. It applies in addition to a searcher's own [`Budget`], and resuming does not renew it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance {
    pub states: Option<u64>,
    pub deadline: Option<Instant>,
    pub memory: Option<usize>,
    /// Where a compact search may keep the states that do not fit in that memory.
    pub folder: Option<&'static Path>,
    /// The search writes its count of expansions here now and then, for a progress bar to show.
    pub gauge: Option<&'static AtomicU64>,
}

/// A flag that stops searches from another thread. Clones share it.
///
/// ```
/// use search_core::{Bfs, Cancel, Outcome, Reason, from_fn};
///
/// let endless = from_fn(|&n: &u64| [((), n + 1)]).with_goal(|_| false);
/// let flag = Cancel::new();
/// let mut bfs = Bfs::new().cancel_on(&flag);
///
/// std::thread::spawn(move || flag.cancel());
/// let Outcome::Stopped(stop) = bfs.run(&endless, 0)? else { unreachable!() };
/// assert_eq!(stop.reason(), Reason::Cancelled);
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A flag that is not set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that watches this flag, before its next expansion.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Clears the flag, so that a cancelled search can be resumed.
    pub fn reset(&self) {
        self.0.store(false, Ordering::Relaxed);
    }

    /// Whether the flag is set.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
