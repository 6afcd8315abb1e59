//! A puzzle's link to the harness while it solves one case.

use std::fmt::Debug;
use std::time::{Duration, Instant};

use super::Diagnostic;
use super::audits::Audits;
use super::trace::Trace;
use crate::algorithms::Walker;
use crate::limits::Allowance;
use crate::{
    Budget, Error, Outcome, Path, Reason, Searcher, Solves, State, Stats, Successors, Termination,
    Walk, WalkEnd, Walked,
};

/// Runs a case's searches within its budget, adds up their counts, and collects its warnings.
///
/// The default has no budget, which suits a puzzle's library functions and tests.
#[derive(Debug, Default)]
pub struct Context {
    pub(super) limits: Limits,
    deadline: Option<Instant>,
    pub(super) stats: Stats,
    pub(super) warnings: Vec<Diagnostic>,
    pub(super) probe: Option<Box<Probe>>,
}

/// The budget of each case.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Limits {
    pub max_states: Option<u64>,
    pub timeout: Option<Duration>,
}

/// What a command wants to learn about the searches, besides their results.
#[derive(Debug)]
pub(super) enum Probe {
    Trace(Trace),
    Audit(Audits),
}

impl Context {
    /// Runs `searcher` from `start`, and gives the path that it found, or `None` if there is none.
    ///
    /// `explain` shows states and actions by their `Debug`, unless the puzzle has a
    /// [narrator](super::Extras::narrator).
    ///
    /// # Errors
    ///
    /// If the search fails, or is stopped by the case's budget or by its own.
    #[inline]
    pub fn search<E, M>(
        &mut self,
        searcher: &mut Searcher<E>,
        model: &M,
        start: M::State,
    ) -> Result<Option<Path<M::State, M::Action, E::Cost>>, Error>
    where
        E: Solves<M>,
        M: Successors<State: Debug, Action: Debug>,
    {
        self.search_from(searcher, model, [start])
    }

    /// [`search`](Self::search), from several states.
    ///
    /// # Errors
    ///
    /// As [`search`](Self::search).
    #[inline]
    pub fn search_from<E, M>(
        &mut self,
        searcher: &mut Searcher<E>,
        model: &M,
        starts: impl IntoIterator<Item = M::State>,
    ) -> Result<Option<Path<M::State, M::Action, E::Cost>>, Error>
    where
        E: Solves<M>,
        M: Successors<State: Debug, Action: Debug>,
    {
        let mut run = searcher.start(model, starts);
        run.control.restrict(self.allowance());
        let outcome = match self.probe.as_deref_mut() {
            None => run.finish(),
            Some(Probe::Trace(trace)) => trace.search(run),
            Some(Probe::Audit(_)) => {
                self.audit::<E, M>(model, run.starts.iter().cloned(), run.control.budget)?;
                run.finish()
            }
        };
        self.stats += searcher.stats();
        match outcome? {
            Outcome::Found(path) => Ok(Some(path)),
            Outcome::Exhausted => Ok(None),
            Outcome::Stopped(stop) => Err(stop.reason().into()),
        }
    }

    /// Runs [`Walk::advance`]. The result never ends with [`WalkEnd::Stopped`].
    ///
    /// # Errors
    ///
    /// If the walk is stopped by the case's budget or by its own.
    #[inline]
    pub fn walk<S, A, M>(
        &mut self,
        walk: &mut Walk<S, A>,
        model: &M,
        start: S,
        steps: u64,
    ) -> Result<Walked<S>, Error>
    where
        S: State + Debug,
        A: Clone + Debug,
        M: Termination<State = S, Action = A>,
    {
        let allowance = self.allowance();
        if let Some(Probe::Audit(_)) = self.probe.as_deref() {
            self.audit::<Walker<S, A>, M>(model, [start.clone()], &walk.budget)?;
        }
        let walked = match self.probe.as_deref_mut() {
            None | Some(Probe::Audit(_)) => walk.advance_within(model, start, steps, allowance, ()),
            Some(Probe::Trace(trace)) => {
                walk.advance_within(model, start, steps, allowance, trace.walk())
            }
        };
        self.stats += walk.stats();
        match walked.end {
            WalkEnd::Stopped(reason) => Err(reason.into()),
            WalkEnd::Arrived | WalkEnd::Terminal | WalkEnd::Stuck => Ok(walked),
        }
    }

    /// What is left of the case's budget, for a search that this type has no method for.
    /// [`record`](Self::record) its counts afterwards.
    pub fn budget(&self) -> Budget {
        let timeout = self.deadline.map(|end| end.saturating_duration_since(Instant::now()));
        Budget { max_states: self.states_left(), timeout, ..Budget::new() }
    }

    /// Adds the counts of a search that ran on [`budget`](Self::budget).
    pub fn record(&mut self, stats: Stats) {
        self.stats += stats;
    }

    /// Shows a warning beside the case's answer.
    pub fn warn(&mut self, warning: Diagnostic) {
        self.warnings.push(warning);
    }

    #[inline]
    pub(super) fn begin_case(&mut self) {
        self.stats = Stats::default();
        self.warnings.clear();
        self.deadline = self.limits.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
    }

    /// Audits a search that is about to run, and cancels it if a faulty model might mislead it.
    #[cold]
    fn audit<E, M>(
        &mut self,
        model: &M,
        starts: impl IntoIterator<Item = M::State>,
        own: &Budget,
    ) -> Result<(), Reason>
    where
        E: Solves<M>,
        M: Successors<State: Debug, Action: Debug>,
    {
        let Limits { max_states, timeout } = self.limits;
        let budget = Budget { max_states, timeout, max_depth: own.max_depth, ..Budget::new() };
        let report = E::checks(model).budget(budget).run(starts);
        if let Some(Probe::Audit(audits)) = self.probe.as_deref_mut() {
            audits.add(&report);
        }
        if report.has_errors() { Err(Reason::Cancelled) } else { Ok(()) }
    }

    #[inline]
    fn allowance(&self) -> Allowance {
        Allowance { states: self.states_left(), deadline: self.deadline, memory: None }
    }

    #[inline]
    fn states_left(&self) -> Option<u64> {
        self.limits.max_states.map(|limit| limit.saturating_sub(self.stats.expanded))
    }
}
