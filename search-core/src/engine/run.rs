//! One search in progress.

use std::fmt;

use super::algorithm::{Algorithm, End, PathOf, Solves};
use super::control::Control;
use super::observer::Observer;
use super::outcome::{Outcome, Stop};
use super::stats::Stats;
use crate::audit::Audit;
use crate::limits::Budget;
use crate::model::{Error, Path, Reason, Successors};

/// A search that [`Searcher::start`](crate::Searcher::start) has set up.
///
/// However it is sliced, a search of a model that passes its [audit](crate::Searcher::audit) ends
/// with the same path and the same counts. The methods that take a run by value, such as
/// [`distances`](Self::distances), begin again from the starts.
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
    pub(crate) engine: &'a mut E,
    pub(crate) model: &'a M,
    pub(crate) starts: &'a [E::State],
    pub(crate) control: Control<'a, E::Cost, O>,
    /// The searcher's copy of the counts.
    published: &'a mut Stats,
    phase: Phase,
    /// [`Solves::path`], once the search has begun.
    path: fn(&E) -> Option<PathOf<E>>,
}

#[derive(Clone, Copy, Debug)]
enum Phase {
    Fresh,
    Paused,
    Ended(End),
    /// An error, or a limit that resuming does not lift.
    Failed(Error),
}

#[derive(Clone, Copy, PartialEq)]
enum Until {
    Improvement,
    End,
}

impl<'a, E: Algorithm, M> Run<'a, E, M> {
    #[inline]
    pub(crate) fn new(
        engine: &'a mut E,
        model: &'a M,
        starts: &'a [E::State],
        control: Control<'a, E::Cost, ()>,
        published: &'a mut Stats,
    ) -> Self {
        Self { engine, model, starts, control, published, phase: Phase::Fresh, path: |_| None }
    }

    /// Reports what the search does from now on to `observer`. Pass a `&mut` to keep it.
    pub fn observe<O: Observer<E::State, E::Action, E::Cost>>(
        self,
        observer: O,
    ) -> Run<'a, E, M, O> {
        let Self { engine, model, starts, control, published, phase, path } = self;
        Run {
            engine,
            model,
            starts,
            control: control.observed_by(observer),
            published,
            phase,
            path,
        }
    }
}

impl<E: Algorithm, M, O> Run<'_, E, M, O> {
    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.control.stats
    }

    /// The path to the most promising state so far, as in [`Stop::best`]. After a heuristic
    /// search is exhausted, that is the reachable state that is closest to a goal.
    pub fn best(&self) -> Option<Path<E::State, E::Action, E::Cost>> {
        match self.phase {
            Phase::Failed(error) if !matches!(error, Error::Stopped(_)) => None,
            _ => (self.path)(self.engine),
        }
    }

    /// A score that no solution can beat, as in [`Stop::bound`].
    pub fn bound(&self) -> Option<E::Cost> {
        self.control.lower_bound.or(self.control.upper_bound)
    }
}

