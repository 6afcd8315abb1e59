//! How the harness follows a [`Run`](super::Run) that it has handed to a puzzle.

use super::ledger::Ledger;
use super::stats::Stats;
use crate::audit::Report;
use crate::limits::Budget;
use crate::model::{Cost, Error, Reason};

/// The places in a case's context that a run keeps up to date.
pub struct Host<'a, S, A> {
    /// The work of all the case's searches.
    pub total: &'a mut Stats,
    /// The part of this run's work that is in the total already.
    pub reported: Stats,
    /// Set when the case's budget cuts the run short. The searcher's own limits do not set it,
    /// since those are the puzzle's business.
    pub stop: &'a mut Option<Reason>,
    /// If set, the model is audited within this budget before the run begins, and the auditor gets
    /// the report.
    pub audit: Option<(&'a mut dyn Auditor<S, A>, Budget)>,
}

/// Collects audits. The supertraits let a `Run` that holds an auditor cross threads.
pub trait Auditor<S, A>: Send + Sync {
    /// Takes a report. An error ends the search.
    fn review(&mut self, report: &Report<S, A>) -> Result<(), Error>;
}

impl<S, A> Host<'_, S, A> {
    /// Records what the run has done since the last call. `error` is the error that ended that
    /// work, if any.
    pub(super) fn update<C: Cost>(&mut self, ledger: &Ledger<C>, error: Option<Error>) {
        *self.total += ledger.stats.since(self.reported);
        self.reported = ledger.stats;
        if let Some(Error::Stopped(reason)) = error
            && ledger.is_allowance_spent(reason)
        {
            self.stop.get_or_insert(reason);
        }
    }
}
