//! What a [`Searcher`](super::Searcher) asks of the algorithm inside it.
//!
//! Users name these traits to write code that works with any search. They cannot implement them,
//! so the hidden methods are free to change.

use super::control::Control;
use super::guide::Guide;
use super::{Observer, Path, Reached};
use crate::model::Needs;
use crate::store::Node;
use crate::{Cost, Error, State, Successors};

pub trait Sealed {}

/// The algorithm inside a [`Searcher`](super::Searcher), with the types that it works on. Sealed.
pub trait Algorithm: Sealed + Clone {
    /// The model's state.
    type State: State;
    /// The model's action.
    type Action: Clone;
    /// The model's cost, or `u32` for an algorithm that counts steps.
    type Cost: Cost;
    /// [`Hashed`](crate::Hashed) or [`Dense`](crate::Dense).
    type Store;

    #[doc(hidden)]
    fn idle() -> Self;

    /// The path to the goal once it is found, and until then to the most promising state.
    #[doc(hidden)]
    fn path(&self) -> Option<PathOf<Self>>;

    /// A cost that no path to a goal can beat.
    #[doc(hidden)]
    fn lower_bound(&self) -> Option<Self::Cost> {
        None
    }
}

/// An algorithm that can find a path in the model `M`, because `M` has the traits that it needs.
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
    /// Names the traits of the model that this algorithm and its store rely on.
    #[doc(hidden)]
    fn declare(needs: &mut impl Needs<M>);

    /// Forgets the last search and sets up a new one.
    #[doc(hidden)]
    fn begin(
        &mut self,
        model: &M,
        starts: &[M::State],
        control: &mut Control<'_, Self::Cost, impl ObserverOf<Self>>,
    ) -> Result<(), Error>;

    /// Searches on. After a stop between two expansions, another call carries on from there.
    #[doc(hidden)]
    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, Self::Cost, impl ObserverOf<Self>>,
    ) -> Result<End, Error>;
}

/// An algorithm that can visit the states of `M` nearest first, with no goal:
/// [`Bfs`](super::Bfs) or [`Dijkstra`](super::Dijkstra).
pub trait Explores<M: Successors>: Algorithm<State = M::State, Action = M::Action> {
    #[doc(hidden)]
    fn set_out(
        &mut self,
        model: &M,
        starts: &[M::State],
        control: &mut Control<'_, Self::Cost, impl ObserverOf<Self>>,
    ) -> Result<(), Error>;

    /// Expands the nearest state that is left, and returns it.
    #[doc(hidden)]
    fn visit(
        &mut self,
        model: &M,
        control: &mut Control<'_, Self::Cost, impl ObserverOf<Self>>,
    ) -> Result<Option<Reached<&M::State, Self::Cost>>, Error>;

    /// Gives up the nodes, each with its distance if that is certain.
    #[doc(hidden)]
    fn take_nodes(&mut self) -> Vec<Measured<M::State, M::Action, Self::Cost>>;
}

/// An optimal algorithm that can list several paths of `M`: [`Bfs`](super::Bfs),
/// [`Dijkstra`](super::Dijkstra) or [`AStar`](super::AStar).
pub trait Enumerates<M: Successors>: Solves<M> {
    #[doc(hidden)]
    type Guide: Guide<M, Cost = Self::Cost>;
}

/// How a search ended, when no budget cut it short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Found,
    Exhausted,
}

pub type Measured<S, A, C> = Node<S, A, Option<C>>;

pub type PathOf<E> =
    Path<<E as Algorithm>::State, <E as Algorithm>::Action, <E as Algorithm>::Cost>;

/// Shorthand for an observer of the algorithm `E`.
pub trait ObserverOf<E: Algorithm>: Observer<E::State, E::Action, E::Cost> {}

impl<E: Algorithm, O: Observer<E::State, E::Action, E::Cost>> ObserverOf<E> for O {}
