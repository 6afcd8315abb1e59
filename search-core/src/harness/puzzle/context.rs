//! A puzzle's link to the harness while it solves one case.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::time::Instant;

use serde::Serialize;

use super::notes::{Best, Limits, Mode, Notes};
use crate::algorithms::{Walk, WalkEnd, Walked, Walker};
use crate::audit::Report;
use crate::engine::{Algorithm, Observer, Outcome, Run, Searcher, Solves, Stats};
use crate::harness::gauge::Gauge;
use crate::harness::parse::Diagnostic;
use crate::harness::set_up::SetUp;
use crate::limits::{Allowance, Budget};
use crate::model::{Cost, Error, Path, Reason, State, Successors, Termination};

/// Runs a case's searches within its budget, adds up their counts, and collects its warnings.
///
/// The default has no budget, which suits a puzzle's library functions and tests.
#[derive(Debug, Default)]
pub struct Context {
    limits: Limits,
    mode: Mode,
    algorithm: &'static str,
    case_number: u64,
    deadline: Option<Instant>,
    /// Whether [`start`](Self::start) gave out a run, and the limit of the case that cut one short.
    has_queried: bool,
    cut_by: Option<Reason>,
    pub(crate) notes: Notes,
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
        if self.mode == Mode::Solve
            && matches!(
                self.limits,
                Limits { max_states: None, timeout: None, max_memory: None, .. }
            )
            && let Some(path) = searcher.shortcut(model, &start)
        {
            self.notes.stats += searcher.stats();
            return Ok(Some(path));
        }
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
        match self.outcome(searcher, model, starts)? {
            Outcome::Found(path) => Ok(Some(path)),
            Outcome::Exhausted => Ok(None),
            Outcome::Stopped(stop) => Err(stop.reason().into()),
        }
    }

    /// [`search`](Self::search), for a searcher that finds better and better solutions. `answer`
    /// turns one into the case's answer. Its score is its [`cost`](Path::cost), also if the model
    /// maximises.
    ///
    /// # Errors
    ///
    /// As [`search`](Self::search). A stopped case still shows its best answer, the bound and the gap.
    #[doc(alias = "anytime")]
    pub fn optimize<E, M, T: Display + Serialize>(
        &mut self,
        searcher: &mut Searcher<E>,
        model: &M,
        start: M::State,
        answer: impl FnOnce(&Path<M::State, M::Action, E::Cost>) -> T,
    ) -> Result<Option<T>, Error>
    where
        E: Solves<M>,
        M: Successors<State: Debug, Action: Debug>,
    {
        match self.outcome(searcher, model, [start])? {
            Outcome::Found(path) => Ok(Some(answer(&path))),
            Outcome::Exhausted => Ok(None),
            Outcome::Stopped(stop) => {
                let best = |path| Best::new(&answer(path), path.cost(), stop.bound(), stop.gap());
                self.notes.best = stop.solution().map(best);
                Err(stop.reason().into())
            }
        }
    }

    /// [`Searcher::start`], for any other search or query, such as [`Run::distances`]. The run is
    /// held to the case's budget as well as to its own, and is counted, explained and audited.
    ///
    /// If the case's budget cuts it short, the case is `stopped`, whatever the puzzle answers.
    ///
    /// ```
    /// use search_core::harness::Context;
    /// use search_core::{Bfs, from_fn};
    ///
    /// let clock = from_fn(|&hour: &u8| [((), (hour + 5) % 12)]);
    /// let (mut cx, mut bfs) = (Context::default(), Bfs::new());
    ///
    /// assert_eq!(cx.start(&mut bfs, &clock, [0]).distances()?.get(&3), Some(3));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn start<'a, E, M, I>(
        &'a mut self,
        searcher: &'a mut Searcher<E>,
        model: &'a M,
        starts: I,
    ) -> Run<'a, E, M, impl Observer<E::State, E::Action, E::Cost> + use<'a, E, M, I>>
    where
        E: Algorithm<State: Debug, Action: Debug>,
        M: Successors<State = E::State, Action = E::Action>,
        I: IntoIterator<Item = E::State>,
    {
        let mut run = searcher.start(model, starts);
        run.control.allowance = self.allowance();
        self.has_queried = true;
        run.observe(Watcher { cx: self, is_query: true })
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
            let max_depth = walk.budget.max_depth;
            self.audit(&|budget| {
                Walker::<S, A>::checks(model)
                    .budget(Budget { max_depth, ..budget })
                    .run([start.clone()])
            })?;
        }
        let walked = match self.mode {
            Mode::Solve | Mode::Audit => walk.advance_within(model, start, steps, allowance, ()),
            Mode::Trace => {
                walk.advance_within(model, start, steps, allowance, &mut self.notes.trace)
            }
        };
        self.notes.stats += walk.stats();
        match walked.end {
            WalkEnd::Stopped(reason) => Err(reason.into()),
            WalkEnd::Arrived | WalkEnd::Terminal | WalkEnd::Stuck => Ok(walked),
        }
    }

    /// What is left of the case's budget, for work that is no [`Run`]. [`record`](Self::record)
    /// its counts afterwards.
    pub fn budget(&self) -> Budget {
        let Allowance { states, deadline, memory, .. } = self.allowance();
        let timeout = deadline.map(|end| end.saturating_duration_since(Instant::now()));
        Budget { max_states: states, timeout, max_memory: memory, ..Budget::new() }
    }

    /// Adds the counts of a search that ran on [`budget`](Self::budget).
    pub fn record(&mut self, stats: Stats) {
        self.notes.stats += stats;
    }

    /// Runs `work` with the case's clock stopped. Use it for tables that are built once and serve
    /// many cases, so that `--timeout` does not fall on whichever case comes first.
    pub fn set_up<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let _running = SetUp::begin();
        let result = work();
        let time = started.elapsed();
        self.notes.set_up += time;
        self.deadline = self.deadline.and_then(|deadline| deadline.checked_add(time));
        result
    }

    /// Which of [`ALGORITHMS`](crate::harness::Puzzle::ALGORITHMS) was chosen. It is empty in a
    /// default context.
    pub fn algorithm(&self) -> &'static str {
        self.algorithm
    }

    /// The case's number in its file, from 1. It is 0 in a default context.
    pub fn case_number(&self) -> u64 {
        self.case_number
    }

    /// Gives `None`, and has `text` printed for it in place of
    /// [`UNSOLVABLE`](crate::harness::Puzzle::UNSOLVABLE).
    pub fn unsolvable<T>(&mut self, text: impl Into<String>) -> Option<T> {
        self.notes.unsolvable = Some(text.into());
        None
    }

    /// Shows a warning beside the case's answer.
    pub fn warn(&mut self, warning: Diagnostic) {
        self.notes.warnings.push(warning);
    }

    pub(super) fn new(limits: Limits, mode: Mode, algorithm: &'static str) -> Self {
        Self { limits, mode, algorithm, ..Self::default() }
    }

    /// A context with the same settings.
    pub(super) fn fresh(&self) -> Self {
        Self::new(self.limits, self.mode, self.algorithm)
    }

    #[inline(always)]
    pub(super) fn begin_case(&mut self, number: u64) {
        self.notes.clear(self.mode);
        (self.case_number, self.has_queried, self.cut_by) = (number, false, None);
        self.deadline = self.limits.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
    }

    /// The limit that may have left the puzzle with a partial result. Time can run out unseen,
    /// while the puzzle goes through the result of a query.
    #[inline]
    pub(super) fn stop(&self) -> Option<Reason> {
        let is_late = self.has_queried && self.deadline.is_some_and(|end| end <= Instant::now());
        self.cut_by.or(is_late.then_some(Reason::Time))
    }

    #[inline(always)]
    fn outcome<E, M>(
        &mut self,
        searcher: &mut Searcher<E>,
        model: &M,
        starts: impl IntoIterator<Item = M::State>,
    ) -> Result<Outcome<M::State, M::Action, E::Cost>, Error>
    where
        E: Solves<M>,
        M: Successors<State: Debug, Action: Debug>,
    {
        if self.mode != Mode::Solve {
            return self.watched_outcome(searcher, model, starts);
        }
        let mut run = searcher.start(model, starts);
        run.control.allowance = self.allowance();
        let outcome = run.resume();
        self.notes.stats += run.stats();
        outcome
    }

    #[cold]
    #[inline(never)]
    fn watched_outcome<E, M>(
        &mut self,
        searcher: &mut Searcher<E>,
        model: &M,
        starts: impl IntoIterator<Item = M::State>,
    ) -> Result<Outcome<M::State, M::Action, E::Cost>, Error>
    where
        E: Solves<M>,
        M: Successors<State: Debug, Action: Debug>,
    {
        let mut run = searcher.start(model, starts);
        run.control.allowance = self.allowance();
        let outcome = run.observe(Watcher { cx: self, is_query: false }).resume()?;
        if self.mode == Mode::Trace {
            self.notes.trace.end_search(&outcome, searcher.stats());
        }
        Ok(outcome)
    }

    /// Audits a search that is about to run, and refuses it if a faulty model might mislead it.
    #[cold]
    fn audit<S: Debug, A: Debug>(
        &mut self,
        audit: &dyn Fn(Budget) -> Report<S, A>,
    ) -> Result<(), Error> {
        let Limits { max_states, timeout, .. } = self.limits;
        let report = audit(Budget { max_states, timeout, ..Budget::new() });
        self.notes.audits.add(&report);
        if report.has_errors() { Err(Error::FailedAudit) } else { Ok(()) }
    }

    #[inline]
    fn allowance(&self) -> Allowance {
        let states =
            self.limits.max_states.map(|limit| limit.saturating_sub(self.notes.stats.expanded));
        let gauge = Gauge::of_thread().map(|gauge| gauge.restart(self.notes.stats.expanded));
        Allowance { states, deadline: self.deadline, memory: self.limits.max_memory, gauge }
    }
}

