//! An algorithm's one link to the outside: the limits, the counts and the observer.

use super::observer::Observer;
use super::stats::Stats;
use crate::limits::{Allowance, Budget, Meter};
use crate::model::{Cost, Error, Reason};
use crate::store::Node;

/// What an algorithm asks whether it may go on, and tells what it does.
#[derive(Debug)]
pub struct Control<'a, C, O> {
    pub(crate) stats: Stats,
    pub(crate) meter: Meter<'a>,
    pub(crate) observer: O,
    pub(crate) budget: &'a Budget,
    /// What the search is held to beside its own budget.
    pub(crate) allowance: Allowance,
    max_depth: usize,
    max_cost: Option<C>,
    /// The limit that cut off part of the space, if one did.
    pub(crate) cutoff: Option<Reason>,
    /// A cost that no path to a goal can beat.
    pub(crate) lower_bound: Option<C>,
    /// The same, for a search that maximises.
    pub(crate) upper_bound: Option<C>,
    /// Whether the algorithm has returned [`End::Improved`](super::End::Improved).
    pub(crate) has_solution: bool,
}

impl<C: Cost, O> Control<'_, C, O> {
    /// Call this before each expansion. `bytes` gives the algorithm's memory, with the states'
    /// [heap](crate::Successors::heap_size). Work it out from lengths, rounded up as a vector grows:
    /// a capacity would depend on what the searcher did before.
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] if the states, the time or the memory are used up, or the search is
    /// cancelled.
    #[inline]
    pub fn check_budget(&mut self, bytes: impl FnOnce() -> usize) -> Result<(), Error> {
        Ok(self.meter.check(self.stats.expanded, bytes)?)
    }

    /// Whether a path of `depth` moves and this `cost` is within the limits. After a refusal, the
    /// search cannot end as exhausted.
    #[inline]
    pub fn allows(&mut self, depth: usize, cost: C) -> bool {
        let exceeded = self.exceeded_limit(depth, cost);
        if exceeded.is_some() {
            self.cutoff = self.cutoff.or(exceeded);
        }
        exceeded.is_none()
    }

    /// Records that no path to a goal costs less than `bound`.
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] if [`allows`](Self::allows) has refused a path, which might cost less.
    #[inline]
    pub fn raise_bound<S, A>(&mut self, bound: C) -> Result<(), Error>
    where
        O: Observer<S, A, C>,
    {
        self.check_cutoff()?;
        self.lower_bound = Some(bound);
        self.observer.on_bound(bound);
        Ok(())
    }

    /// Records that the moves of `state`, which was reached at cost `g`, are about to be listed.
    #[inline]
    pub fn expand<S, A>(&mut self, state: &S, g: C)
    where
        O: Observer<S, A, C>,
    {
        self.stats.expanded += 1;
        self.observer.on_expand(state, g);
    }

    /// Records a move that the model listed.
    #[inline]
    pub fn generate<S, A>(&mut self, from: &S, action: &A, to: &S)
    where
        O: Observer<S, A, C>,
    {
        self.stats.generated += 1;
        self.observer.on_generate(from, action, to);
    }

    /// Records that a generated move is dropped, since its state is known.
    #[inline]
    pub fn duplicate<S, A>(&mut self, from: &S, action: &A, to: &S)
    where
        O: Observer<S, A, C>,
    {
        self.stats.duplicates += 1;
        self.observer.on_duplicate(from, action, to);
    }
}

impl<'a, C: Cost> Control<'a, C, ()> {
    /// The budget holds once it is [renewed](Self::renew).
    #[inline(always)]
    pub(crate) fn new(budget: &'a Budget, max_cost: Option<C>) -> Self {
        Self {
            stats: Stats::default(),
            meter: Meter::UNLIMITED,
            observer: (),
            budget,
            allowance: Allowance::default(),
            max_depth: budget.max_depth.unwrap_or(usize::MAX),
            max_cost,
            cutoff: None,
            lower_bound: None,
            upper_bound: None,
            has_solution: false,
        }
    }

    /// A copy of a [`fork`](Self::fork), for one more thread.
    #[cfg(feature = "parallel")]
    pub(crate) fn clone_fork(&self) -> Self {
        Self { meter: self.meter.clone(), ..*self }
    }
}

impl<'a, C: Cost, O> Control<'a, C, O> {
    #[inline]
    pub(crate) fn observed_by<P>(self, observer: P) -> Control<'a, C, P> {
        Control {
            observer,
            stats: self.stats,
            meter: self.meter,
            budget: self.budget,
            allowance: self.allowance,
            max_depth: self.max_depth,
            max_cost: self.max_cost,
            cutoff: self.cutoff,
            lower_bound: self.lower_bound,
            upper_bound: self.upper_bound,
            has_solution: self.has_solution,
        }
    }

    /// Grants the searcher's budgets of states and time afresh.
    #[inline(always)]
    pub(crate) fn renew(&mut self) {
        self.meter.grant(self.budget, &self.allowance, self.stats.expanded);
    }

    /// A control with what is left of the limits, for work on another thread.
    #[cfg(feature = "parallel")]
    pub(crate) fn fork(&mut self) -> Control<'a, C, ()> {
        let meter = self.meter.fork(self.stats.expanded);
        Control { meter, ..Control::new(self.budget, self.max_cost) }
    }

    /// Whether other threads can help: an observer needs its events in order.
    #[cfg(feature = "parallel")]
    pub(crate) fn may_share<S, A>(&self) -> bool
    where
        O: Observer<S, A, C>,
    {
        !self.observer.watches() && rayon::current_num_threads() > 1
    }

    /// Records that `node`, whose parent is among `nodes`, is dropped as known or dominated.
    #[inline]
    pub(crate) fn drop_node<S, A, D>(&mut self, nodes: &[Node<S, A, D>], node: &Node<S, A, D>)
    where
        O: Observer<S, A, C>,
    {
        if let Some(action) = &node.action {
            self.duplicate(&nodes[node.parent.index()].state, action, &node.state);
        }
    }

    /// Rejects a cost limit that no cost can be compared with.
    #[inline]
    pub(crate) fn validate(&self) -> Result<(), Error> {
        if self.max_cost.is_some_and(|limit| limit.to_f64().is_nan()) {
            return Err(Error::NanCost);
        }
        Ok(())
    }

    /// The limit that a path of this depth and cost is over.
    #[inline]
    pub(crate) fn exceeded_limit(&self, depth: usize, cost: C) -> Option<Reason> {
        if depth > self.max_depth {
            Some(Reason::Depth)
        } else {
            self.max_cost.is_some_and(|limit| limit.is_clearly_below(cost)).then_some(Reason::Cost)
        }
    }

    /// Whether there is a limit on depth or cost.
    #[inline]
    pub(crate) fn limits_paths(&self) -> bool {
        self.max_depth != usize::MAX || self.max_cost.is_some()
    }

    /// Fails if part of the space was cut off.
    #[inline]
    pub(crate) fn check_cutoff(&self) -> Result<(), Reason> {
        self.cutoff.map_or(Ok(()), Err)
    }
}
