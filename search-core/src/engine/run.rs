//! One search in progress.
//!
//! [`Run::resume`] drives any algorithm: it calls [`Solves::begin`] once, [`Solves::advance`] until the
//! search ends or meets a limit, and then [`Solves::path`]. A query, such as `distances`, does its
//! own work instead: see `query.rs`.
//!
//! Here and in the store, large functions are inlined only in release builds. A debug build would
//! compile a copy of them for every call.

use std::fmt;
use std::sync::Arc;

use super::algorithm::{Algorithm, End, ObserverOf, PathOf, Solves};
use super::control::Control;
use super::expansion::Symmetry;
use super::observer::{Observer, Subject};
use super::outcome::{Outcome, Stop};
use super::replay::Replay;
use super::searcher::{Phase, Searcher};
use super::stats::Stats;
use super::trail::Trail;
use crate::audit::Audit;
use crate::limits::Budget;
use crate::model::{Error, Path, Reason, Successors};

/// A search that [`Searcher::start`] has set up.
///
/// You can run it in slices. If the model passes its [audit](Searcher::audit), the slicing changes
/// neither the path nor the counts. The methods that take the run by value, such as
/// [`distances`](Self::distances), begin again from the start states.
///
/// ```
/// use search_core::{Bfs, Outcome, from_fn};
///
/// let count = from_fn(|&n: &u32| [((), n + 1)]).with_goal(|&n| n == 250);
/// let mut bfs = Bfs::new().max_states(100);
/// let mut run = bfs.start(&count, [0]);
///
/// assert!(matches!(run.resume()?, Outcome::Stopped(_)));
/// assert!(matches!(run.resume()?, Outcome::Stopped(_)));
/// assert_eq!(run.resume()?.found().unwrap().len(), 250);
/// # Ok::<(), search_core::Error>(())
/// ```
#[must_use = "a run does nothing until it is resumed"]
pub struct Run<'s, 'm, E: Algorithm, M, O = ()> {
    /// The searcher holds the whole position of the search.
    pub(crate) searcher: &'s mut Searcher<E>,
    pub(crate) model: &'m M,
    pub(super) observer: O,
    /// Whether the observer wants the events. If not, the search may use several threads.
    pub(super) is_observed: bool,
}

impl<E: Algorithm> Searcher<E> {
    /// Searches `model` for a path from `start` to a goal.
    ///
    /// # Errors
    ///
    /// If the model gives an invalid cost or index. See [`Error`].
    #[inline]
    pub fn run<M: Successors>(
        &mut self,
        model: &M,
        start: M::State,
    ) -> Result<Outcome<M::State, M::Action, E::Cost>, Error>
    where
        E: Solves<M>,
    {
        self.start(model, [start]).resume()
    }

    /// Sets up a search from one or more states. Use the [`Run`] to observe the search, to take it in
    /// steps, or to ask for something other than one path.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn start<'s, 'm, M>(
        &'s mut self,
        model: &'m M,
        starts: impl IntoIterator<Item = M::State>,
    ) -> Run<'s, 'm, E, M>
    where
        M: Successors<State = E::State, Action = E::Action>,
    {
        if self.loan.is_some() {
            self.take_back_tables();
            self.loan = None;
        }
        self.ledger.clear();
        self.ledger.allowance = None;
        self.phase = Phase::Fresh;
        if self.starts.capacity() == 0 {
            // This is quicker than growing an empty vector, which counts in a tiny search.
            self.starts = Vec::with_capacity(1);
        }
        self.starts.clear();
        self.starts.extend(starts);
        Run { searcher: self, model, observer: (), is_observed: false }
    }
}

/// The parts of a run, for a search or a query to work with.
pub struct Parts<'a, E: Algorithm, M, O> {
    pub engine: &'a mut E,
    pub model: &'a M,
    pub starts: &'a [E::State],
    pub control: Control<'a, E::Cost, O>,
}

/// How far one call takes a search.
#[derive(Clone, Copy, PartialEq)]
enum Until {
    Improvement,
    End,
}

impl<'s, 'm, E: Algorithm, M> Run<'s, 'm, E, M> {
    /// Reports what the search does from now on to `observer`. Pass a `&mut` to keep the observer.
    pub fn observe<O: Observer<E::State, E::Action, E::Cost>>(
        self,
        observer: O,
    ) -> Run<'s, 'm, E, M, O> {
        self.observe_if(true, observer)
    }

    #[inline(always)]
    pub(crate) fn observe_if<O>(self, is_observed: bool, observer: O) -> Run<'s, 'm, E, M, O> {
        Run { searcher: self.searcher, model: self.model, observer, is_observed }
    }
}

