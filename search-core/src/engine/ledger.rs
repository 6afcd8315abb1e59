//! The part of a search's position that does not depend on its algorithm.

use super::stats::Stats;
use crate::limits::{Allowance, Budget, Meter};
use crate::model::{Cost, Error, Reason, Sense};

/// A searcher's limits, and what its current search has spent and proved.
///
/// The searcher owns it, so starting a search resets a few fields and builds nothing. Algorithms
/// reach it through [`Control`](super::Control).
#[derive(Clone, Debug)]
pub struct Ledger<C> {
    pub budget: Budget,
    pub max_cost: Option<C>,
    /// A further limit, which the harness sets for one search.
    pub allowance: Option<Allowance>,
    pub meter: Meter,
    pub stats: Stats,
    /// The first limit that left out part of the space.
    pub cutoff: Option<Reason>,
    /// A cost that no path to a goal can beat, and which costs are the better ones.
    pub bound: Option<(C, Sense)>,
    /// Whether the algorithm has returned [`End::Improved`](super::End::Improved).
    pub has_solution: bool,
    pub branching: Branching,
}

impl<C: Cost> Ledger<C> {
    /// Forgets the last search.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.stats = Stats::default();
        self.cutoff = None;
        self.bound = None;
        self.has_solution = false;
        self.branching = Branching::default();
    }

    /// Starts the budgets of states and time again.
    #[inline(always)]
    pub fn renew(&mut self) {
        self.meter.grant(&self.budget, self.allowance.as_ref(), self.stats.expanded);
    }

    /// Rejects a cost limit that no cost can be compared with.
    #[inline]
    pub fn validate(&self) -> Result<(), Error> {
        let is_nan = self.max_cost.is_some_and(|limit| limit.partial_cmp(&limit).is_none());
        if is_nan { Err(Error::NanCost) } else { Ok(()) }
    }

    /// Fails if a limit has left out part of the space.
    #[inline]
    pub fn check_cutoff(&self) -> Result<(), Reason> {
        self.cutoff.map_or(Ok(()), Err)
    }

    /// An empty ledger with what is left of the limits, for work on another thread.
    #[cfg(feature = "parallel")]
    pub fn fork(&mut self) -> Self {
        self.meter.share_timer();
        Self {
            budget: self.budget.clone(),
            max_cost: self.max_cost,
            meter: self.meter.rest(self.stats.expanded),
            ..Self::default()
        }
    }
}

impl<C> Default for Ledger<C> {
    #[inline]
    fn default() -> Self {
        Self {
            budget: Budget::default(),
            max_cost: None,
            allowance: None,
            meter: Meter::default(),
            stats: Stats::default(),
            cutoff: None,
            bound: None,
            has_solution: false,
            branching: Branching::default(),
        }
    }
}

/// The most moves that one expansion has listed. A search must stop before the expansion that would
/// take it past its memory limit, and this is the forecast of what an expansion adds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Branching {
    widest: u64,
    /// The count of generated moves before the latest expansion.
    generated: u64,
}

impl Branching {
    /// Call this before each expansion, with the count of the moves generated so far.
    #[inline]
    pub fn forecast(&mut self, generated: u64) -> usize {
        self.widest = self.widest.max(generated - self.generated);
        self.generated = generated;
        self.widest as usize
    }

    /// Leaves the moves generated so far out of the next forecast. Call this when the budget changes.
    ///
    /// `forecast` is called only while there is a memory limit. If a limit is added later, the first
    /// forecast would otherwise count every move since the start as the work of one expansion.
    pub fn skip_to(&mut self, generated: u64) {
        self.generated = generated;
    }
}
