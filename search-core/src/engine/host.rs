//! How the harness follows a [`Run`](super::Run) that it has handed to a puzzle.

use super::ledger::Ledger;
use super::stats::Stats;
use crate::audit::Rulebook;
use crate::model::{Cost, Error, Reason};

/// The places in a case's context that a run keeps up to date.
pub struct Host<'a, S, A, C> {
    /// The work of all the case's searches.
    pub total: &'a mut Stats,
    /// The part of this run's work that is in the total already.
    pub reported: Stats,
    /// Set when the case's budget cuts the run short. The searcher's own limits do not set it,
    /// since those are the puzzle's business.
    pub stop: &'a mut Option<Reason>,
    pub inspector: Option<&'a mut dyn Inspector<S, A, C>>,
}

/// Looks at a run before it begins, to audit or analyse its model. The supertraits let a `Run` that
/// holds an inspector cross threads.
pub trait Inspector<S, A, C>: Send + Sync {
    /// An error ends the run.
    fn inspect(&mut self, subject: Subject<'_, S, A>) -> Result<(), Error>;
}

/// A run that is about to begin.
pub struct Subject<'a, S, A> {
    pub rules: &'a mut dyn Rulebook<S, A>,
    pub starts: &'a [S],
    pub max_depth: Option<usize>,
    /// Whether the run looks for paths to a goal, unlike a census or a game, for example.
    pub seeks_path: bool,
}

impl<S, A, C: Cost> Host<'_, S, A, C> {
    /// Records what the run has done since the last call. `error` is the error that ended that
    /// work, if any.
    #[inline(always)]
    pub(super) fn update(&mut self, ledger: &Ledger<C>, error: Option<Error>) {
        *self.total += ledger.stats.since(self.reported);
        self.reported = ledger.stats;
        if let Some(Error::Stopped(reason)) = error
            && ledger.is_allowance_spent(reason)
        {
            self.stop.get_or_insert(reason);
        }
    }
}
