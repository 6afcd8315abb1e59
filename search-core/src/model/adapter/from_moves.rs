//! Models made from closures that move in place, or that update an estimate.

use super::builder::{Adapter, FromFn, Given};
use crate::model::capabilities::{Heuristic, StepCost};
use crate::model::in_place::InPlace;
use crate::model::problem::Successors;
use crate::model::state::State;

/// Makes a model that moves [in place](InPlace), from closures that list the actions of a state,
/// apply one, and undo it. Write out the type of the first closure's argument, since that is the type
/// of the states. The list of actions cannot borrow from the argument.
///
/// ```
/// use search_core::{Backtracking, from_moves};
///
/// // Orders of 0 to 4 in which no number is in its own place.
/// let derangements = from_moves(
///     |order: &Vec<usize>| Vec::from_iter((0..5).filter(|n| *n != order.len() && !order.contains(n))),
///     |order, &n| order.push(n),
///     |order, _| _ = order.pop(),
/// )
/// .with_goal(|order| order.len() == 5)
/// .acyclic();
///
/// assert_eq!(Backtracking::new().start(&derangements, [vec![]]).count_solutions()?, 44);
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn from_moves<S, A, I, F, P, U>(
    actions: F,
    apply: P,
    undo: U,
) -> Adapter<FromFn<S, Moves<F, P, U>>>
where
    S: State,
    A: Clone,
    I: IntoIterator<Item = A>,
    F: Fn(&S) -> I,
    P: Fn(&mut S, &A),
    U: Fn(&mut S, &A),
{
    Adapter::new(FromFn { moves: Moves { actions, apply, undo, reverses: () }, heap_size: None })
}

/// The closures given to `from_moves` and `with_reverses`.
#[derive(Clone, Debug)]
pub struct Moves<F, P, U, R = ()> {
    actions: F,
    apply: P,
    undo: U,
    reverses: R,
}

impl<S, F, P, U, G, C, H, O> Adapter<FromFn<S, Moves<F, P, U>>, G, C, H, O> {
    /// Sets [`InPlace::reverses`]. The closure gets an action and the action before it. Call this
    /// before `with_index`, `with_predecessors`, `with_dominance` and `with_canonical`.
    pub fn with_reverses<A, R>(
        self,
        reverses: R,
    ) -> Adapter<FromFn<S, Moves<F, P, U, Given<R>>>, G, C, H, O>
    where
        FromFn<S, Moves<F, P, U>>: Successors<Action = A>,
        R: Fn(&A, &A) -> bool,
    {
        self.layer(|FromFn { moves: Moves { actions, apply, undo, .. }, heap_size }| FromFn {
            moves: Moves { actions, apply, undo, reverses: Given(reverses) },
            heap_size,
        })
    }
}

/// The closure given to `with_reverses`, or `()` if there is none.
pub trait Reverses<A> {
    fn reverses(&self, _action: &A, _previous: &A) -> bool {
        false
    }
}

impl<A> Reverses<A> for () {}

impl<A, R: Fn(&A, &A) -> bool> Reverses<A> for Given<R> {
    fn reverses(&self, action: &A, previous: &A) -> bool {
        (self.0)(action, previous)
    }
}

impl<S, A, I, F, P, U, R> InPlace for FromFn<S, Moves<F, P, U, R>>
where
    S: State,
    A: Clone,
    I: IntoIterator<Item = A>,
    F: Fn(&S) -> I,
    P: Fn(&mut S, &A),
    U: Fn(&mut S, &A),
    R: Reverses<A>,
{
    type State = S;
    type Action = A;

    fn actions(&self, state: &S) -> impl IntoIterator<Item = A> {
        (self.moves.actions)(state)
    }

    fn apply(&self, state: &mut S, action: &A) {
        (self.moves.apply)(state, action);
    }

    fn undo(&self, state: &mut S, action: &A) {
        (self.moves.undo)(state, action);
    }

    fn heap_size(&self, state: &S) -> usize {
        self.heap_size.map_or(0, |heap_size| heap_size(state))
    }

    fn reverses(&self, action: &A, previous: &A) -> bool {
        self.moves.reverses.reverses(action, previous)
    }
}

/// The closures given to `with_heuristic` and `with_estimate_after`.
#[derive(Clone, Debug)]
pub struct Updated<F, U> {
    estimate: F,
    update: U,
}

impl<M: Successors, G, C, F> Adapter<M, G, C, Given<F>> {
    /// Sets [`Heuristic::estimate_after`]. The closure gets the state before, the action, and the
    /// estimate before. Call it after [`with_heuristic`](Self::with_heuristic).
    pub fn with_estimate_after<N, U>(self, update: U) -> Adapter<M, G, C, Updated<F, U>>
    where
        F: Fn(&M::State) -> N,
        U: Fn(&M::State, &M::Action, N) -> N,
    {
        let Self { moves, goal, cost, heuristic: Given(estimate), objective, promises } = self;
        Adapter { moves, goal, cost, heuristic: Updated { estimate, update }, objective, promises }
    }
}

impl<M, G, C, F, U> Heuristic for Adapter<M, G, C, Updated<F, U>>
where
    Self: StepCost,
    F: Fn(&Self::State) -> Self::Cost,
    U: Fn(&Self::State, &Self::Action, Self::Cost) -> Self::Cost,
{
    fn estimate(&self, state: &Self::State) -> Self::Cost {
        (self.heuristic.estimate)(state)
    }

    fn estimate_after(
        &self,
        from: &Self::State,
        action: &Self::Action,
        estimate: Self::Cost,
    ) -> Option<Self::Cost> {
        Some((self.heuristic.update)(from, action, estimate))
    }
}
