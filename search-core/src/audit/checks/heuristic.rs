//! Estimates are lower bounds.
//!
//! Costs to the goal are computed from the explored moves alone, so a cheaper path may exist. But each
//! is the cost of a real path, so an estimate above it is certainly wrong.

use crate::audit::fault::Fault;
use crate::audit::survey::{Inspection, InspectionOf, Survey};
use crate::audit::tolerance::Tolerance;
use crate::model::{Arithmetic, Heuristic};

pub fn zero_at_goal<M: Heuristic>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    let Survey { model, forward: space, .. } = survey;
    let tolerance = Tolerance::new(survey);
    let mut states = 0;
    let evidence = survey.goals().find_map(|id| {
        states += 1;
        let estimate = model.estimate(space.state(id));
        tolerance
            .exceeds_path(id, estimate, M::Cost::ZERO)
            .then(|| space.at(id, Fault::NotZeroAtGoal { estimate: estimate.to_string() }))
    });
    Inspection { states, ..survey.conclude_forward(evidence) }
}

pub fn admissibility<M: Heuristic>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    let Survey { model, forward: space, .. } = survey;
    let tolerance = Tolerance::new(survey);
    let to_goal = tolerance.routes_to_goal();
    let evidence = space.states().find_map(|(id, state)| {
        // The goals themselves have their own check.
        let route = to_goal.get(id).filter(|route| route.moves > 0)?;
        let estimate = model.estimate(state);
        tolerance.exceeds_path(id, estimate, route.cost.value()).then(|| {
            let (estimate, cost) = (estimate.to_string(), route.cost.value().to_string());
            let onward = to_goal.hops(id).map(|(action, _)| action).collect();
            space.at(id, Fault::Overestimate { estimate, cost, onward })
        })
    });
    Inspection { states: to_goal.count(), ..survey.conclude_forward(evidence) }
}

pub fn consistency<M: Heuristic>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    let Survey { model, forward: space, .. } = survey;
    let tolerance = Tolerance::new(survey);
    survey.conclude_forward(space.steps().find_map(|step| {
        let from = space.state(step.from);
        let cost = model.step_cost(from, &step.action, &step.state).checked().ok()?;
        let (before, after) = (model.estimate(from), model.estimate(&step.state).checked().ok()?);
        tolerance.exceeds_across_move(step.from, before, cost.plus(after).ok()?).then(|| {
            let [before, after, cost] = [before, after, cost].map(|number| number.to_string());
            space.after(step, Fault::Inconsistent { before, after, cost })
        })
    }))
}
