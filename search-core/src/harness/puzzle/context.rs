//! A puzzle's link to the harness while it solves one case.

use std::fmt::{Debug, Display};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use serde::Serialize;

use super::notes::{Best, Limits, Mode, Notes};
use crate::algorithms::{Walk, WalkCycle, WalkEnd, Walked, Walker};
use crate::engine::{Algorithm, Auditor, Host, Observer, Outcome, Run, Searcher, Solves, Stats};
use crate::harness::explain::Tracer;
use crate::harness::gauge::Gauge;
use crate::harness::parse::Diagnostic;
use crate::harness::set_up::SetUp;
use crate::limits::{Allowance, Budget};
use crate::model::{Error, Path, Reason, State, Successors, Termination};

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
    /// Whether [`start`](Self::start) has given the puzzle a run.
    has_queried: bool,
    /// The limit of the case that cut such a run short.
    cut_by: Option<Reason>,
    /// In [`Mode::Parse`], whether the case has reached a search or a set-up. It is atomic because
    /// [`budget`](Self::budget) takes `&self`.
    is_past_parsing: AtomicBool,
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
    /// turns a solution into the case's answer. A solution's score is its [`cost`](Path::cost), even
    /// if the model maximises.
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

    /// [`Searcher::start`], for any other search or query, such as [`Run::distances`]. The case's
    /// budget limits the run, in addition to the searcher's own. The run is counted, explained and
    /// audited like any other search.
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
        run.searcher.ledger.allowance = self.allowance();
        self.has_queried = true;
        let (mode, audit_budget) = (self.mode, self.audit_budget());
        let Notes { stats, audits, trace, .. } = &mut self.notes;
        run.host = Some(Host {
            total: stats,
            reported: Stats::default(),
            stop: &mut self.cut_by,
            audit: (mode == Mode::Audit).then_some((audits, audit_budget)),
        });
        run.observe_if((mode == Mode::Trace).then(|| {
            trace.begin_query();
            Tracer { trace, is_query: true }
        }))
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
        self.audit_walk(walk, model, &start)?;
        let walked = match self.mode {
            Mode::Trace => {
                walk.advance_within(model, start, steps, allowance, Some(&mut self.notes.trace))
            }
            _ => walk.advance_within(model, start, steps, allowance, None::<()>),
        };
        self.notes.stats += walk.stats();
        match walked.end {
            WalkEnd::Stopped(reason) => Err(reason.into()),
            WalkEnd::Arrived | WalkEnd::Terminal | WalkEnd::Stuck => Ok(walked),
        }
    }

    /// Runs [`Walk::cycle`]: finds the loop that the walk falls into, or `None` if the walk ends.
    ///
    /// # Errors
    ///
    /// If the walk is stopped by the case's budget or by its own.
    pub fn cycle<S, A, M>(
        &mut self,
        walk: &mut Walk<S, A>,
        model: &M,
        start: S,
    ) -> Result<Option<WalkCycle>, Error>
    where
        S: State + Debug,
        A: Clone + Debug,
        M: Termination<State = S, Action = A>,
    {
        let allowance = self.allowance();
        self.audit_walk(walk, model, &start)?;
        // Finding a cycle repeats moves several times, so `explain` does not list them.
        let is_traced = self.mode == Mode::Trace;
        let tracer = is_traced.then_some(Tracer { trace: &mut self.notes.trace, is_query: false });
        let cycle = walk.cycle_within(model, start, allowance, tracer);
        self.notes.stats += walk.stats();
        if is_traced {
            self.notes.trace.end_cycle(&cycle);
        }
        cycle
    }

    /// What is left of the case's budget, for work that does not use a [`Run`]. Afterwards, pass
    /// the work's counts to [`record`](Self::record).
    pub fn budget(&self) -> Budget {
        let Allowance { states, deadline, memory, .. } = self.allowance().unwrap_or_default();
        let timeout = deadline.map(|end| end.saturating_duration_since(Instant::now()));
        Budget { max_states: states, timeout, max_memory: memory, ..Budget::new() }
    }

    /// Adds the counts of a search that ran on [`budget`](Self::budget).
    pub fn record(&mut self, stats: Stats) {
        self.notes.stats += stats;
    }

    /// Runs `work` with the case's clock stopped. Use it for tables that are built once and serve
    /// many cases, so that `--timeout` does not fall on whichever case comes first.
    ///
    /// The command `judge` calls your `solve` only to see whether a case is well formed. So under
    /// `judge`, this method does not run `work`. It leaves `solve` by unwinding, as a panic would. That
    /// poisons any `Mutex` that you hold, so take locks inside `work` and not around this call. A
    /// program built with `panic = "abort"` cannot unwind, and does run `work`.
    pub fn set_up<T>(&mut self, work: impl FnOnce() -> T) -> T {
        if self.mode == Mode::Parse {
            self.is_past_parsing.store(true, Relaxed);
            if cfg!(panic = "unwind") {
                // Unlike `panic!`, this prints nothing.
                std::panic::resume_unwind(Box::new(()));
            }
        }
        self.off_the_clock(work)
    }

    /// Runs `work` with the case's clock stopped, in every mode.
    pub(super) fn off_the_clock<T>(&mut self, work: impl FnOnce() -> T) -> T {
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

    /// Gives `None`. If that becomes the case's answer, `text` is printed in place of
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
        *self.is_past_parsing.get_mut() = false;
        self.deadline = self.limits.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
    }

    pub(super) fn is_past_parsing(&self) -> bool {
        self.is_past_parsing.load(Relaxed)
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
        let allowance = self.allowance();
        let mut run = searcher.start(model, starts);
        run.searcher.ledger.allowance = allowance;
        let outcome = match self.mode {
            Mode::Solve | Mode::Parse => run.resume(),
            Mode::Trace | Mode::Audit => self.inspect(run),
        };
        self.notes.stats += searcher.stats();
        outcome
    }

    /// Runs a search for the command `audit` or `explain`.
    #[cold]
    #[inline(never)]
    fn inspect<E: Solves<M>, M: Successors<State: Debug, Action: Debug>>(
        &mut self,
        mut run: Run<'_, E, M>,
    ) -> Result<Outcome<M::State, M::Action, E::Cost>, Error> {
        if self.mode == Mode::Audit {
            let report = run.audit(E::checks, self.audit_budget());
            return self.notes.audits.review(&report).and_then(|()| run.resume());
        }
        let mut run = run.observe(Tracer { trace: &mut self.notes.trace, is_query: false });
        let (outcome, stats) = (run.resume()?, run.stats());
        self.notes.trace.end_search(&outcome, stats);
        Ok(outcome)
    }

    /// Audits the model of a walk, if the command is `audit`.
    #[inline]
    fn audit_walk<M: Termination<State: Debug, Action: Debug>>(
        &mut self,
        walk: &mut Walk<M::State, M::Action>,
        model: &M,
        start: &M::State,
    ) -> Result<(), Error> {
        if self.mode != Mode::Audit {
            return Ok(());
        }
        let report = walk.start(model, [start.clone()]).audit(Walker::checks, self.audit_budget());
        self.notes.audits.review(&report)
    }

    /// Each audit may take the whole of the case's states and time.
    fn audit_budget(&self) -> Budget {
        let Limits { max_states, timeout, .. } = self.limits;
        Budget { max_states, timeout, ..Budget::new() }
    }

    /// What is left of the case's budget, or `None` if there is nothing to limit or to report.
    #[inline(always)]
    fn allowance(&self) -> Option<Allowance> {
        if self.mode == Mode::Parse {
            self.is_past_parsing.store(true, Relaxed);
            return Some(Allowance { states: Some(0), ..Allowance::default() });
        }
        let (spent, deadline) = (self.notes.stats.expanded, self.deadline);
        let (states, memory, gauge) =
            (self.limits.max_states, self.limits.max_memory, Gauge::of_thread());
        let is_needed = states.is_some() | deadline.is_some() | memory.is_some() | gauge.is_some();
        is_needed.then(|| Allowance {
            states: states.map(|limit| limit.saturating_sub(spent)),
            deadline,
            memory,
            gauge: gauge.map(|gauge| gauge.restart(spent)),
        })
    }
}
