//! How much of a model's cost traits an algorithm uses. One loop then serves with and without them.

use crate::model::{Arithmetic, Needs, Trust};
use crate::{Cost, Error, Heuristic, StepCost, Successors};

pub trait Guide<M: Successors>: Clone {
    type Cost: Cost;

    /// Whether `estimate` says anything.
    const INFORMED: bool = false;

    fn declare(_needs: &mut impl Needs<M>, _trust: Trust) {}

    fn step_cost(model: &M, from: &M::State, action: &M::Action, to: &M::State) -> Self::Cost;

    fn estimate(_model: &M, _state: &M::State) -> Self::Cost {
        Self::Cost::ZERO
    }

    /// The cost of a path that costs `so_far`, with one more move.
    #[inline]
    fn extend(
        model: &M,
        so_far: Self::Cost,
        from: &M::State,
        action: &M::Action,
        to: &M::State,
    ) -> Result<Self::Cost, Error> {
        so_far.plus(Self::step_cost(model, from, action, to).checked()?)
    }

    #[inline]
    fn checked_estimate(model: &M, state: &M::State) -> Result<Self::Cost, Error> {
        Self::estimate(model, state).checked()
    }
}

/// Counts moves.
#[derive(Clone, Debug)]
pub struct Steps;

/// Uses [`StepCost`].
#[derive(Clone, Debug)]
pub struct Costs;

/// Uses [`StepCost`] and [`Heuristic`].
#[derive(Clone, Debug)]
pub struct Estimates;

impl<M: Successors> Guide<M> for Steps {
    type Cost = u32;

    #[inline]
    fn step_cost(_: &M, _: &M::State, _: &M::Action, _: &M::State) -> u32 {
        1
    }
}

impl<M: StepCost> Guide<M> for Costs {
    type Cost = M::Cost;

    fn declare(needs: &mut impl Needs<M>, _: Trust) {
        needs.costs();
    }

    #[inline]
    fn step_cost(model: &M, from: &M::State, action: &M::Action, to: &M::State) -> M::Cost {
        model.step_cost(from, action, to)
    }
}

impl<M: Heuristic> Guide<M> for Estimates {
    type Cost = M::Cost;

    const INFORMED: bool = true;

    fn declare(needs: &mut impl Needs<M>, trust: Trust) {
        needs.heuristic(trust);
    }

    #[inline]
    fn step_cost(model: &M, from: &M::State, action: &M::Action, to: &M::State) -> M::Cost {
        model.step_cost(from, action, to)
    }

    #[inline]
    fn estimate(model: &M, state: &M::State) -> M::Cost {
        model.estimate(state)
    }
}
