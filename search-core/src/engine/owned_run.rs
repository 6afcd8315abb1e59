//! A search that can be stored, because it borrows nothing.

use super::algorithm::{Algorithm, PathOf, Solves};
use super::observer::Observer;
use super::outcome::Outcome;
use super::run::Run;
use super::searcher::Searcher;
use super::stats::Stats;
use crate::limits::Budget;
use crate::model::{Error, Successors};

/// A [`Run`] that owns its searcher `S`, its model `M` and its observer `O`. [`Searcher::into_run`]
/// makes one. You can keep it in a struct, return it from a function, or send it to another thread.
///
/// `S` is the type of the searcher, as in `OwnedRun<AStar<Cell, Direction>, Trip>`. To let many
/// runs share one large map, keep the map in an `Arc` inside each model.
///
/// ```
/// use search_core::{Bfs, Budget, Outcome, from_fn};
///
/// let count = from_fn(|&n: &u32| [((), n + 1)]).with_goal(|&n| n == 250);
/// let mut run = Bfs::new().max_states(100).into_run(count, [0]);
/// assert!(matches!(run.resume()?, Outcome::Stopped(_)));
/// assert_eq!(run.best().unwrap().end(), &100);
///
/// run.set_budget(Budget::new());
/// let outcome = std::thread::spawn(move || run.resume()).join().unwrap()?;
/// assert_eq!(outcome.found().unwrap().len(), 250);
/// # Ok::<(), search_core::Error>(())
/// ```
///
/// # Choosing the algorithm or the model at run time
///
/// Each algorithm and each model is a different type. To choose among them at run time, put the run
/// in a boxed closure. The search inside is still compiled for its own types, so it loses no speed.
/// The same closure lets you store a run whose model is made of closures, and so has a type that
/// you cannot write.
///
/// ```
/// use search_core::{Bfs, Dfs, Error, Outcome, Searcher, Solves, Successors, from_fn};
///
/// type Search = Box<dyn FnMut() -> Result<Outcome<u32, ()>, Error> + Send>;
///
/// fn boxed<E, M>(searcher: Searcher<E>, model: M) -> Search
/// where
///     E: Solves<M, Cost = u32> + Send + 'static,
///     M: Successors<State = u32, Action = ()> + Send + 'static,
/// {
///     let mut run = searcher.into_run(model, [0]);
///     Box::new(move || run.resume())
/// }
///
/// let stairs = from_fn(|&n: &u32| [((), n + 1), ((), n + 2)]).with_goal(|&n| n == 6);
/// let ladder = from_fn(|&n: &u32| [((), n + 3)]).with_goal(|&n| n == 6);
///
/// let mut search = match std::env::var("CLIMB").as_deref() {
///     Ok("any") => boxed(Dfs::new(), stairs),
///     Ok("ladder") => boxed(Bfs::new(), ladder),
///     _ => boxed(Bfs::new(), stairs),
/// };
/// assert_eq!(search()?.found().unwrap().end(), &6);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a run does nothing until it is resumed"]
pub struct OwnedRun<S, M, O = ()> {
    searcher: S,
    model: M,
    observer: O,
    is_observed: bool,
}

impl<E: Algorithm> Searcher<E> {
    /// Like [`start`](Self::start), but the run owns the searcher and the model.
    pub fn into_run<M>(
        mut self,
        model: M,
        starts: impl IntoIterator<Item = M::State>,
    ) -> OwnedRun<Self, M>
    where
        M: Successors<State = E::State, Action = E::Action>,
    {
        // The searcher holds the whole position of a search, so the borrowing run can be dropped.
        drop(self.start(&model, starts));
        OwnedRun { searcher: self, model, observer: (), is_observed: false }
    }
}

impl<E: Algorithm, M> OwnedRun<Searcher<E>, M> {
    /// Reports what the search does from now on to `observer`.
    pub fn observe<O: Observer<E::State, E::Action, E::Cost>>(
        self,
        observer: O,
    ) -> OwnedRun<Searcher<E>, M, O> {
        OwnedRun { searcher: self.searcher, model: self.model, observer, is_observed: true }
    }
}

impl<E: Solves<M>, M: Successors, O: Observer<M::State, M::Action, E::Cost>>
    OwnedRun<Searcher<E>, M, O>
{
    /// See [`Run::resume`].
    ///
    /// # Errors
    ///
    /// As [`Run::resume`].
    pub fn resume(&mut self) -> Result<Outcome<M::State, M::Action, E::Cost>, Error> {
        self.lend().resume()
    }

    /// See [`Run::step`].
    ///
    /// # Errors
    ///
    /// As [`Run::step`].
    pub fn step(&mut self) -> Result<Option<Outcome<M::State, M::Action, E::Cost>>, Error> {
        self.lend().step()
    }

    /// See [`Run::set_budget`].
    pub fn set_budget(&mut self, budget: Budget) {
        self.lend().set_budget(budget);
    }

    /// See [`Run::best`].
    pub fn best(&self) -> Option<PathOf<E>> {
        self.searcher.best(&self.model)
    }

    /// See [`Run::bound`].
    pub fn bound(&self) -> Option<E::Cost> {
        self.searcher.ledger.bound.map(|(bound, _)| bound)
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.searcher.stats()
    }

    /// The observer, to read or to clear between two slices of the search.
    pub fn observer(&mut self) -> &mut O {
        &mut self.observer
    }

    /// Ends the search, and gives back the searcher with its tables, to be used again.
    pub fn into_searcher(self) -> Searcher<E> {
        self.searcher
    }

    fn lend(&mut self) -> Run<'_, '_, E, M, &mut O> {
        let Self { searcher, model, observer, is_observed } = self;
        Run { searcher, model, observer, is_observed: *is_observed }
    }
}
