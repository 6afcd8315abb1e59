//! Costs and estimates are numbers that a search accepts.

use super::InspectionOf;
use crate::audit::fault::Fault;
use crate::audit::survey::Survey;
use crate::model::{Arithmetic, Heuristic, StepCost};

pub fn costs<M: StepCost>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    let Survey { model, forward: space, .. } = survey;
    survey.conclude_forward(space.steps().find_map(|step| {
        let cost = model.step_cost(space.state(step.from), &step.action, &step.state);
        let is_invalid = cost.checked().is_err();
        is_invalid.then(|| space.after(step, Fault::InvalidCost { cost: cost.to_string() }))
    }))
}

pub fn estimates<M: Heuristic>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    let Survey { model, forward: space, .. } = survey;
    survey.conclude_forward(space.states().find_map(|(id, state)| {
        let estimate = model.estimate(state);
        let is_invalid = estimate.checked().is_err();
        is_invalid.then(|| space.at(id, Fault::InvalidEstimate { estimate: estimate.to_string() }))
    }))
}
