//! An algorithm's one link to the outside: the budget, the counts and the observer.

use super::algorithm::End;
use super::budget::Meter;
use super::{Budget, Observer, Stats};
use crate::{Cost, Error, Reason};

#[derive(Debug)]
pub struct Control<'a, C, O> {
    pub stats: Stats,
    pub meter: Meter<'a>,
    pub observer: O,
    max_depth: usize,
    max_cost: Option<C>,
    /// Why part of the space was left out, if some was.
    pub cut: Option<Reason>,
}

impl<'a, C: Cost> Control<'a, C, ()> {
    #[inline]
    pub fn new(budget: &'a Budget, max_cost: Option<C>) -> Self {
        Self {
            stats: Stats::default(),
            meter: Meter::new(budget, 0),
            observer: (),
            max_depth: budget.max_depth.unwrap_or(usize::MAX),
            max_cost,
            cut: None,
        }
    }
}

impl<'a, C: Cost, O> Control<'a, C, O> {
    #[inline]
    pub fn observed_by<P>(self, observer: P) -> Control<'a, C, P> {
        let Self { stats, meter, max_depth, max_cost, cut, .. } = self;
        Control { stats, meter, observer, max_depth, max_cost, cut }
    }

    /// A control with the same limits, for work on another thread.
    #[cfg(feature = "parallel")]
    pub fn fork(&self) -> Control<'a, C, ()> {
        let mut fork = Control::new(self.meter.budget(), self.max_cost);
        let remaining = self.meter.remaining(self.stats.expanded);
        fork.meter.tighten(0, Some(remaining), self.meter.deadline());
        fork
    }

    /// Whether other threads can help: an observer needs its events in order.
    #[cfg(feature = "parallel")]
    pub fn may_share<S, A>(&self) -> bool
    where
        O: Observer<S, A, C>,
    {
        !self.observer.watches() && rayon::current_num_threads() > 1
    }

    /// Grants the budgets of states and time afresh.
    #[inline]
    pub fn renew(&mut self) {
        self.meter = Meter::new(self.meter.budget(), self.stats.expanded);
    }

    /// Rejects a cost limit that no cost can be compared with.
    #[inline]
    pub fn check_limits(&self) -> Result<(), Error> {
        if self.max_cost.is_some_and(|limit| limit.to_f64().is_nan()) {
            return Err(Error::NanCost);
        }
        Ok(())
    }

    /// Whether the budget allows one more expansion, with the tables at `bytes`.
    #[inline]
    pub fn admit(&mut self, bytes: impl FnOnce() -> usize) -> Result<(), Reason> {
        self.meter.admit(self.stats.expanded, bytes)
    }

    /// The limit that a path of this depth and cost breaks.
    #[inline]
    pub fn breach(&self, depth: usize, cost: C) -> Option<Reason> {
        if depth > self.max_depth {
            Some(Reason::Depth)
        } else {
            self.max_cost.is_some_and(|limit| cost > limit).then_some(Reason::Cost)
        }
    }

    /// Whether a path of this depth and cost is within the limits. Remembers a refusal.
    #[inline]
    pub fn allows(&mut self, depth: usize, cost: C) -> bool {
        let breach = self.breach(depth, cost);
        if breach.is_some() {
            self.cut = self.cut.or(breach);
        }
        breach.is_none()
    }

    /// Whether the next `expansions` need neither be checked nor reported one by one.
    #[inline]
    pub fn is_unhindered<S, A>(&self, expansions: u64) -> bool
    where
        O: Observer<S, A, C>,
    {
        !self.observer.watches()
            && !self.limits_paths()
            && self.meter.unchecked(self.stats.expanded) >= expansions
    }

    pub fn limits_paths(&self) -> bool {
        self.max_depth < usize::MAX || self.max_cost.is_some()
    }

    /// Fails if part of the space was left out.
    #[inline]
    pub fn uncut(&self) -> Result<(), Reason> {
        self.cut.map_or(Ok(()), Err)
    }

    /// The end of a search that has nothing left to expand.
    pub fn exhausted(&self) -> Result<End, Error> {
        self.uncut()?;
        Ok(End::Exhausted)
    }

    #[inline]
    pub fn expand<S, A>(&mut self, state: &S, cost: C)
    where
        O: Observer<S, A, C>,
    {
        self.stats.expanded += 1;
        self.observer.on_expand(state, cost);
    }

    #[inline]
    pub fn generate<S, A>(&mut self, from: &S, action: &A, to: &S)
    where
        O: Observer<S, A, C>,
    {
        self.stats.generated += 1;
        self.observer.on_generate(from, action, to);
    }

    #[inline]
    pub fn duplicate<S, A>(&mut self, from: &S, action: &A, to: &S)
    where
        O: Observer<S, A, C>,
    {
        self.stats.duplicates += 1;
        self.observer.on_duplicate(from, action, to);
    }
}
