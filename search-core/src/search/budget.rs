//! Limits on a search, and the meter that holds it to them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::Reason;

/// Limits that do not depend on the model, to share between searchers with
/// [`Searcher::budget`](super::Searcher::budget). The default has none.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Budget {
    pub(crate) max_states: Option<u64>,
    pub(crate) max_depth: Option<usize>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) max_memory: Option<usize>,
    pub(crate) cancel: Option<Cancel>,
}

impl Budget {
    /// No limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// See [`Searcher::max_states`](super::Searcher::max_states).
    pub fn max_states(self, states: u64) -> Self {
        Self { max_states: Some(states), ..self }
    }

    /// See [`Searcher::max_depth`](super::Searcher::max_depth).
    pub fn max_depth(self, moves: usize) -> Self {
        Self { max_depth: Some(moves), ..self }
    }

    /// See [`Searcher::timeout`](super::Searcher::timeout).
    pub fn timeout(self, duration: Duration) -> Self {
        Self { timeout: Some(duration), ..self }
    }

    /// See [`Searcher::max_memory`](super::Searcher::max_memory).
    pub fn max_memory(self, bytes: usize) -> Self {
        Self { max_memory: Some(bytes), ..self }
    }

    /// See [`Searcher::cancel_on`](super::Searcher::cancel_on).
    pub fn cancel_on(self, flag: &Cancel) -> Self {
        Self { cancel: Some(flag.clone()), ..self }
    }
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

    /// Stops every search that watches this flag, before its next expansion or, for `ParBfs`, its
    /// next batch.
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

/// Holds a search to a budget, at the price of one comparison for each expansion.
#[derive(Clone, Debug)]
pub struct Meter<'a> {
    budget: &'a Budget,
    /// The count of expansions at which something next needs a look.
    next_check: u64,
    /// The count of expansions at which the search stops.
    limit: u64,
    clock: Option<Clock>,
}

impl<'a> Meter<'a> {
    /// Grants the whole budget to a search that has made `expanded` expansions so far.
    #[inline]
    pub fn new(budget: &'a Budget, expanded: u64) -> Self {
        let mut meter = Self { budget, next_check: u64::MAX, limit: u64::MAX, clock: None };
        if budget.cancel.is_some() || budget.max_memory.is_some() {
            meter.next_check = expanded;
        }
        let deadline = budget.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        meter.tighten(expanded, budget.max_states, deadline);
        meter
    }

    /// Allows at most `states` more expansions, and none after `deadline`.
    #[inline]
    pub fn tighten(&mut self, expanded: u64, states: Option<u64>, deadline: Option<Instant>) {
        if let Some(states) = states {
            self.limit = self.limit.min(expanded.saturating_add(states));
            self.next_check = self.next_check.min(self.limit);
        }
        if let Some(deadline) = deadline
            && self.clock.as_ref().is_none_or(|clock| deadline < clock.deadline)
        {
            // One expansion comes first, so that a search resumed in a loop always ends.
            self.clock = Some(Clock { deadline, last_read: None, due: expanded + 1, stride: 1 });
            self.next_check = self.next_check.min(expanded + 1);
        }
    }

    pub fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// Whether one more expansion is allowed.
    #[inline]
    pub fn admit(&mut self, expanded: u64, bytes: impl FnOnce() -> usize) -> Result<(), Reason> {
        if expanded < self.next_check { Ok(()) } else { self.check(expanded, bytes()) }
    }

    /// How many expansions `admit` is sure to allow.
    #[inline]
    pub fn unchecked(&self, expanded: u64) -> u64 {
        self.next_check.saturating_sub(expanded)
    }

    /// How many expansions the budget of states still allows.
    #[cfg(feature = "parallel")]
    pub fn remaining(&self, expanded: u64) -> u64 {
        self.limit.saturating_sub(expanded)
    }

    #[cfg(feature = "parallel")]
    pub fn deadline(&self) -> Option<Instant> {
        self.clock.as_ref().map(|clock| clock.deadline)
    }

    #[cold]
    fn check(&mut self, expanded: u64, bytes: usize) -> Result<(), Reason> {
        let Budget { cancel, max_memory, .. } = self.budget;
        if cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            return Err(Reason::Cancelled);
        }
        if max_memory.is_some_and(|limit| bytes > limit) {
            return Err(Reason::Memory);
        }
        if expanded >= self.limit {
            return Err(Reason::States);
        }
        let clock_due = self.clock.as_mut().map_or(Ok(u64::MAX), |clock| clock.check(expanded))?;
        let watchful = cancel.is_some() || max_memory.is_some();
        self.next_check = if watchful { expanded + 1 } else { self.limit.min(clock_due) };
        Ok(())
    }
}

/// Reads the time rarely when expansions are quick, and after each one when they are slow.
#[derive(Clone, Debug)]
struct Clock {
    deadline: Instant,
    last_read: Option<Instant>,
    due: u64,
    stride: u64,
}

impl Clock {
    const PERIOD: Duration = Duration::from_micros(100);
    const LONGEST_STRIDE: u64 = 256;

    /// The count of expansions at which to ask again.
    fn check(&mut self, expanded: u64) -> Result<u64, Reason> {
        if expanded >= self.due {
            let now = Instant::now();
            if now >= self.deadline {
                return Err(Reason::Time);
            }
            let was_quick = self.last_read.replace(now).is_some_and(|at| now - at < Self::PERIOD);
            self.stride = if was_quick { Self::LONGEST_STRIDE.min(self.stride * 2) } else { 1 };
            self.due = expanded + self.stride;
        }
        Ok(self.due)
    }
}
