//! A puzzle's link to the harness while it solves one case.

use std::fmt::{Debug, Display};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use serde::Serialize;

use super::gauge::Gauge;
use super::host::{Host, Inspector};
use super::layout::Part;
use super::notes::{Best, FinishedPart, Limits, Mode, Notes, UNSOLVABLE};
use crate::algorithms::{Walk, WalkCycle, WalkEnd, Walked};
use crate::audit::Terms;
use crate::engine::{Algorithm, Observer, Outcome, Run, Searcher, Solves, Stats};
use crate::harness::explain::{Detail, Purpose, Tracer, Views};
use crate::harness::parse::Diagnostic;
use crate::limits::{Allowance, Budget};
use crate::model::{Error, Path, Reason, State, Successors, Termination};

/// Runs a case's searches within its budget, adds up their counts, and collects its warnings.
///
/// The default has no budget, which suits a puzzle's library functions and tests.
#[derive(Debug, Default)]
pub struct Context {
    pub(super) settings: Settings,
    gauge: Option<&'static Gauge>,
    pub(super) listener: Option<Arc<dyn Listener>>,
    /// Whether there is a limit or a gauge. Most runs have neither, and their searches may be tiny.
    is_metered: bool,
    case_number: u64,
    deadline: Option<Instant>,
    /// Whether [`start`](Self::start) has given the puzzle a run.
    has_queried: bool,
    /// The limit of the case that cut such a run short.
    query_cut_by: Option<Reason>,
    /// The same for a search or a walk. Nothing reads it: their stop is always an error, so a puzzle
    /// that goes on after it, for example with a search that needs less memory, means to do so.
    search_cut_by: Option<Reason>,
    pub(crate) notes: Notes,
}

/// What is the same for all the cases of a run.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub limits: Limits,
    pub mode: Mode,
    pub algorithm: &'static str,
    /// The text of a part that has no solution.
    pub unsolvable: &'static str,
    pub one_line_parts: &'static [Part],
}

impl Default for Settings {
    fn default() -> Self {
        let (limits, mode) = Default::default();
        Self { limits, mode, algorithm: "", unsolvable: UNSOLVABLE, one_line_parts: &[] }
    }
}

/// Follows a case while it is being solved, for a process that may not live to see it end.
pub trait Listener: Debug + Send + Sync {
    fn on_part(&self, part: &FinishedPart);

    /// Is called when a set-up begins, with `true`, and when it ends.
    fn on_set_up(&self, is_running: bool);
}

