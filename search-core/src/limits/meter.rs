//! Holds a search to its budget. With no limits, that costs one comparison for each expansion.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use super::budget::{Allowance, Budget, Cancel};
use super::deadline::Deadline;
use crate::model::Reason;

const EXPANSIONS_PER_REPORT: u64 = 1024;

#[derive(Clone, Debug)]
pub struct Meter<'a> {
    /// Below this count of expansions, nothing needs a look.
    next_check: u64,
    /// The count of expansions when the budget was granted.
    granted_at: u64,
    /// The count of expansions at which the search stops.
    max_expanded: u64,
    max_memory: Option<usize>,
    deadline: Option<Deadline>,
    cancel: Option<&'a Cancel>,
    gauge: Option<&'static AtomicU64>,
    is_fork: bool,
    /// Why [`check`](Self::check) last failed, or that the memory ran out in a poll.
    pub stop: Option<Reason>,
}

impl<'a> Meter<'a> {
    /// Grants the whole budget to a search that has made `expanded` expansions so far.
    #[inline(always)]
    pub fn new(budget: &'a Budget, expanded: u64) -> Self {
        let mut meter = Self {
            next_check: if budget.cancel.is_some() { 0 } else { u64::MAX },
            granted_at: expanded,
            max_expanded: u64::MAX,
            max_memory: None,
            deadline: None,
            cancel: budget.cancel.as_ref(),
            gauge: None,
            is_fork: false,
            stop: None,
        };
        meter.tighten(Allowance {
            states: budget.max_states.map(|states| expanded.saturating_add(states)),
            deadline: budget.timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
            memory: budget.max_memory,
            gauge: None,
        });
        meter
    }

    /// Adds further limits. Their states count from the search's first expansion.
    #[inline(always)]
    pub fn tighten(&mut self, Allowance { states, deadline, memory, gauge }: Allowance) {
        if gauge.is_some() {
            (self.gauge, self.next_check) = (gauge, self.next_check.min(EXPANSIONS_PER_REPORT));
        }
        if let Some(states) = states {
            self.max_expanded = self.max_expanded.min(states);
            self.next_check = self.next_check.min(states);
        }
        if let Some(at) = deadline
            && self.deadline.as_ref().is_none_or(|deadline| at < deadline.at)
        {
            (self.deadline, self.next_check) = (Some(Deadline::new(at)), 0);
        }
        if let Some(bytes) = memory {
            self.max_memory = Some(self.max_memory.map_or(bytes, |limit| limit.min(bytes)));
            self.next_check = 0;
        }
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
        if !self.is_fork {
            gauge.store(expanded, Relaxed);
        } else if expanded > 0 && expanded.is_multiple_of(EXPANSIONS_PER_REPORT) {
            gauge.fetch_add(EXPANSIONS_PER_REPORT, Relaxed);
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

    /// Whether nothing needs a look before this count of expansions.
    #[inline]
    pub fn allows_unchecked(&self, expanded: u64) -> bool {
        expanded <= self.next_check
    }

    /// How many expansions the budget of states still allows.
    #[cfg(feature = "parallel")]
    pub fn remaining(&self, expanded: u64) -> u64 {
        self.max_expanded.saturating_sub(expanded)
    }

    #[cfg(feature = "parallel")]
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
            is_fork: true,
            max_expanded: self.remaining(expanded),
            ..self.clone()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_that_runs_out_between_expansions_is_noted() {
        let budget = Budget::new().max_memory(100);
        let mut meter = Meter::new(&budget, 0);
        assert_eq!((meter.poll_with_memory(|| 100), meter.stop), (Ok(()), None));
        assert_eq!(meter.poll_with_memory(|| 101), Err(Reason::Memory));
        assert_eq!(meter.stop, Some(Reason::Memory));
    }
}
