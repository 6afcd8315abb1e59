//! One search in progress.

use std::fmt;

use super::algorithm::{Algorithm, End, PathOf, Solves};
use super::control::Control;
#[cfg(feature = "harness")]
use super::host::Host;
use super::observer::Observer;
use super::outcome::{Outcome, Stop};
use super::searcher::{Phase, Searcher};
use super::stats::Stats;
use crate::audit::Audit;
use crate::limits::Budget;
use crate::model::{Error, Path, Reason, Sense, Successors};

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
pub struct Run<'a, E: Algorithm, M, O = ()> {
    /// The searcher holds the whole position of the search.
    pub(crate) searcher: &'a mut Searcher<E>,
    model: &'a M,
    observer: Option<O>,
    #[cfg(feature = "harness")]
    pub(crate) host: Option<Host<'a, E::State, E::Action>>,
    /// [`real_path`], once the search has begun. [`best`](Self::best) cannot call it directly,
    /// because `best` does not require `Solves`.
    path: fn(&Searcher<E>, &M) -> Option<PathOf<E>>,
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

impl<'a, E: Algorithm, M> Run<'a, E, M> {
    #[inline(always)]
    pub(super) fn new(searcher: &'a mut Searcher<E>, model: &'a M) -> Self {
        Self {
            searcher,
            model,
            observer: None,
            #[cfg(feature = "harness")]
            host: None,
            path: |_, _| None,
        }
    }

    /// Reports what the search does from now on to `observer`. Pass a `&mut` to keep the observer.
    pub fn observe<O: Observer<E::State, E::Action, E::Cost>>(
        self,
        observer: O,
    ) -> Run<'a, E, M, O> {
        self.observe_if(Some(observer))
    }

    pub(crate) fn observe_if<O>(self, observer: Option<O>) -> Run<'a, E, M, O> {
        Run {
            searcher: self.searcher,
            model: self.model,
            observer,
            #[cfg(feature = "harness")]
            host: self.host,
            path: self.path,
        }
    }
}

impl<E: Algorithm, M, O> Run<'_, E, M, O> {
    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.searcher.stats()
    }

    /// The path to the most promising state so far, as in [`Stop::best`]. After a heuristic
    /// search is exhausted, this leads to the reachable state with the lowest estimate.
    pub fn best(&self) -> Option<Path<E::State, E::Action, E::Cost>> {
        match self.searcher.phase {
            Phase::Failed(error) if !matches!(error, Error::Stopped(_)) => None,
            _ => (self.path)(self.searcher, self.model),
        }
    }

    /// A score that no solution can beat, as in [`Stop::bound`].
    pub fn bound(&self) -> Option<E::Cost> {
        self.searcher.ledger.bound.map(|(bound, _)| bound)
    }

    /// Replaces the searcher's limits on states, time and memory, and its cancel flag, from the next
    /// [`resume`](Self::resume) on. A search that ran out of memory can then be resumed too. The
    /// searcher keeps the new limits for its later searches.
    ///
    /// The limits on depth and cost stay as they are, because they decide which paths the search has
    /// already left out.
    pub fn set_budget(&mut self, budget: Budget) {
        let Searcher { ledger, phase, .. } = self.searcher;
        ledger.budget = Budget { max_depth: ledger.budget.max_depth, ..budget };
        ledger.branching.skip_to(ledger.stats.generated);
        if let Phase::Failed(Error::Stopped(Reason::Memory)) = phase {
            *phase = Phase::Paused;
        }
    }

    /// Lets `work` go on with the search. All that a run does goes through here.
    #[inline(always)]
    pub(crate) fn work<T>(
        &mut self,
        work: impl FnOnce(Parts<'_, E, M, O>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Searcher { engine, starts, ledger, .. } = self.searcher;
        let control = Control::new(ledger, self.observer.as_mut());
        let result = work(Parts { engine, model: self.model, starts, control });
        #[cfg(feature = "harness")]
        if let Some(host) = &mut self.host {
            host.update(&self.searcher.ledger, result.as_ref().err().copied());
        }
        result
    }
}

