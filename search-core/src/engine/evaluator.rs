//! Where a search gets g, the cost so far, and h, the estimate of the rest.

use crate::audit::Audit;
use crate::model::{Arithmetic, Cost, Error, Heuristic, StepCost, Successors, require_every_state};

/// Gives g and h for the states of `M`, so that one loop serves models with and without costs and
/// estimates. For example, `Iddfs` and `IdaStar` differ only in their evaluator.
pub trait Evaluator<M: Successors>: Clone {
    type Cost: Cost;

    /// Whether there is a heuristic. If not, h is always zero.
    const INFORMED: bool = false;

    /// What every move costs, if that is known.
    const UNIFORM_COST: Option<Self::Cost> = None;

    /// Refuses a model on which g would be wrong.
    #[inline]
    fn accept(_: &M) -> Result<(), Error> {
        Ok(())
    }

    /// Adds the checks that an optimal search needs.
    fn checks(audit: Audit<'_, M>) -> Audit<'_, M> {
        audit
    }

    /// Adds the check for a search that skips redundant moves.
    fn pruning_checks(audit: Audit<'_, M>) -> Audit<'_, M> {
        audit.redundant_steps()
    }

    /// Adds the checks for a search that is not optimal, and so accepts estimates that are too high.
    fn hint_checks(audit: Audit<'_, M>) -> Audit<'_, M> {
        Self::checks(audit)
    }

    fn step_cost(model: &M, from: &M::State, action: &M::Action, to: &M::State) -> Self::Cost;

    fn estimate(_model: &M, _state: &M::State) -> Self::Cost {
        Self::Cost::ZERO
    }

    /// [`Heuristic::lower_bounds`].
    #[inline]
    fn lower_bounds(_: &M, _: &M::State) -> impl IntoIterator<Item = Self::Cost> {
        None
    }

    /// [`Heuristic::estimate_after`].
    #[inline]
    fn estimate_after(_: &M, _: &M::State, _: &M::Action, _: Self::Cost) -> Option<Self::Cost> {
        Some(Self::Cost::ZERO)
    }

    /// The estimate, if it is valid.
    #[inline]
    fn h(model: &M, state: &M::State) -> Result<Self::Cost, Error> {
        Self::estimate(model, state).checked()
    }
}

/// g counts moves, and h is zero.
#[derive(Clone, Debug)]
pub struct Depth;

/// g adds up [`StepCost`], and h is zero.
#[derive(Clone, Debug)]
pub struct PathCost;

/// g adds up [`StepCost`], and h is the [`Heuristic`].
#[derive(Clone, Debug)]
pub struct Informed;

impl<M: Successors> Evaluator<M> for Depth {
    type Cost = u32;

    const UNIFORM_COST: Option<u32> = Some(1);

    #[inline]
    fn accept(model: &M) -> Result<(), Error> {
        require_every_state(model)
    }

    #[inline]
    fn step_cost(_: &M, _: &M::State, _: &M::Action, _: &M::State) -> u32 {
        1
    }
}

impl<M: StepCost> Evaluator<M> for PathCost {
    type Cost = M::Cost;

    const UNIFORM_COST: Option<M::Cost> = M::UNIFORM_COST;

    fn checks(audit: Audit<'_, M>) -> Audit<'_, M> {
        audit.costs()
    }

    #[inline]
    fn step_cost(model: &M, from: &M::State, action: &M::Action, to: &M::State) -> M::Cost {
        model.step_cost(from, action, to)
    }
}

impl<M: Heuristic> Evaluator<M> for Informed {
    type Cost = M::Cost;

    const INFORMED: bool = true;
    const UNIFORM_COST: Option<M::Cost> = M::UNIFORM_COST;

    fn checks(audit: Audit<'_, M>) -> Audit<'_, M> {
        audit.heuristic()
    }

    fn hint_checks(audit: Audit<'_, M>) -> Audit<'_, M> {
        audit.estimates()
    }

    fn pruning_checks(audit: Audit<'_, M>) -> Audit<'_, M> {
        audit.redundant_costly_steps()
    }

    #[inline]
    fn lower_bounds(model: &M, state: &M::State) -> impl IntoIterator<Item = M::Cost> {
        model.lower_bounds(state)
    }

    #[inline]
    fn step_cost(model: &M, from: &M::State, action: &M::Action, to: &M::State) -> M::Cost {
        model.step_cost(from, action, to)
    }

    #[inline]
    fn estimate(model: &M, state: &M::State) -> M::Cost {
        model.estimate(state)
    }

    #[inline]
    fn estimate_after(
        model: &M,
        from: &M::State,
        action: &M::Action,
        h: M::Cost,
    ) -> Option<M::Cost> {
        model.estimate_after(from, action, h)
    }
}
