//! The optional traits. An algorithm asks only for the traits that it needs.

use super::cost::Cost;
use super::problem::Successors;

/// What each move costs. If all cost the same, implement [`UnitCost`] instead.
#[diagnostic::on_unimplemented(
    message = "this search needs costs, and `{Self}` does not implement `StepCost`",
    note = "if another error says that a type is not a cost, fix that error first",
    note = "a model type of your own needs `StepCost`, or the marker `UnitCost` if every move costs 1"
)]
pub trait StepCost: Successors {
    /// An integer, a float or another [`Cost`].
    type Cost: Cost;

    /// What every move costs, if all moves cost the same. [`UnitCost`] sets this. With it, a search
    /// that moves [in place](crate::InPlace) need not make a move to learn its cost.
    const UNIFORM_COST: Option<Self::Cost> = None;

    /// The cost of taking `action` from `from` to `to`. It must be zero or more, except in a search
    /// for the best score of an [`Objective`](crate::Objective).
    fn step_cost(&self, from: &Self::State, action: &Self::Action, to: &Self::State) -> Self::Cost;
}

/// Marks a model whose moves all cost `1u32`, which gives it [`StepCost`].
#[diagnostic::on_unimplemented(
    message = "this search needs costs, and `{Self}` does not implement `StepCost`",
    note = "if another error says that a type is not a cost, fix that error first",
    note = "a model type of your own needs `StepCost`, or the marker `UnitCost` if every move costs 1"
)]
pub trait UnitCost: Successors {}

#[diagnostic::do_not_recommend]
impl<M: UnitCost> StepCost for M {
    type Cost = u32;

    const UNIFORM_COST: Option<u32> = Some(1);

    fn step_cost(&self, _: &M::State, _: &M::Action, _: &M::State) -> u32 {
        1
    }
}

/// A guess at the cost that remains, which steers a search towards the goal.
#[diagnostic::on_unimplemented(
    message = "this search needs an estimate, and `{Self}` does not implement `Heuristic`",
    note = "implement `Heuristic`, or use `Dijkstra` or `Bfs`, which need none"
)]
#[doc(alias("admissible", "consistent", "h"))]
pub trait Heuristic: StepCost {
    /// The estimated cost from `state` to the nearest goal: finite, and zero or more.
    ///
    /// [`AStar`](crate::AStar) and [`IdaStar`](crate::IdaStar) are optimal if this is
    /// *admissible*: it never overestimates. A* expands each state once if it is also *consistent*:
    /// no move lowers it by more than the move costs.
    fn estimate(&self, state: &Self::State) -> Self::Cost;

    /// The values whose maximum is the [`estimate`](Self::estimate), such as one for each of several
    /// [pattern databases](crate::PatternDatabase).
    ///
    /// [`IdaStar`](crate::IdaStar) stops at the first value that is high enough to prune the state.
    /// So give a lazy iterator, and start with the value that is most often the highest.
    #[doc(alias("lazy", "early_exit"))]
    #[inline]
    fn lower_bounds(&self, state: &Self::State) -> impl IntoIterator<Item = Self::Cost> {
        [self.estimate(state)]
    }

    /// A quicker way to get the estimate after `action`, by updating `estimate`, the estimate of `from`.
    ///
    /// The result must equal the [`estimate`](Self::estimate) of the new state. Return `None` to make
    /// the search call `estimate` instead.
    ///
    /// [`IdaStar`](crate::IdaStar) uses it. With an [`InPlace`](crate::InPlace) model, it can then
    /// prune a move without applying it. With floats, it calls `estimate` for each move that it does
    /// not prune, so that rounding errors cannot add up.
    #[doc(alias = "incremental")]
    #[allow(unused_variables)]
    fn estimate_after(
        &self,
        from: &Self::State,
        action: &Self::Action,
        estimate: Self::Cost,
    ) -> Option<Self::Cost> {
        None
    }
}

/// A numbering of the states, which lets [`Searcher::dense`](crate::Searcher::dense) use an array
/// in place of a hash table.
#[diagnostic::on_unimplemented(
    message = "a dense searcher numbers its states, and `{Self}` does not implement `DenseIndex`",
    note = "implement `DenseIndex`, or make the searcher with `new()`, which hashes states"
)]
pub trait DenseIndex: Successors {
    /// A number above every index.
    fn index_bound(&self) -> usize;

    /// The number of `state`. Different states must have different numbers. Some numbers may be unused.
    fn index(&self, state: &Self::State) -> usize;
}

/// The moves of a model, backwards.
#[diagnostic::on_unimplemented(
    message = "this search also runs backwards, and `{Self}` does not implement `Predecessors`"
)]
pub trait Predecessors: Successors {
    /// The states with a move to `state`, each with the action that leads from it to `state`.
    fn predecessors(
        &self,
        state: &Self::State,
    ) -> impl IntoIterator<Item = (Self::Action, Self::State)>;
}

/// A list of the goals, for a search that also runs backwards from them.
#[diagnostic::on_unimplemented(
    message = "this search starts from the goals too, and `{Self}` does not implement `Goals`",
    note = "implement `Goals`, or call `.with_goal_states(..)` on a model made from closures"
)]
pub trait Goals: Successors {
    /// Every state at which [`Termination`](crate::Termination) ends a search.
    fn goals(&self) -> impl IntoIterator<Item = Self::State>;
}

/// The maximum of some [`Heuristic::lower_bounds`], or the first that is not a valid cost.
pub(crate) fn highest<C: Cost>(bounds: impl IntoIterator<Item = C>) -> C {
    let higher =
        |a: C, b: C| if a.checked().is_ok() && (b > a || b.checked().is_err()) { b } else { a };
    bounds.into_iter().fold(C::ZERO, higher)
}
