//! One search in progress.

use std::fmt;

use super::algorithm::End;
use super::control::Control;
use super::{Algorithm, Observer, Outcome, Path, Solves, Stats, Stop};
use crate::{Error, Reason, Successors};

/// A search that [`Searcher::start`](super::Searcher::start) has set up.
///
/// However it is sliced, a search ends with the same path and the same counts. The methods that
/// take it by value, such as [`distances`](Self::distances), begin again from the starts.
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
    pub(super) engine: &'a mut E,
    pub(super) model: &'a M,
    pub(crate) starts: &'a [E::State],
    pub(crate) control: Control<'a, E::Cost, O>,
    /// The searcher's copy of the counts.
    published: &'a mut Stats,
    phase: Phase,
}

#[derive(Clone, Copy, Debug)]
enum Phase {
    Fresh,
    Paused,
    Over(Result<End, Error>),
}

impl<'a, E: Algorithm, M> Run<'a, E, M> {
    #[inline]
    pub(super) fn new(
        engine: &'a mut E,
        model: &'a M,
        starts: &'a [E::State],
        control: Control<'a, E::Cost, ()>,
        published: &'a mut Stats,
    ) -> Self {
        Self { engine, model, starts, control, published, phase: Phase::Fresh }
    }

    /// Reports what the search does from now on to `observer`. Pass a `&mut` to keep it.
    pub fn observe<O: Observer<E::State, E::Action, E::Cost>>(
        self,
        observer: O,
    ) -> Run<'a, E, M, O> {
        let Self { engine, model, starts, control, published, phase } = self;
        Run { engine, model, starts, control: control.observed_by(observer), published, phase }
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
            Phase::Fresh => None,
            Phase::Over(Err(error)) if !matches!(error, Error::Stopped(_)) => None,
            Phase::Paused | Phase::Over(_) => self.engine.path(),
        }
    }

    /// Starts over, for a method that uses up the run.
    pub(super) fn restart(&mut self) -> Result<(), Error> {
        self.control.stats = Stats::default();
        self.control.cut = None;
        self.control.renew();
        self.control.check_limits()
    }

    /// Makes the counts so far those of the searcher.
    #[inline]
    pub(super) fn publish(&mut self) {
        *self.published = self.control.stats;
    }
}

impl<E, M, O> Run<'_, E, M, O>
where
    E: Solves<M>,
    M: Successors,
    O: Observer<M::State, M::Action, E::Cost>,
{
    /// Searches until the end or until a limit, with fresh budgets of states and time. Once the
    /// search is over, this repeats its result.
    ///
    /// # Errors
    ///
    /// If the model gives a cost or an index that cannot be right. See [`Error`].
    #[inline]
    pub fn resume(&mut self) -> Result<Outcome<M::State, M::Action, E::Cost>, Error> {
        self.control.renew();
        self.finish()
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
        self.control.meter.tighten(before, Some(1), None);
        match self.advance() {
            Err(Error::Stopped(Reason::States)) if self.control.stats.expanded > before => Ok(None),
            end => self.outcome(end).map(Some),
        }
    }

    /// Searches on what is left of the budget.
    #[inline]
    pub(crate) fn finish(&mut self) -> Result<Outcome<M::State, M::Action, E::Cost>, Error> {
        let end = self.advance();
        self.outcome(end)
    }

    #[inline(always)]
    fn advance(&mut self) -> Result<End, Error> {
        let ready = match self.phase {
            Phase::Over(end) => return end,
            Phase::Paused => Ok(()),
            Phase::Fresh => self
                .control
                .check_limits()
                .and_then(|()| self.engine.begin(self.model, self.starts, &mut self.control)),
        };
        let end = ready.and_then(|()| self.engine.advance(self.model, &mut self.control));
        self.phase = match end {
            Err(Error::Stopped(Reason::States | Reason::Time | Reason::Cancelled)) => Phase::Paused,
            _ => Phase::Over(end),
        };
        self.publish();
        end
    }

    #[inline(always)]
    fn outcome(
        &self,
        end: Result<End, Error>,
    ) -> Result<Outcome<M::State, M::Action, E::Cost>, Error> {
        match end {
            Ok(End::Found) => Ok(self.engine.path().map_or(Outcome::Exhausted, Outcome::Found)),
            Ok(End::Exhausted) => Ok(Outcome::Exhausted),
            Err(Error::Stopped(reason)) => Ok(Outcome::Stopped(self.stop(reason))),
            Err(error) => Err(error),
        }
    }

    #[cold]
    fn stop(&self, reason: Reason) -> Stop<M::State, M::Action, E::Cost> {
        Stop { reason, best: self.engine.path(), lower_bound: self.engine.lower_bound() }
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
pub(super) fn stop_reason<T>(result: Result<T, Error>) -> Result<Option<Reason>, Error> {
    match result {
        Ok(_) => Ok(None),
        Err(Error::Stopped(reason)) => Ok(Some(reason)),
        Err(error) => Err(error),
    }
}