/// Counts, traces and audits a run for its context.
struct Watcher<'a> {
    cx: &'a mut Context,
    /// The context does not see how such a run ends.
    is_query: bool,
}

impl<S: Hash + Debug, A: Debug, C: Cost> Observer<S, A, C> for Watcher<'_> {
    fn watches(&self) -> bool {
        self.cx.mode == Mode::Trace
    }

    fn on_begin(&mut self, audit: &dyn Fn(Budget) -> Report<S, A>) -> Result<(), Error> {
        match self.cx.mode {
            Mode::Audit => return self.cx.audit(audit),
            Mode::Trace if self.is_query => self.cx.notes.trace.begin_query(),
            Mode::Trace | Mode::Solve => {}
        }
        Ok(())
    }

    fn on_return(&mut self, work: Stats, stop: Option<Reason>) {
        self.cx.notes.stats += work;
        if self.is_query {
            self.cx.notes.trace.add_to_query(work);
            // The searcher's own limits are the puzzle's business.
            let Allowance { states, memory, .. } = self.cx.allowance();
            let is_spent = match stop {
                Some(Reason::States) => states == Some(0),
                Some(Reason::Memory) => memory.is_some(),
                _ => false,
            };
            self.cx.cut_by = self.cx.cut_by.or(stop.filter(|_| is_spent));
        }
    }

    #[inline]
    fn on_expand(&mut self, state: &S, _: C) {
        if self.cx.mode == Mode::Trace {
            self.cx.notes.trace.expand(state);
        }
    }

    #[inline]
    fn on_generate(&mut self, from: &S, action: &A, to: &S) {
        if self.cx.mode == Mode::Trace {
            self.cx.notes.trace.generate(from, action, to);
        }
    }

    fn on_solution(&mut self, solution: &Path<S, A, C>) {
        if self.cx.mode == Mode::Trace {
            self.cx.notes.trace.improve(solution.cost());
        }
    }
}
