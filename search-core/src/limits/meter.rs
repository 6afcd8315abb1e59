//! Holds a search to its budget. With no limits, that costs one comparison for each expansion.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use super::budget::{Allowance, Budget, Cancel};
use super::deadline::Deadline;
use crate::model::Reason;

const EXPANSIONS_PER_REPORT: u64 = 1024;

#[derive(Clone, Debug)]
pub struct Meter<'a> {
    /// Below this count of expansions, nothing needs a look. It is zero if there is a deadline, a
    /// cancel flag or a memory limit, which may strike at any time.
    next_check: u64,
    /// The count of expansions when the budget was granted.
    granted_at: u64,
    /// The count of expansions at which the search stops.
    max_expanded: u64,
    max_memory: Option<usize>,
    deadline: Option<Deadline>,
    cancel: Option<&'a Cancel>,
    gauge: Option<&'static AtomicU64>,
    /// In a fork, the expansions that it has added to the gauge.
    reported: Option<u64>,
    /// Why [`check`](Self::check) last failed, or that the memory ran out in a poll.
    pub stop: Option<Reason>,
}

impl<'a> Meter<'a> {
    pub const UNLIMITED: Self = Self {
        next_check: u64::MAX,
        granted_at: 0,
        max_expanded: u64::MAX,
        max_memory: None,
        deadline: None,
        cancel: None,
        gauge: None,
        reported: None,
        stop: None,
    };

    #[inline(always)]
    pub fn new(budget: &'a Budget, allowance: &Allowance) -> Self {
        let mut meter = Self::UNLIMITED;
        meter.grant(budget, allowance, 0);
        meter
    }

    /// Grants the whole budget, within the allowance, to a search that has made `expanded`
    /// expansions so far.
    #[inline(always)]
    pub fn grant(&mut self, budget: &'a Budget, allowance: &Allowance, expanded: u64) {
        let states = budget.max_states.map(|states| expanded.saturating_add(states));
        let deadline = budget.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        (self.granted_at, self.stop) = (expanded, None);
        (self.cancel, self.gauge) = (budget.cancel.as_ref(), allowance.gauge);
        self.max_expanded = lower(states, allowance.states).unwrap_or(u64::MAX);
        self.max_memory = lower(budget.max_memory, allowance.memory);
        self.deadline = lower(deadline, allowance.deadline).map(Deadline::new);
        self.next_check = match self {
            Self { cancel: None, deadline: None, max_memory: None, gauge, .. } => {
                self.max_expanded.min(gauge.map_or(u64::MAX, |_| EXPANSIONS_PER_REPORT))
            }
            _ => 0,
        };
    }

    /// Stops the search at this count of expansions, if not before.
    pub fn limit_states(&mut self, expanded: u64) {
        self.max_expanded = self.max_expanded.min(expanded);
        self.next_check = self.next_check.min(expanded);
    }

    pub fn limit_memory(&mut self, bytes: usize) {
        (self.max_memory, self.next_check) = (lower(self.max_memory, Some(bytes)), 0);
    }

    /// Whether one more expansion is allowed, with `bytes` of memory in use.
    #[inline]
    pub fn check(&mut self, expanded: u64, bytes: impl FnOnce() -> usize) -> Result<(), Reason> {
        if expanded < self.next_check {
            return Ok(());
        }
        self.check_limits(expanded, if self.max_memory.is_some() { bytes() } else { 0 })
            .inspect_err(|&reason| self.stop = Some(reason))
    }

    #[inline(never)]
    fn check_limits(&mut self, expanded: u64, bytes: usize) -> Result<(), Reason> {
        self.report(expanded);
        self.check_cancel()?;
        if self.max_memory.is_some_and(|limit| bytes > limit) {
            return Err(Reason::Memory);
        }
        if expanded >= self.max_expanded {
            return Err(Reason::States);
        }
        // One expansion comes first, so that a search that is resumed in a loop always ends.
        if expanded > self.granted_at { self.check_deadline() } else { Ok(()) }
    }

    /// Forks add their shares to the gauge, and their parent then sets it right.
    fn report(&mut self, expanded: u64) {
        let Some(gauge) = self.gauge else { return };
        match &mut self.reported {
            None => gauge.store(expanded, Relaxed),
            Some(reported) if expanded >= *reported + EXPANSIONS_PER_REPORT => {
                gauge.fetch_add(expanded - std::mem::replace(reported, expanded), Relaxed);
            }
            Some(_) => {}
        }
        if self.next_check > 0 {
            let next_report = (expanded + 1).next_multiple_of(EXPANSIONS_PER_REPORT);
            self.next_check = next_report.min(self.max_expanded);
        }
    }

    /// Checks just the cancel flag and the deadline, for work that is no expansion.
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
        self.poll()?;
        if self.max_memory.is_some_and(|limit| bytes() > limit) {
            self.stop = Some(Reason::Memory);
            return Err(Reason::Memory);
        }
        Ok(())
    }

    #[inline]
    fn check_cancel(&self) -> Result<(), Reason> {
        if self.cancel.is_some_and(Cancel::is_cancelled) { Err(Reason::Cancelled) } else { Ok(()) }
    }

    #[inline]
    fn check_deadline(&mut self) -> Result<(), Reason> {
        if self.deadline.as_mut().is_some_and(Deadline::has_passed) {
            Err(Reason::Time)
        } else {
            Ok(())
        }
    }

    /// How many expansions the budget of states still allows.
    #[inline]
    pub fn remaining(&self, expanded: u64) -> u64 {
        self.max_expanded.saturating_sub(expanded)
    }

    #[inline]
    pub fn max_memory(&self) -> Option<usize> {
        self.max_memory
    }

    /// A meter for another thread, which counts its expansions from zero. Its clones share one
    /// timer.
    #[cfg(feature = "parallel")]
    pub fn fork(&mut self, expanded: u64) -> Self {
        self.deadline.iter_mut().for_each(Deadline::start_timer);
        Self {
            next_check: self.next_check.saturating_sub(expanded),
            granted_at: 0,
            reported: Some(0),
            max_expanded: self.remaining(expanded),
            ..self.clone()
        }
    }
}

/// The stricter of two limits.
#[inline(always)]
fn lower<T: Ord>(a: Option<T>, b: Option<T>) -> Option<T> {
    match (a, b) {
        (Some(a), Some(b)) => Some(a.min(b)),
        (a, b) => a.or(b),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_that_runs_out_between_expansions_is_noted() {
        let budget = Budget::new().max_memory(100);
        let mut meter = Meter::new(&budget, &Allowance::default());
        assert_eq!((meter.poll_with_memory(|| 100), meter.stop), (Ok(()), None));
        assert_eq!(meter.poll_with_memory(|| 101), Err(Reason::Memory));
        assert_eq!(meter.stop, Some(Reason::Memory));
    }
}
