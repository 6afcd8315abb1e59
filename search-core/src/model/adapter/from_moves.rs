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
    Adapter::new(FromFn {
        moves: Moves { actions, apply, undo },
        heap_size: None,
        is_acyclic: false,
    })
}

#[derive(Clone, Debug)]
pub struct Moves<F, P, U> {
    actions: F,
    apply: P,
    undo: U,
}

impl<S, A, I, F, P, U> InPlace for FromFn<S, Moves<F, P, U>>
where
    S: State,
    A: Clone,
    I: IntoIterator<Item = A>,
    F: Fn(&S) -> I,
    P: Fn(&mut S, &A),
    U: Fn(&mut S, &A),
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

    fn is_acyclic(&self) -> bool {
        self.is_acyclic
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
        let Self { moves, goal, cost, heuristic: Given(estimate), objective } = self;
        Adapter { moves, goal, cost, heuristic: Updated { estimate, update }, objective }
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
