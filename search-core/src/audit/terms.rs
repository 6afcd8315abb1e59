//! The goals, costs and estimates of a model, as one algorithm sees them.
//!
//! Code that is generic over the algorithm does not know which traits the model has. The algorithm
//! names them when it chooses its checks, so the audit notes them here as plain functions.

use std::any::Any;

use crate::model::{Cost, Heuristic, Objective, StepCost, Successors, Termination};

/// Such a function stores a cost in its last argument, which is an `Option` of the cost's type.
type CostOfMove<M> = fn(
    &M,
    &<M as Successors>::State,
    &<M as Successors>::Action,
    &<M as Successors>::State,
    &mut dyn Any,
);
type CostOfState<M> = fn(&M, &<M as Successors>::State, &mut dyn Any);

/// The default knows nothing but the moves.
pub struct Terms<M: Successors> {
    pub is_terminal: Option<fn(&M, &M::State) -> bool>,
    pub dead_ends_are_goals: bool,
    /// Whether the costs add up to a score, which a move may raise or lower.
    pub is_score: bool,
    /// Whether moves have costs of their own, and are not just counted.
    pub has_costs: bool,
    cost: Option<CostOfMove<M>>,
    estimate: Option<CostOfState<M>>,
}

impl<M: Successors> Terms<M> {
    /// The terms of a search that counts moves.
    pub fn new(model: &M) -> Self
    where
        M: Termination,
    {
        Self {
            is_terminal: Some(M::is_terminal),
            dead_ends_are_goals: model.dead_ends_are_terminal(),
            cost: Some(|_, _, _, _, slot| store(Some(1_u32), slot)),
            ..Self::default()
        }
    }

    pub(super) fn add_costs(&mut self)
    where
        M: StepCost,
    {
        self.has_costs = true;
        self.cost = Some(|model, from, action, to, slot| {
            store(Some(model.step_cost(from, action, to)), slot)
        });
    }

    pub(super) fn add_estimates(&mut self)
    where
        M: Heuristic,
    {
        self.estimate = Some(|model, state, slot| store(Some(model.estimate(state)), slot));
    }

    pub(super) fn add_objective(&mut self)
    where
        M: Objective,
    {
        self.add_costs();
        self.is_score = true;
        self.estimate = Some(|model, state, slot| store(model.score_bound(state), slot));
    }

    /// Whether `state` is a goal, or a dead end that counts as one.
    pub fn is_goal(&self, model: &M, state: &M::State) -> bool {
        self.is_terminal.is_some_and(|is_goal| is_goal(model, state))
            || self.dead_ends_are_goals && model.successors(state).into_iter().next().is_none()
    }

    pub fn has_estimates(&self) -> bool {
        self.estimate.is_some()
    }

    pub fn cost<C: Cost>(
        &self,
        model: &M,
        from: &M::State,
        action: &M::Action,
        to: &M::State,
    ) -> Option<C> {
        let mut slot = None;
        self.cost?(model, from, action, to, &mut slot);
        slot
    }

    pub fn estimate<C: Cost>(&self, model: &M, state: &M::State) -> Option<C> {
        let mut slot = None;
        self.estimate?(model, state, &mut slot);
        slot
    }
}

fn store<C: Cost>(cost: Option<C>, slot: &mut dyn Any) {
    if let Some(slot) = slot.downcast_mut() {
        *slot = cost;
    }
}

impl<M: Successors> Default for Terms<M> {
    fn default() -> Self {
        Self {
            is_terminal: None,
            dead_ends_are_goals: false,
            is_score: false,
            has_costs: false,
            cost: None,
            estimate: None,
        }
    }
}
