//! A puzzle's link to the harness while it solves one case.

use std::fmt::Debug;
use std::time::{Duration, Instant};

use crate::algorithms::Walker;
use crate::algorithms::{Walk, WalkEnd, Walked};
use crate::engine::{Outcome, Searcher, Solves, Stats};
use crate::harness::explain::{Audits, Trace};
use crate::harness::parse::Diagnostic;
use crate::limits::{Allowance, Budget};
use crate::model::{Error, Path, State, Successors, Termination};

/// Runs a case's searches within its budget, adds up their counts, and collects its warnings.
///
/// The default has no budget, which suits a puzzle's library functions and tests.
#[derive(Debug, Default)]
pub struct Context {
    limits: Limits,
    mode: Mode,
    deadline: Option<Instant>,
    pub(crate) notes: Notes,
}

/// The budget of each case.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub max_states: Option<u64>,
    pub timeout: Option<Duration>,
}

/// What is done with each search, besides running it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Solve,
    Trace,
    Audit,
}

/// All that a command learns of a case, besides its answer.
#[derive(Debug, Default)]
pub struct Notes {
    pub stats: Stats,
    pub warnings: Vec<Diagnostic>,
    /// Empty except in [`Mode::Trace`].
    pub trace: Trace,
    /// Empty except in [`Mode::Audit`].
    pub audits: Audits,
}

impl Context {
    /// Runs `searcher` from `start`, and gives the path that it found, or `None` if there is none.
    ///
    /// `explain` shows states and actions by their `Debug`, unless the puzzle has a
    /// [narrator](crate::harness::Extras::narrator).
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
        let outcome = match self.mode {
            Mode::Solve => run.finish(),
            Mode::Trace => self.notes.trace.search(run),
            Mode::Audit => {
                self.audit::<E, M>(model, run.starts.iter().cloned(), run.control.budget)?;
                run.finish()
            }
        };
        self.notes.stats += searcher.stats();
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
        if self.mode == Mode::Audit {
            self.audit::<Walker<S, A>, M>(model, [start.clone()], &walk.budget)?;
        }
        let walked = match self.mode {
            Mode::Solve | Mode::Audit => walk.advance_within(model, start, steps, allowance, ()),
            Mode::Trace => {
                walk.advance_within(model, start, steps, allowance, self.notes.trace.walk())
            }
        };
        self.notes.stats += walk.stats();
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
        self.notes.stats += stats;
    }

    /// Shows a warning beside the case's answer.
    pub fn warn(&mut self, warning: Diagnostic) {
        self.notes.warnings.push(warning);
    }

    pub(crate) fn new(limits: Limits, mode: Mode) -> Self {
        Self { limits, mode, ..Self::default() }
    }

    /// A context with the same settings.
    pub(crate) fn fresh(&self) -> Self {
        Self::new(self.limits, self.mode)
    }

    #[inline]
    pub(crate) fn begin_case(&mut self) {
        if self.mode != Mode::Solve {
            self.notes = Notes::default();
        }
        self.notes.stats = Stats::default();
        self.notes.warnings.clear();
        self.deadline = self.limits.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
    }

    /// Audits a search that is about to run, and refuses it if a faulty model might mislead it.
    #[cold]
    fn audit<E, M>(
        &mut self,
        model: &M,
        starts: impl IntoIterator<Item = M::State>,
        own: &Budget,
    ) -> Result<(), Error>
    where
        E: Solves<M>,
        M: Successors<State: Debug, Action: Debug>,
    {
        let Limits { max_states, timeout } = self.limits;
        let budget = Budget { max_states, timeout, max_depth: own.max_depth, ..Budget::new() };
        let report = E::checks(model).budget(budget).run(starts);
        self.notes.audits.add(&report);
        if report.has_errors() { Err(Error::FailedAudit) } else { Ok(()) }
    }

    #[inline]
    fn allowance(&self) -> Allowance {
        Allowance { states: self.states_left(), deadline: self.deadline, memory: None }
    }

    #[inline]
    fn states_left(&self) -> Option<u64> {
        self.limits.max_states.map(|limit| limit.saturating_sub(self.notes.stats.expanded))
    }
}
