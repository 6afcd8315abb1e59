//! The meter, which tells a search when its budget has run out.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Instant;
use super::budget::{Allowance, Budget, Cancel};
use super::deadline::Deadline;
use crate::model::Reason;

/// How often the count of expansions goes to the [gauge](Allowance::gauge).
const EXPANSIONS_PER_REPORT: u64 = 1024;

/// Tracks one search's use of its [`Budget`]. With no limits, a check costs one comparison.
#[derive(Clone, Debug)]
pub struct Meter {
    /// Until the search has made this many expansions, no limit can be reached. It is zero if there
    /// is a deadline, a cancel flag or a memory limit, since those can stop a search at any time.
    next_check: u64,
    /// The count of expansions when the budget was granted.
    granted_at: u64,
    /// The count of expansions at which the search stops.
    max_expanded: u64,
    max_memory: Option<usize>,
    deadline: Option<Deadline>,
    cancel: Option<Cancel>,
    gauge: Option<&'static AtomicU64>,
    /// The count of expansions at the last report to the gauge.
    reported: u64,
    /// Whether this meter measures only a part of the search's work.
    is_part: bool,
}

impl Meter {
    /// Grants `budget`, within `allowance`, to a search that has made `expanded` expansions so far.
    pub fn new(budget: &Budget, allowance: Option<&Allowance>, expanded: u64) -> Self {
        let shared = allowance.copied().unwrap_or_default();
        let states = budget.max_states.map(|states| expanded.saturating_add(states));
        let deadline = budget.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let mut meter = Self {
            next_check: 0,
            granted_at: expanded,
            max_expanded: stricter(states, shared.states).unwrap_or(u64::MAX),
            max_memory: stricter(budget.max_memory, shared.memory),
            deadline: stricter(deadline, shared.deadline).map(Deadline::new),
            cancel: budget.cancel.clone(),
            gauge: shared.gauge,
            reported: expanded,
            is_part: false,
        };
        meter.schedule_check();
        meter
    }

    /// Replaces this meter by a [`new`](Self::new) one. Many searches are tiny and have no limits,
    /// so this does no work if neither meter has a limit.
    #[inline(always)]
    pub fn grant(&mut self, budget: &Budget, allowance: Option<&Allowance>, expanded: u64) {
        if self.next_check != u64::MAX || budget.needs_meter() || allowance.is_some() {
            self.replace(budget, allowance, expanded);
        }
    }

    #[inline(never)]
    fn replace(&mut self, budget: &Budget, allowance: Option<&Allowance>, expanded: u64) {
        *self = Self::new(budget, allowance, expanded);
    }

    /// Stops the search when it has made `expanded` expansions, if not before.
    pub fn limit_states(&mut self, expanded: u64) {
        self.max_expanded = self.max_expanded.min(expanded);
        self.next_check = self.next_check.min(expanded);
    }

    /// Stops the search when it has made `expanded` expansions, in place of its limit on states.
    #[cfg(feature = "parallel")]
    pub fn set_states(&mut self, expanded: u64) {
        self.max_expanded = expanded;
        self.schedule_check();
    }

    /// Stops the search when it needs more than `bytes`, if not before.
    #[cfg(feature = "parallel")]
    pub fn limit_memory(&mut self, bytes: usize) {
        self.max_memory = stricter(self.max_memory, Some(bytes));
        self.schedule_check();
    }

    /// Whether a search that has made `expanded` expansions can skip the next [`check`](Self::check).
    #[inline(always)]
    pub fn is_far_from_limits(&self, expanded: u64) -> bool {
        expanded < self.next_check
    }

    /// Whether one more expansion is allowed. `bytes` is called only if there is a memory limit.
    #[inline]
    pub fn check(&mut self, expanded: u64, bytes: impl FnOnce() -> usize) -> Result<(), Reason> {
        if self.is_far_from_limits(expanded) {
            return Ok(());
        }
        self.check_limits(expanded, self.max_memory.map_or(0, |_| bytes()))
    }

