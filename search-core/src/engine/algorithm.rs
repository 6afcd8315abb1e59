//! What a [`Searcher`](crate::Searcher) asks of the algorithm inside it.

use super::control::Control;
use super::observer::Observer;
use super::replay::Replay;
use crate::audit::Audit;
use crate::model::{Cost, Error, Path, State, Successors};

/// Names the types that the algorithm inside a [`Searcher`](crate::Searcher) works on. The search
/// itself is in [`Solves`].
pub trait Algorithm: Clone + Default {
    /// The model's state.
    type State: State;
    /// The model's action.
    type Action: Clone;
    /// The model's cost, or `u32` for an algorithm that counts steps.
    type Cost: Cost;
    /// [`Hashed`](crate::Hashed) for a searcher that is made with `new()`,
    /// [`Dense`](crate::Dense) for `dense()`, or [`Pareto`](crate::Pareto) for `with_dominance()`.
    type Store;

    /// Whether the algorithm visits one state for each [canonical form](Successors::canonical_form).
    /// If so, it gets forms in place of the starts and of the states after its [`Moves`](super::Moves).
    /// It must then make its path with the [`Replay`].
    const USES_FORMS: bool = false;
}

/// An algorithm that can make room for its states in advance.
#[diagnostic::on_unimplemented(message = "this search has no table of states to reserve")]
pub trait Reserves: Algorithm {
    /// See [`Searcher::reserve`](crate::Searcher::reserve).
    ///
    /// # Errors
    ///
    /// [`Error::TableTooLarge`] if there is not enough memory.
    fn reserve(&mut self, states: usize) -> Result<(), Error>;
}

/// An algorithm that can find a path in the model `M`, because `M` has the traits that it needs.
///
/// Implement it to [add an algorithm](crate::extend). Use it as a bound to write code for any search:
///
/// ```
/// use search_core::{Bfs, Dfs, Searcher, Solves, Successors, from_fn};
///
/// fn steps<M: Successors, E: Solves<M>>(mut searcher: Searcher<E>, model: &M, start: M::State) -> Option<usize> {
///     searcher.run(model, start).ok()?.found().map(|path| path.len())
/// }
///
/// let stairs = from_fn(|&n: &u8| [((), n + 1), ((), n + 2)]).with_goal(|&n| n == 6);
/// assert_eq!(steps(Bfs::new(), &stairs, 0), Some(3));
/// assert_eq!(steps(Dfs::new(), &stairs, 0), Some(6));
/// ```
pub trait Solves<M: Successors>: Algorithm<State = M::State, Action = M::Action> {
    /// The promises of `model` that the algorithm relies on, such as
    /// `Audit::new(model).heuristic()`.
    fn checks(model: &M) -> Audit<'_, M>;

    /// Forgets the last search, and sets up a new one.
    ///
    /// # Errors
    ///
    /// If the model gives an invalid cost or index.
    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error>;

    /// Searches until the end, or until `control` gives an error because the budget has run out.
    /// The next call must then go on from the same place, so keep the search's position in `self`.
    ///
    /// # Errors
    ///
    /// The error that `control` gave, or as [`begin`](Self::begin).
    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, Self::Cost, impl Observer<M::State, M::Action, Self::Cost>>,
    ) -> Result<End, Error>;

    /// After [`End::Found`], the path to the goal. Before that, the path to the most promising state.
    ///
    /// # Errors
    ///
    /// The error that `replay` gave.
    fn path(&self, replay: &mut Replay<'_, M, Self::Cost>) -> Result<Option<PathOf<Self>>, Error>;
}

/// Why an algorithm returned, when its budget did not cut it short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// [`Solves::path`] leads to a goal.
    Found,
    /// Nothing is left to expand. If the search was [cut off](Control::cut_off), the user sees a stop.
    Exhausted,
    /// [`Solves::path`] is a better solution than any before, and the search can go on. If a
    /// budget stops it later, that path must still be a solution.
    Improved,
}

pub type PathOf<E> =
    Path<<E as Algorithm>::State, <E as Algorithm>::Action, <E as Algorithm>::Cost>;

/// Shorthand for an observer of the algorithm `E`.
pub trait ObserverOf<E: Algorithm>: Observer<E::State, E::Action, E::Cost> {}

impl<E: Algorithm, O: Observer<E::State, E::Action, E::Cost>> ObserverOf<E> for O {}