impl<'a, E, M, O> Run<'a, E, M, O>
where
    E: Algorithm,
    M: Successors<State = E::State, Action = E::Action>,
{
    /// Starts over, for a query that uses up the run. `checks` names the promises of the model that
    /// the query relies on.
    pub(crate) fn restart(&mut self, checks: impl Fn(&'a M) -> Audit<'a, M>) -> Result<(), Error> {
        let ledger = &mut self.searcher.ledger;
        if let Some(states) = ledger.allowance.as_mut().and_then(|shared| shared.states.as_mut()) {
            *states = states.saturating_sub(ledger.stats.expanded);
        }
        ledger.clear();
        ledger.renew();
        #[cfg(feature = "harness")]
        if let Some(host) = &mut self.host {
            host.reported = Stats::default();
        }
        self.approve(checks)
    }

    /// Checks the limits before a search begins, and audits the model if the harness asks for that.
    ///
    /// Without the harness `checks` is unused, so a user's crate does not compile the audit.
    #[inline(always)]
    #[cfg_attr(not(feature = "harness"), expect(unused_variables))]
    fn approve(&mut self, checks: impl Fn(&'a M) -> Audit<'a, M>) -> Result<(), Error> {
        self.searcher.ledger.validate()?;
        #[cfg(feature = "harness")]
        if let Some(Host { audit: Some((_, budget)), .. }) = &self.host {
            let report = self.audit(checks, budget.clone());
            if let Some(Host { audit: Some((auditor, _)), .. }) = &mut self.host {
                auditor.review(&report)?;
            }
        }
        Ok(())
    }

    /// Audits the model from the run's starts, within `budget` and the searcher's depth limit.
    #[cfg(feature = "harness")]
    #[cold]
    pub(crate) fn audit(
        &self,
        checks: impl Fn(&'a M) -> Audit<'a, M>,
        mut budget: Budget,
    ) -> crate::audit::Report<M::State, M::Action> {
        budget.max_depth = self.searcher.ledger.budget.max_depth;
        checks(self.model).budget(budget).run(self.searcher.starts.iter().cloned())
    }
}

impl<E, M, O> Run<'_, E, M, O>
where
    E: Solves<M>,
    M: Successors,
    O: Observer<M::State, M::Action, E::Cost>,
{
    /// Searches until the end or until a limit, with fresh budgets of states and time.
    ///
    /// After a stop for states, time or a cancel flag, another call goes on from the same place.
    /// After a stop for memory, raise the limit with [`set_budget`](Self::set_budget) first. Any
    /// other result is final, and another call gives it again.
    ///
    /// # Errors
    ///
    /// If the model gives an invalid cost or index. See [`Error`].
    #[inline(always)]
    pub fn resume(&mut self) -> Result<Outcome<M::State, M::Action, E::Cost>, Error> {
        self.searcher.ledger.renew();
        let end = self.advance(Until::End);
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
        match self.advance(Until::End) {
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
            let end = (!is_over).then(|| self.advance(Until::Improvement))?;
            is_over = end != Ok(End::Improved);
            match end {
                Ok(End::Exhausted) => None,
                Ok(End::Found) if self.searcher.ledger.has_solution => None,
                Ok(End::Found | End::Improved) => self.found().transpose(),
                Err(error) => Some(Err(error)),
            }
        })
    }

    #[inline(always)]
    fn advance(&mut self, until: Until) -> Result<End, Error> {
        self.path = |searcher, model| real_path(&searcher.engine, model, &searcher.starts).ok()?;
        let ready = match self.searcher.phase {
            Phase::Ended(end) => return Ok(end),
            Phase::Failed(error) => return Err(error),
            Phase::Paused => Ok(()),
            Phase::Fresh => self
                .approve(E::checks)
                .and_then(|()| self.searcher.engine.begin(self.model, &self.searcher.starts)),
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
    fn found(&self) -> Result<Option<PathOf<E>>, Error> {
        real_path(&self.searcher.engine, self.model, &self.searcher.starts)
    }

    #[inline(always)]
    fn outcome(
        &self,
        end: Result<End, Error>,
    ) -> Result<Outcome<M::State, M::Action, E::Cost>, Error> {
        match end {
            Ok(End::Found | End::Improved) => {
                Ok(self.found()?.map_or(Outcome::Exhausted, Outcome::Found))
            }
            Ok(End::Exhausted) => Ok(Outcome::Exhausted),
            Err(Error::Stopped(reason)) => Ok(Outcome::Stopped(self.stop(reason))),
            Err(error) => Err(error),
        }
    }

    #[inline]
    fn stop(&self, reason: Reason) -> Stop<M::State, M::Action, E::Cost> {
        let ledger = &self.searcher.ledger;
        let bound_if = |sense| ledger.bound.filter(|bound| bound.1 == sense).map(|bound| bound.0);
        Stop {
            reason,
            best: self.best(),
            lower_bound: bound_if(Sense::Minimize),
            upper_bound: bound_if(Sense::Maximize),
            has_solution: ledger.has_solution,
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
                End::Improved => {
                    control.ledger.has_solution = true;
                    control.tell(|observer| {
                        if let Ok(Some(solution)) = real_path(engine, model, starts) {
                            observer.on_solution(&solution);
                        }
                    });
                }
            }
            if until == Until::Improvement {
                return Ok(End::Improved);
            }
        }
    }
}

impl<E: Algorithm, M, O> fmt::Debug for Run<'_, E, M, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run")
            .field("phase", &self.searcher.phase)
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}

/// The path of `engine`, as the user gets it.
#[inline(always)]
fn real_path<M: Successors, E: Solves<M>>(
    engine: &E,
    model: &M,
    starts: &[M::State],
) -> Result<Option<PathOf<E>>, Error> {
    let Some(path) = engine.path() else { return Ok(None) };
    Ok(Some(engine.real_path(model, starts, path)?))
}

/// Separates a stop, which leaves a partial answer, from a real error.
pub(crate) fn stop_reason<T>(result: Result<T, Error>) -> Result<Option<Reason>, Error> {
    match result {
        Ok(_) => Ok(None),
        Err(Error::Stopped(reason)) => Ok(Some(reason)),
        Err(error) => Err(error),
    }
}