impl Context {
    /// Runs `searcher` from `start`, and gives the path that it found, or `None` if there is none.
    ///
    /// `explain` shows states and actions by their `Debug`, unless the model has a
    /// [look](Successors::look) or the puzzle has a [narrator](crate::harness::Extras::narrator).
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
    /// let mut cx = Context::default();
    ///
    /// let table = cx.start(&mut Bfs::new(), &clock, [0]).distances()?;
    /// let hours = cx.start(&mut Bfs::new(), &clock, [0]).reachable();
    /// assert_eq!((table.get(&3), hours.count()), (Some(3), 12));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn start<'a, 's, 'm, E, M, I>(
        &'a mut self,
        searcher: &'s mut Searcher<E>,
        model: &'m M,
        starts: I,
    ) -> Run<'s, 'm, E, M, impl Observer<E::State, E::Action, E::Cost> + use<'a, 'm, E, M, I>>
    where
        E: Algorithm<State: Debug, Action: Debug>,
        M: Successors<State = E::State, Action = E::Action>,
        I: IntoIterator<Item = E::State>,
    {
        self.has_queried = true;
        self.host(searcher, model, starts, Purpose::Query, Terms::default)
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
        let walked = self
            .host(walk, model, [start], Purpose::Walk, || Terms::new(model))
            .advance_by(steps)?;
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
        // Finding a cycle repeats moves several times, so `explain` does not list them.
        let cycle = self.host(walk, model, [start], Purpose::Search, || Terms::new(model)).cycle();
        if let Mode::Trace(_) = self.settings.mode {
            self.notes.trace.end_cycle(&cycle);
        }
        cycle
    }

    /// What is left of the case's budget, for work that does not use a [`Run`]. Afterwards, pass
    /// the work's counts to [`record`](Self::record).
    pub fn budget(&self) -> Budget {
        let Allowance { states, deadline, memory, folder, .. } =
            self.allowance().unwrap_or_default();
        let timeout = deadline.map(|end| end.saturating_duration_since(Instant::now()));
        let folder = folder.map(Into::into);
        Budget { max_states: states, timeout, max_memory: memory, folder, ..Budget::new() }
    }

    /// Adds the counts of a search that ran on [`budget`](Self::budget).
    pub fn record(&mut self, stats: Stats) {
        self.notes.stats += stats;
    }

    /// Runs `work` with the case's clock stopped. Use it for tables that are built once and serve
    /// many cases, so that `--timeout` does not fall on whichever case comes first.
    pub fn set_up<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        self.listener.iter().for_each(|listener| listener.on_set_up(true));
        let result = work();
        self.listener.iter().for_each(|listener| listener.on_set_up(false));
        let time = started.elapsed();
        self.notes.set_up += time;
        self.deadline = self.deadline.and_then(|deadline| deadline.checked_add(time));
        result
    }

    /// Which of [`ALGORITHMS`](crate::harness::Puzzle::ALGORITHMS) was chosen. It is empty in a
    /// default context.
    pub fn algorithm(&self) -> &'static str {
        self.settings.algorithm
    }

    /// Whether the states that cannot be won are wanted, by `analyze` or for playing on the page of
    /// `explain`. A model that leaves out hopeless moves, to search faster, should keep them then.
    pub fn is_analyzing(&self) -> bool {
        self.notes.trace.may_prune.store(true, Relaxed);
        matches!(
            self.settings.mode,
            Mode::Analyze | Mode::Trace(Detail::Page { views: Views::Play, .. })
        )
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

    pub(super) fn new(settings: Settings) -> Self {
        let Limits { max_states, timeout, max_memory, spill_dir, .. } = settings.limits;
        let is_metered = max_states.is_some()
            || timeout.is_some()
            || max_memory.is_some()
            || spill_dir.is_some();
        Self { settings, is_metered, ..Self::default() }
    }

    pub(super) fn gauge(&self) -> Option<&'static Gauge> {
        self.gauge
    }

    pub(super) fn report_to(&mut self, gauge: &'static Gauge) {
        (self.gauge, self.is_metered) = (Some(gauge), true);
    }

    #[inline(always)]
    pub(super) fn begin_case(&mut self, number: u64) {
        let Settings { limits, mode, .. } = &self.settings;
        self.notes.clear(*mode);
        (self.case_number, self.has_queried, self.query_cut_by) = (number, false, None);
        self.deadline = limits.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
    }

    /// The limit that may have left the puzzle with a partial result. Time can run out unseen,
    /// while the puzzle goes through the result of a query.
    #[inline]
    pub(super) fn stop(&self) -> Option<Reason> {
        let is_late = self.has_queried && self.deadline.is_some_and(|end| end <= Instant::now());
        self.query_cut_by.or(is_late.then_some(Reason::Time))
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
        let terms = || E::checks(model).rules.terms;
        let outcome = self.host(searcher, model, starts, Purpose::Search, terms).resume()?;
        if let Mode::Trace(_) = self.settings.mode {
            // Exploring for the page is no part of the case's time.
            let (mut trace, stats) = (std::mem::take(&mut self.notes.trace), searcher.stats());
            self.set_up(|| {
                Tracer::end(&mut trace, model, terms(), &searcher.starts, &outcome, stats)
            });
            self.notes.trace = trace;
        }
        Ok(outcome)
    }

    /// Starts a run that obeys the case's budget, adds to its counts, and is traced or inspected if
    /// the command asks for that. Every search, query and walk starts here.
    #[inline(always)]
    fn host<'a, 's, 'm, E, M>(
        &'a mut self,
        searcher: &'s mut Searcher<E>,
        model: &'m M,
        starts: impl IntoIterator<Item = E::State>,
        purpose: Purpose,
        terms: impl FnOnce() -> Terms<M>,
    ) -> Run<'s, 'm, E, M, Host<'a, 'm, M, E::Cost>>
    where
        E: Algorithm<State: Debug, Action: Debug>,
        M: Successors<State = E::State, Action = E::Action>,
    {
        let run = searcher.start(model, starts);
        let allowance = self.allowance();
        if allowance.is_some() {
            run.searcher.ledger.allowance = allowance;
        }
        let Settings { mode, limits: Limits { max_states, timeout, .. }, .. } = self.settings;
        let Notes { stats, auditor, analyst, trace, parts, .. } = &mut self.notes;
        let tracer = matches!(mode, Mode::Trace(_)).then(|| {
            trace.parts = parts.len();
            Tracer::begin(trace, purpose, model, terms(), &run.searcher.starts)
        });
        let host = Host {
            total: stats,
            reported: Stats::default(),
            stop: match purpose {
                Purpose::Query => &mut self.query_cut_by,
                Purpose::Search | Purpose::Walk => &mut self.search_cut_by,
            },
            inspector: match mode {
                Mode::Audit => {
                    // Each audit may take the whole of the case's states and time.
                    auditor.budget = Budget { max_states, timeout, ..Budget::new() };
                    Some(Inspector::Auditor(auditor))
                }
                Mode::Analyze => {
                    analyst.allowance = allowance;
                    Some(Inspector::Analyst(analyst))
                }
                _ => None,
            },
            tracer,
        };
        run.observe_if(host.tracer.is_some(), host)
    }

    /// What is left of the case's budget, or `None` if there is nothing to limit or to report.
    #[inline(always)]
    fn allowance(&self) -> Option<Allowance> {
        let (spent, deadline, gauge) = (self.notes.stats.expanded, self.deadline, self.gauge);
        let Limits { max_states: states, max_memory: memory, spill_dir, .. } = self.settings.limits;
        self.is_metered.then(|| Allowance {
            states: states.map(|limit| limit.saturating_sub(spent)),
            deadline,
            memory,
            folder: spill_dir.map(|folder| folder.0),
            gauge: gauge.map(|gauge| gauge.restart(spent)),
        })
    }
}