impl<E: Algorithm, M, O> Run<'_, '_, E, M, O> {
    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.searcher.ledger.stats
    }

    /// A score that no solution can beat, as in [`Stop::bound`].
    pub fn bound(&self) -> Option<E::Cost> {
        self.searcher.ledger.bound.map(|(bound, _)| bound)
    }

    /// [`Searcher::set_budget`], from the next [`resume`](Self::resume) on. A search that ran out of
    /// memory can then be resumed too. The searcher keeps the new limits for its later searches.
    ///
    /// A new limit on depth changes which paths the search leaves out, so the search then starts again.
    pub fn set_budget(&mut self, budget: Budget) {
        let searcher = &mut *self.searcher;
        let old_depth = searcher.ledger.budget.max_depth;
        searcher.set_budget(budget);
        if searcher.ledger.budget.max_depth != old_depth {
            let work = searcher.ledger.stats;
            searcher.ledger.clear();
            (searcher.ledger.stats, searcher.phase) = (work, Phase::Fresh);
        } else if let Phase::Failed(Error::Stopped(Reason::Memory)) = searcher.phase {
            searcher.phase = Phase::Paused;
        }
    }
}

impl<'m, E, M, O> Run<'_, 'm, E, M, O>
where
    E: Algorithm,
    M: Successors<State = E::State, Action = E::Action>,
    O: ObserverOf<E>,
{
    /// Checks the limits and the starts before a search or a query begins. `checks` names the promises
    /// of the model that it relies on.
    #[inline(always)]
    pub(super) fn validate(
        &mut self,
        checks: impl FnOnce(&'m M) -> Audit<'m, M>,
        seeks_path: bool,
    ) -> Result<(), Error> {
        let (model, Searcher { ledger, starts, .. }) = (self.model, &*self.searcher);
        ledger.validate()?;
        if !starts.iter().all(|start| model.is_valid(start)) {
            return Err(Error::InvalidStart);
        }
        self.observer.on_begin(Subject { starts, ledger, seeks_path }, || checks(model))
    }

    /// Calls `work` with the run's parts.
    #[inline(always)]
    pub(crate) fn work<T>(
        &mut self,
        work: impl FnOnce(Parts<'_, E, M, O>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Searcher { engine, starts, ledger, .. } = self.searcher;
        let control = Control::new(ledger, self.is_observed.then_some(&mut self.observer));
        let result = work(Parts { engine, model: self.model, starts, control });
        self.observer.on_pause(&self.searcher.ledger, result.as_ref().err().copied());
        result
    }
}

impl<E, M, O> Run<'_, '_, E, M, O>
where
    E: Solves<M>,
    M: Successors,
    O: Observer<M::State, M::Action, E::Cost>,
{
    /// The path to the most promising state so far, as in [`Stop::best`]. After a heuristic
    /// search is exhausted, this leads to the reachable state with the lowest estimate.
    pub fn best(&self) -> Option<Path<E::State, E::Action, E::Cost>> {
        self.searcher.best(self.model)
    }

    /// Searches until the end or until a limit, with fresh budgets of states and time.
    ///
    /// After a stop for states, time or a cancel flag, another call goes on from the same place.
    /// After a stop for memory, raise the limit with [`set_budget`](Self::set_budget) first. Any
    /// other result is final, and another call gives it again.
    ///
    /// # Errors
    ///
    /// If the model gives an invalid cost or index. See [`Error`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn resume(&mut self) -> Result<Outcome<M::State, M::Action, E::Cost>, Error> {
        self.searcher.ledger.renew();
        let end = self.drive(Until::End);
        self.outcome(end)
    }

    /// Expands one state. Gives `None` if the search can go on, and otherwise its outcome.
    ///
    /// Each call has fresh budgets of states and time, so a loop of steps needs a limit of its own.
    ///
    /// # Errors
    ///
    /// As [`resume`](Self::resume).
    pub fn step(&mut self) -> Result<Option<Outcome<M::State, M::Action, E::Cost>>, Error> {
        let before = self.stats().expanded;
        self.searcher.ledger.renew();
        self.searcher.ledger.meter.limit_states(before + 1);
        match self.drive(Until::End) {
            Err(Error::Stopped(Reason::States)) if self.stats().expanded > before => Ok(None),
            end => self.outcome(end).map(Some),
        }
    }

    /// Searches as [`resume`](Self::resume) does, and gives each solution that is better than all
    /// before it. A search that is not anytime gives at most one solution.
    ///
    /// If a limit cuts the list short, it ends with [`Error::Stopped`], and [`bound`](Self::bound)
    /// tells how much better a solution might be. Otherwise the last solution is the search's answer.
    #[doc(alias("anytime", "incumbents"))]
    pub fn improvements(&mut self) -> impl Iterator<Item = Result<PathOf<E>, Error>> {
        self.searcher.ledger.renew();
        let mut is_over = false;
        std::iter::from_fn(move || {
            let end = (!is_over).then(|| self.drive(Until::Improvement))?;
            is_over = end != Ok(End::Improved);
            match end {
                Ok(End::Exhausted) => None,
                Ok(End::Found) if self.searcher.ledger.has_solution => None,
                Ok(End::Found | End::Improved) => self.solution().transpose(),
                Err(error) => Some(Err(error)),
            }
        })
    }

    /// Begins the search if it is fresh, and lets the algorithm advance.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn drive(&mut self, until: Until) -> Result<End, Error> {
        let ready = match self.searcher.phase {
            Phase::Ended(end) => return Ok(end),
            Phase::Failed(error) => return Err(error),
            Phase::Paused => Ok(()),
            Phase::Fresh => self.begin(),
        };
        let end = ready.and_then(|()| {
            self.work(
                #[inline(always)]
                |parts| parts.search(until),
            )
        });
        self.searcher.phase = Phase::after(end);
        end
    }

    #[inline(always)]
    fn begin(&mut self) -> Result<(), Error> {
        self.validate(E::checks, true)?;
        let Searcher { engine, ledger, starts, trails, .. } = self.searcher;
        trails.iter_mut().for_each(|trail| trail.path = None);
        ledger.symmetry = if E::USES_FORMS { Symmetry::Used } else { Symmetry::Ignored };
        match self.model.canonical_form().filter(|_| E::USES_FORMS) {
            Some(form) => engine.begin(self.model, &Vec::from_iter(starts.iter().map(form))),
            None => engine.begin(self.model, starts),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn outcome(
        &mut self,
        end: Result<End, Error>,
    ) -> Result<Outcome<M::State, M::Action, E::Cost>, Error> {
        match end.and_then(|end| if end == End::Exhausted { Ok(None) } else { self.solution() }) {
            Ok(Some(path)) => Ok(Outcome::Found(path)),
            Ok(None) => Ok(Outcome::Exhausted),
            Err(Error::Stopped(reason)) => Ok(Outcome::Stopped(self.stop(reason))),
            Err(error) => Err(error),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn solution(&mut self) -> Result<Option<PathOf<E>>, Error> {
        let Searcher { engine, ledger, starts, trails: [trail, _], .. } = self.searcher;
        // An earlier stop may have left a path here, which a solution must not be built on.
        trail.path = None;
        engine.path(&mut Replay::new(self.model, starts, trail).for_search(ledger).expecting_goal())
    }

    #[inline(never)]
    fn stop(&mut self, reason: Reason) -> Stop<M::State, M::Action, E::Cost> {
        let Searcher { engine, ledger, starts, trails, .. } = self.searcher;
        // If the user still holds the path of one trail, use the other.
        if trails[0].path.as_ref().is_some_and(|path| Arc::strong_count(path) > 1) {
            trails.swap(0, 1);
        }
        let path = engine
            .path(&mut Replay::new(self.model, starts, &mut trails[0]).after_stop(reason, ledger));
        let best = path.ok().flatten().map(Arc::new);
        trails[0].share(best.as_ref());
        Stop { reason, best, bound: ledger.bound, has_solution: ledger.has_solution }
    }
}

impl<E: Algorithm> Searcher<E> {
    /// See [`Run::best`].
    pub(super) fn best<M: Successors>(&self, model: &M) -> Option<PathOf<E>>
    where
        E: Solves<M>,
    {
        if let Phase::Paused | Phase::Ended(_) | Phase::Failed(Error::Stopped(_)) = self.phase {
            let trail = &mut Trail::default();
            self.engine
                .path(&mut Replay::new(model, &self.starts, trail).for_search(&self.ledger))
                .ok()?
        } else {
            None
        }
    }
}

impl<E: Solves<M>, M: Successors, O: Observer<M::State, M::Action, E::Cost>> Parts<'_, E, M, O> {
    #[inline(always)]
    fn search(self, until: Until) -> Result<End, Error> {
        let Self { engine, model, starts, mut control } = self;
        loop {
            match engine.advance(model, &mut control)? {
                End::Found => return Ok(End::Found),
                End::Exhausted => {
                    control.ledger.check_cutoff()?;
                    return Ok(End::Exhausted);
                }
                End::Improved => control.ledger.has_solution = true,
            }
            if control.is_observed() {
                let trail = &mut Trail::default();
                let replay = &mut Replay::new(model, starts, trail).for_search(control.ledger);
                if let Some(solution) = engine.path(replay)? {
                    control.tell(|observer| observer.on_solution(&solution));
                }
            }
            if until == Until::Improvement {
                return Ok(End::Improved);
            }
        }
    }
}

impl<E: Algorithm, M, O> fmt::Debug for Run<'_, '_, E, M, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run")
            .field("phase", &self.searcher.phase)
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}
