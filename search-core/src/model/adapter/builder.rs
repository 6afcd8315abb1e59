//! The adapter, and its builder methods for the common traits.

use std::collections::HashSet;
use std::fmt;

use foldhash::fast::RandomState;

use crate::model::capabilities::{Goals, Heuristic, StepCost, UnitCost, highest};
use crate::model::cost::Cost;
use crate::model::packing::Packing;
use crate::model::problem::{Successors, Termination};
use crate::model::state::State;

/// Makes a model from a closure that lists `(action, state)` for each move. Write out the type of
/// the closure's argument, since that is the type of the states. The list cannot borrow from the argument.
///
/// ```
/// use search_core::{AStar, from_fn};
///
/// // Walking costs 2 a step and a jump of five costs 7. Here the action is the price.
/// let road = from_fn(|&at: &i32| [(2, at + 1), (2, at - 1), (7, at + 5)])
///     .with_goal(|&at| at == 9)
///     .with_cost(|_, &price, _| price)
///     .with_heuristic(|&at| at.abs_diff(9));
///
/// let path = AStar::new().run(&road, 0)?.found().unwrap();
/// assert_eq!(path.cost(), 15);
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn from_fn<S, A, I, F>(successors: F) -> Adapter<FromFn<S, F>>
where
    S: State,
    A: Clone,
    I: IntoIterator<Item = (A, S)>,
    F: Fn(&S) -> I,
{
    Adapter::new(FromFn { moves: successors, heap_size: None })
}

/// Makes a model of a simulation, in which `step` gives the one state that comes next. No state is a
/// goal, unless you add [`with_goal`](Adapter::with_goal). [`Walk`](crate::Walk) has an example.
#[doc(alias("simulation", "iterate"))]
#[expect(clippy::type_complexity, reason = "a closure's type cannot have an alias")]
pub fn from_step<S: State>(
    step: impl Fn(&S) -> S,
) -> Adapter<FromFn<S, impl Fn(&S) -> [((), S); 1]>, Given<impl Fn(&S) -> bool>> {
    from_fn(move |state| [((), step(state))]).with_goal(|_| false)
}

/// A model made by [`from_fn`], [`from_moves`](crate::from_moves) or `from_graph`. Each `with_`
/// method adds one trait.
///
/// Moves cost 1 until [`with_cost`](Self::with_cost) says otherwise.
#[derive(Clone)]
#[must_use]
pub struct Adapter<M, G = (), C = (), H = (), O = ()> {
    pub(super) moves: M,
    pub(super) goal: G,
    pub(super) cost: C,
    pub(super) heuristic: H,
    pub(super) objective: O,
    pub(super) promises: Promises,
}

/// What the user has said about the moves.
#[derive(Clone, Copy, Default)]
pub(super) struct Promises {
    pub is_acyclic: bool,
    pub is_reversible: bool,
}

impl<M> Adapter<M> {
    pub(crate) fn new(moves: M) -> Self {
        Self {
            moves,
            goal: (),
            cost: (),
            heuristic: (),
            objective: (),
            promises: Promises::default(),
        }
    }
}

impl<M: Successors, G, C, H, O> Adapter<M, G, C, H, O> {
    /// Adds [`Termination`].
    pub fn with_goal<F>(self, is_goal: F) -> Adapter<M, Given<F>, C, H, O>
    where
        F: Fn(&M::State) -> bool,
    {
        self.replace_goal(Given(is_goal))
    }

    /// Adds [`Termination`], where a state with no moves
    /// [is a goal too](Termination::dead_ends_are_terminal).
    pub fn with_goal_or_dead_end<F>(self, is_goal: F) -> Adapter<M, OrDeadEnd<F>, C, H, O>
    where
        F: Fn(&M::State) -> bool,
    {
        self.replace_goal(OrDeadEnd(is_goal))
    }

    /// Adds [`Termination`] and [`Goals`].
    pub fn with_goal_states(
        self,
        goals: impl IntoIterator<Item = M::State>,
    ) -> Adapter<M, Listed<M::State>, C, H, O> {
        let in_order = Vec::from_iter(goals);
        let set = in_order.iter().cloned().collect();
        self.replace_goal(Listed { in_order, set })
    }

    fn replace_goal<N>(self, goal: N) -> Adapter<M, N, C, H, O> {
        let Self { moves, cost, heuristic, objective, promises, .. } = self;
        Adapter { moves, goal, cost, heuristic, objective, promises }
    }

    /// Adds [`StepCost`]. The closure gets the state before, the action and the state after.
    pub fn with_cost<N, F>(self, step_cost: F) -> Adapter<M, G, Given<F>, H, O>
    where
        N: Cost,
        F: Fn(&M::State, &M::Action, &M::State) -> N,
    {
        let Self { moves, goal, heuristic, objective, promises, .. } = self;
        Adapter { moves, goal, cost: Given(step_cost), heuristic, objective, promises }
    }

    /// Sets [`Successors::is_acyclic`].
    pub fn acyclic(mut self) -> Self {
        self.promises.is_acyclic = true;
        self
    }

    /// Sets [`Packing::is_reversible`], which promises that every move can be taken back. Call it
    /// after [`with_packing`](Self::with_packing).
    pub fn reversible(mut self) -> Self
    where
        M: Packing,
    {
        self.promises.is_reversible = true;
        self
    }
}

