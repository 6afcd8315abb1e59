//! An objective from closures.

use super::builder::{Adapter, Given};
use crate::model::capabilities::StepCost;
use crate::model::cost::Cost;
use crate::model::objective::{Objective, Sense};
use crate::model::problem::Successors;

/// An objective, with the closures given to `with_bound` and `with_bound_after`, if any.
#[derive(Clone, Debug)]
pub struct Scored<B = (), U = ()> {
    sense: Sense,
    bound: B,
    update: U,
}

impl<M: Successors, G, C> Adapter<M, G, C> {
    /// Adds an [`Objective`]: the lowest sum of step costs, which may be negative.
    pub fn minimize(self) -> Adapter<M, G, C, (), Scored> {
        self.with_sense(Sense::Minimize)
    }

    /// Adds an [`Objective`]: the highest sum of step costs, which may be negative.
    pub fn maximize(self) -> Adapter<M, G, C, (), Scored> {
        self.with_sense(Sense::Maximize)
    }

    fn with_sense(self, sense: Sense) -> Adapter<M, G, C, (), Scored> {
        let Self { moves, goal, cost, heuristic, promises, .. } = self;
        let objective = Scored { sense, bound: (), update: () };
        Adapter { moves, goal, cost, heuristic, objective, promises }
    }
}

impl<M: Successors, G, C> Adapter<M, G, C, (), Scored> {
    /// Sets [`Objective::score_bound`], after [`minimize`](Adapter::minimize) or
    /// [`maximize`](Adapter::maximize).
    pub fn with_bound<N, F>(self, bound: F) -> Adapter<M, G, C, (), Scored<Given<F>>>
    where
        N: Cost,
        F: Fn(&M::State) -> N,
    {
        let Self { moves, goal, cost, heuristic, objective: Scored { sense, .. }, promises } = self;
        let objective = Scored { sense, bound: Given(bound), update: () };
        Adapter { moves, goal, cost, heuristic, objective, promises }
    }
}

impl<M: Successors, G, C, F> Adapter<M, G, C, (), Scored<Given<F>>> {
    /// Sets [`Objective::score_bound_after`]. The closure gets the state before, the action and that
    /// state's bound.
    pub fn with_bound_after<N, U>(
        self,
        update: U,
    ) -> Adapter<M, G, C, (), Scored<Given<F>, Given<U>>>
    where
        F: Fn(&M::State) -> N,
        U: Fn(&M::State, &M::Action, N) -> N,
    {
        let Self { moves, goal, cost, heuristic, objective: Scored { sense, bound, .. }, promises } =
            self;
        let objective = Scored { sense, bound, update: Given(update) };
        Adapter { moves, goal, cost, heuristic, objective, promises }
    }
}

impl<M, G, C> Objective for Adapter<M, G, C, (), Scored>
where
    Self: StepCost,
{
    fn score_sense(&self) -> Sense {
        self.objective.sense
    }
}

impl<M, G, C, F> Objective for Adapter<M, G, C, (), Scored<Given<F>>>
where
    Self: StepCost,
    F: Fn(&Self::State) -> Self::Cost,
{
    fn score_sense(&self) -> Sense {
        self.objective.sense
    }

    fn score_bound(&self, state: &Self::State) -> Option<Self::Cost> {
        Some((self.objective.bound.0)(state))
    }
}

impl<M, G, C, F, U> Objective for Adapter<M, G, C, (), Scored<Given<F>, Given<U>>>
where
    Self: StepCost,
    F: Fn(&Self::State) -> Self::Cost,
    U: Fn(&Self::State, &Self::Action, Self::Cost) -> Self::Cost,
{
    fn score_sense(&self) -> Sense {
        self.objective.sense
    }

    fn score_bound(&self, state: &Self::State) -> Option<Self::Cost> {
        Some((self.objective.bound.0)(state))
    }

    fn score_bound_after(
        &self,
        from: &Self::State,
        action: &Self::Action,
        bound: Self::Cost,
    ) -> Option<Self::Cost> {
        Some((self.objective.update.0)(from, action, bound))
    }
}