    #[inline(never)]
    fn check_limits(&mut self, expanded: u64, bytes: usize) -> Result<(), Reason> {
        self.report(expanded);
        self.check_cancel()?;
        self.check_memory(|| bytes)?;
        if expanded >= self.max_expanded {
            return Err(Reason::States);
        }
        // Even a timeout of zero allows one expansion, so a search that is resumed in a loop ends.
        if expanded > self.granted_at { self.check_deadline() } else { Ok(()) }
    }

    /// Checks only the cancel flag and the deadline, for work between expansions.
    #[inline]
    pub fn poll(&mut self) -> Result<(), Reason> {
        if self.next_check > 0 {
            return Ok(());
        }
        self.check_cancel().and_then(|()| self.check_deadline())
    }

    /// [`poll`](Self::poll), for work that also takes memory.
    #[inline]
    pub fn poll_with_memory(&mut self, bytes: impl FnOnce() -> usize) -> Result<(), Reason> {
        self.poll().and_then(|()| self.check_memory(bytes))
    }

    /// How many more expansions are allowed, after `expanded`.
    #[inline]
    pub fn remaining(&self, expanded: u64) -> u64 {
        self.max_expanded.saturating_sub(expanded)
    }

    #[inline]
    pub fn max_memory(&self) -> Option<usize> {
        self.max_memory
    }

    /// A meter with what is left of the limits, for work that counts its own expansions from zero.
    pub fn rest(&self, expanded: u64) -> Self {
        let max_expanded = self.remaining(expanded);
        let mut rest =
            Self { granted_at: 0, reported: 0, is_part: true, max_expanded, ..self.clone() };
        rest.schedule_check();
        rest
    }

    /// Lets later clones share one timer thread, so that they do not each start one.
    pub fn share_timer(&mut self) {
        self.deadline.iter_mut().for_each(Deadline::start_timer);
    }

    /// The parts of a parallel search add their work to the gauge as they go. The search itself then
    /// overwrites that sum with the true count.
    fn report(&mut self, expanded: u64) {
        let Some(gauge) = self.gauge else { return };
        if expanded >= self.reported + EXPANSIONS_PER_REPORT {
            if self.is_part {
                gauge.fetch_add(expanded - self.reported, Relaxed);
            } else {
                gauge.store(expanded, Relaxed);
            }
            self.reported = expanded;
            self.schedule_check();
        }
    }

    /// Whether a limit can be reached at any moment, and not only at a count of expansions.
    pub fn can_interrupt(&self) -> bool {
        self.cancel.is_some() || self.deadline.is_some() || self.max_memory.is_some()
    }

    /// Makes the search count as near its limits, until [`schedule_check`](Self::schedule_check).
    pub fn check_at_once(&mut self) {
        self.next_check = 0;
    }

    pub fn schedule_check(&mut self) {
        let next_report = self.gauge.map_or(u64::MAX, |_| self.reported + EXPANSIONS_PER_REPORT);
        self.next_check = if self.can_interrupt() { 0 } else { self.max_expanded.min(next_report) };
    }

    #[inline]
    pub fn check_memory(&self, bytes: impl FnOnce() -> usize) -> Result<(), Reason> {
        let is_over = self.max_memory.is_some_and(|limit| bytes() > limit);
        if is_over { Err(Reason::Memory) } else { Ok(()) }
    }

    pub fn check_cancel(&self) -> Result<(), Reason> {
        let is_cancelled = self.cancel.as_ref().is_some_and(Cancel::is_cancelled);
        if is_cancelled { Err(Reason::Cancelled) } else { Ok(()) }
    }

    fn check_deadline(&mut self) -> Result<(), Reason> {
        let has_passed = self.deadline.as_mut().is_some_and(Deadline::has_passed);
        if has_passed { Err(Reason::Time) } else { Ok(()) }
    }
}

/// No limits.
impl Default for Meter {
    #[inline]
    fn default() -> Self {
        Self {
            next_check: u64::MAX,
            granted_at: 0,
            max_expanded: u64::MAX,
            max_memory: None,
            deadline: None,
            cancel: None,
            gauge: None,
            reported: 0,
            is_part: false,
        }
    }
}

fn stricter<T: Ord>(limit: Option<T>, other: Option<T>) -> Option<T> {
    limit.into_iter().chain(other).min()
}