impl<M: Successors, G, C, H> Adapter<M, G, C, H> {
    /// Adds [`Heuristic`], which implies that the lowest cost is the best. It is therefore not available
    /// after `minimize` or `maximize`. Use [`with_bound`](Adapter::with_bound) there instead:
    ///
    /// ```compile_fail,E0599
    /// search_core::from_fn(|&n: &u32| [((), n + 1)]).maximize().with_heuristic(|_| 0_u32);
    /// ```
    pub fn with_heuristic<N, F>(self, estimate: F) -> Adapter<M, G, C, Given<F>>
    where
        N: Cost,
        F: Fn(&M::State) -> N,
    {
        let Self { moves, goal, cost, promises, .. } = self;
        Adapter { moves, goal, cost, heuristic: Given(estimate), objective: (), promises }
    }

    /// Adds a [`Heuristic`] that is the maximum of several values. See [`Heuristic::lower_bounds`].
    pub fn with_lower_bounds<I, F>(self, bounds: F) -> Adapter<M, G, C, Maximum<F>>
    where
        I: IntoIterator<Item: Cost>,
        F: Fn(&M::State) -> I,
    {
        let Self { moves, goal, cost, promises, .. } = self;
        Adapter { moves, goal, cost, heuristic: Maximum(bounds), objective: (), promises }
    }
}

impl<M, G, C, H, O> fmt::Debug for Adapter<M, G, C, H, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Adapter").finish_non_exhaustive()
    }
}

/// Moves that come from closures.
#[derive(Clone, Debug)]
pub struct FromFn<S, F> {
    pub(super) moves: F,
    pub(super) heap_size: Option<fn(&S) -> usize>,
}

/// A closure that the user supplied. A part of an `Adapter` that was not supplied is `()`.
#[derive(Clone, Debug)]
pub struct Given<F>(pub(super) F);

/// The closure given to `with_goal_or_dead_end`.
#[derive(Clone, Debug)]
pub struct OrDeadEnd<F>(F);

/// The states given to `with_goal_states`.
#[derive(Clone, Debug)]
pub struct Listed<S> {
    in_order: Vec<S>,
    set: HashSet<S, RandomState>,
}

impl<S, A, I, F> Successors for FromFn<S, F>
where
    S: State,
    A: Clone,
    I: IntoIterator<Item = (A, S)>,
    F: Fn(&S) -> I,
{
    type State = S;
    type Action = A;

    #[inline]
    fn successors(&self, state: &S) -> impl IntoIterator<Item = (A, S)> {
        (self.moves)(state)
    }

    fn heap_size(&self, state: &S) -> usize {
        self.heap_size.map_or(0, |heap_size| heap_size(state))
    }
}

impl<M: Successors, F: Fn(&M::State) -> bool, C, H, O> Termination
    for Adapter<M, Given<F>, C, H, O>
{
    fn is_terminal(&self, state: &M::State) -> bool {
        (self.goal.0)(state)
    }
}

impl<M: Successors, F: Fn(&M::State) -> bool, C, H, O> Termination
    for Adapter<M, OrDeadEnd<F>, C, H, O>
{
    fn is_terminal(&self, state: &M::State) -> bool {
        (self.goal.0)(state)
    }

    fn dead_ends_are_terminal(&self) -> bool {
        true
    }
}

impl<M: Successors, C, H, O> Termination for Adapter<M, Listed<M::State>, C, H, O> {
    fn is_terminal(&self, state: &M::State) -> bool {
        self.goal.set.contains(state)
    }
}

impl<M: Successors, C, H, O> Goals for Adapter<M, Listed<M::State>, C, H, O> {
    fn goals(&self) -> impl IntoIterator<Item = M::State> {
        self.goal.in_order.iter().cloned()
    }
}

impl<M: Successors, G, H, O> UnitCost for Adapter<M, G, (), H, O> {}

impl<M: Successors, G, N: Cost, F, H, O> StepCost for Adapter<M, G, Given<F>, H, O>
where
    F: Fn(&M::State, &M::Action, &M::State) -> N,
{
    type Cost = N;

    fn step_cost(&self, from: &M::State, action: &M::Action, to: &M::State) -> N {
        (self.cost.0)(from, action, to)
    }
}

impl<M, G, C, F> Heuristic for Adapter<M, G, C, Given<F>>
where
    Self: StepCost,
    F: Fn(&Self::State) -> Self::Cost,
{
    fn estimate(&self, state: &Self::State) -> Self::Cost {
        (self.heuristic.0)(state)
    }
}

/// The closure given to `with_lower_bounds`.
#[derive(Clone, Debug)]
pub struct Maximum<F>(F);

impl<M, G, C, I, F> Heuristic for Adapter<M, G, C, Maximum<F>>
where
    Self: StepCost,
    I: IntoIterator<Item = Self::Cost>,
    F: Fn(&Self::State) -> I,
{
    fn estimate(&self, state: &Self::State) -> Self::Cost {
        highest(self.lower_bounds(state))
    }

    #[inline]
    fn lower_bounds(&self, state: &Self::State) -> impl IntoIterator<Item = Self::Cost> {
        (self.heuristic.0)(state)
    }
}