impl<'a, E, M, O> Run<'a, E, M, O>
where
    E: Algorithm,
    M: Successors<State = E::State, Action = E::Action>,
    O: Observer<E::State, E::Action, E::Cost>,
{
    /// Starts over, for a query that uses up the run and relies on `checks`.
    pub(crate) fn restart(&mut self, checks: impl Fn(&'a M) -> Audit<'a, M>) -> Result<(), Error> {
        let Self { control, published, .. } = self;
        let spent = std::mem::take(&mut control.stats).expanded;
        control.allowance.states = control.allowance.states.map(|left| left.saturating_sub(spent));
        (**published, control.cutoff, control.lower_bound) = (Stats::default(), None, None);
        (control.upper_bound, control.has_solution) = (None, false);
        control.renew();
        self.announce(checks)
    }

    /// Tells the observer that a search begins.
    #[inline]
    fn announce(&mut self, checks: impl Fn(&'a M) -> Audit<'a, M>) -> Result<(), Error> {
        self.control.validate()?;
        let (model, starts, max_depth) = (self.model, self.starts, self.control.budget.max_depth);
        self.control.observer.on_begin(&|budget| {
            checks(model).budget(Budget { max_depth, ..budget }).run(starts.iter().cloned())
        })
    }

    /// Makes the counts so far those of the searcher. Call it before each return to the user.
    #[inline]
    pub(crate) fn publish(&mut self) {
        let stop = self.control.meter.stop.take();
        self.control.observer.on_return(self.control.stats.since(*self.published), stop);
        *self.published = self.control.stats;
    }
}

impl<E, M, O> Run<'_, E, M, O>
where
    E: Solves<M>,
    M: Successors,
    O: Observer<M::State, M::Action, E::Cost>,
{
    /// Searches until the end or until a limit, with fresh budgets of states and time. A stop for
    /// states, time or a cancel flag is a pause. Any other result is final, and this repeats it.
    ///
    /// # Errors
    ///
    /// If the model gives a cost or an index that cannot be right. See [`Error`].
    #[inline(always)]
    pub fn resume(&mut self) -> Result<Outcome<M::State, M::Action, E::Cost>, Error> {
        self.control.renew();
        let end = self.advance(Until::End);
        self.outcome(end)
    }

    /// Expands one state. Gives `None` if the search can go on, and else its outcome. Each call
    /// has fresh budgets of states and time, so a loop of steps needs a bound of its own.
    ///
    /// # Errors
    ///
    /// As [`resume`](Self::resume).
    pub fn step(&mut self) -> Result<Option<Outcome<M::State, M::Action, E::Cost>>, Error> {
        let before = self.control.stats.expanded;
        self.control.renew();
        self.control.meter.limit_states(before + 1);
        match self.advance(Until::End) {
            Err(Error::Stopped(Reason::States)) if self.control.stats.expanded > before => Ok(None),
            end => self.outcome(end).map(Some),
        }
    }

    /// Searches as [`resume`](Self::resume) does, and gives each solution that is better than all
    /// before it. A search that is not anytime gives one at most.
    ///
    /// If a limit cuts the list short, it ends with [`Error::Stopped`], and [`bound`](Self::bound)
    /// tells how much better a solution might be. Otherwise the last one is the search's answer.
    #[doc(alias("anytime", "incumbents"))]
    pub fn improvements(&mut self) -> impl Iterator<Item = Result<PathOf<E>, Error>> {
        self.control.renew();
        let mut is_over = false;
        std::iter::from_fn(move || {
            let end = (!is_over).then(|| self.advance(Until::Improvement))?;
            is_over = end != Ok(End::Improved);
            match end {
                Ok(End::Exhausted) => None,
                Ok(End::Found) if self.control.has_solution => None,
                Ok(End::Found | End::Improved) => self.engine.path().map(Ok),
                Err(error) => Some(Err(error)),
            }
        })
    }

    #[inline]
    fn begin(&mut self) -> Result<(), Error> {
        self.announce(E::checks)?;
        self.path = E::path;
        self.engine.begin(self.model, self.starts)
    }

    #[inline(always)]
    fn advance(&mut self, until: Until) -> Result<End, Error> {
        let ready = match self.phase {
            Phase::Ended(end) => return Ok(end),
            Phase::Failed(error) => return Err(error),
            Phase::Paused => Ok(()),
            Phase::Fresh => self.begin(),
        };
        let end = ready.and_then(|()| {
            loop {
                match self.engine.advance(self.model, &mut self.control)? {
                    End::Exhausted => {
                        break Ok(self.control.check_cutoff().map(|()| End::Exhausted)?);
                    }
                    End::Found => break Ok(End::Found),
                    End::Improved => self.note_solution(),
                }
                if until == Until::Improvement {
                    break Ok(End::Improved);
                }
            }
        });
        self.phase = match end {
            Ok(End::Improved) => Phase::Paused,
            Err(Error::Stopped(Reason::States | Reason::Time | Reason::Cancelled)) => Phase::Paused,
            Ok(end) => Phase::Ended(end),
            Err(error) => Phase::Failed(error),
        };
        self.publish();
        end
    }

    #[cold]
    fn note_solution(&mut self) {
        self.control.has_solution = true;
        if self.control.observer.watches()
            && let Some(solution) = self.engine.path()
        {
            self.control.observer.on_solution(&solution);
        }
    }

    #[inline(always)]
    fn outcome(
        &self,
        end: Result<End, Error>,
    ) -> Result<Outcome<M::State, M::Action, E::Cost>, Error> {
        match end {
            Ok(End::Found | End::Improved) => {
                Ok(self.engine.path().map_or(Outcome::Exhausted, Outcome::Found))
            }
            Ok(End::Exhausted) => Ok(Outcome::Exhausted),
            Err(Error::Stopped(reason)) => Ok(Outcome::Stopped(self.stop(reason))),
            Err(error) => Err(error),
        }
    }

    #[cold]
    fn stop(&self, reason: Reason) -> Stop<M::State, M::Action, E::Cost> {
        let Control { lower_bound, upper_bound, has_solution, .. } = self.control;
        Stop { reason, best: self.best(), lower_bound, upper_bound, has_solution }
    }
}

impl<E: Algorithm, M, O> fmt::Debug for Run<'_, E, M, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run")
            .field("phase", &self.phase)
            .field("stats", &self.control.stats)
            .finish_non_exhaustive()
    }
}

/// Splits a budget's stop, which leaves a partial answer, from a real error.
pub(crate) fn stop_reason<T>(result: Result<T, Error>) -> Result<Option<Reason>, Error> {
    match result {
        Ok(_) => Ok(None),
        Err(Error::Stopped(reason)) => Ok(Some(reason)),
        Err(error) => Err(error),
    }
}
