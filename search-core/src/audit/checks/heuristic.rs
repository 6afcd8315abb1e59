//! Estimates are lower bounds.
//!
//! Costs to the goal are computed from the explored moves alone, so a cheaper path may exist. But each
//! is the cost of a real path, so an estimate above it is certainly wrong.

use crate::audit::cheapest::CheapestRoutes;
use crate::audit::fault::Fault;
use crate::audit::finding::Direction;
use crate::audit::survey::{Inspection, InspectionOf, Survey};
use crate::model::{Arithmetic, Heuristic};
use crate::store::NodeId;

pub fn zero_at_goal<M: Heuristic>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    let Survey { model, forward: space, .. } = survey;
    let tolerance = Tolerance::new(survey);
    let mut states = 0;
    let evidence = survey.goals().find_map(|id| {
        states += 1;
        let estimate = model.estimate(space.state(id));
        tolerance
            .is_exceeded(id, estimate, M::Cost::ZERO, 1)
            .then(|| space.at(id, Fault::NotZeroAtGoal { estimate: estimate.to_string() }))
    });
    Inspection { states, ..survey.conclude_forward(evidence) }
}

pub fn admissibility<M: Heuristic>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    let Survey { model, forward: space, .. } = survey;
    let tolerance = Tolerance::new(survey);
    let to_goal = CheapestRoutes::new(*model, space, Direction::Backward, survey.goals());
    let evidence = space.states().find_map(|(id, state)| {
        // The goals themselves have their own check.
        let route = to_goal.get(id).filter(|route| route.moves > 0)?;
        let estimate = model.estimate(state);
        tolerance.is_exceeded(id, estimate, route.cost, route.moves).then(|| {
            let (estimate, cost) = (estimate.to_string(), route.cost.to_string());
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
        tolerance.is_exceeded(step.from, before, cost.plus(after).ok()?, 1).then(|| {
            let [before, after, cost] = [before, after, cost].map(|number| number.to_string());
            space.after(step, Fault::Inconsistent { before, after, cost })
        })
    }))
}

/// Tells a fault from float rounding.
///
/// A search ranks a state by its cost so far plus its estimate, so rounding is measured against
/// that total: an estimate of 1e-16 at the end of a path that costs 1 counts as zero.
struct Tolerance<M: Heuristic> {
    /// `None` for integers, which are exact.
    from_start: Option<CheapestRoutes<M::Action, M::Cost>>,
}

impl<M: Heuristic> Tolerance<M> {
    fn new(Survey { model, forward: space, .. }: &Survey<'_, M>) -> Self {
        let starts = space.roots().map(|(id, _)| id);
        let rounds = M::Cost::ROUNDING > 0.0;
        Self {
            from_start: rounds
                .then(|| CheapestRoutes::new(*model, space, Direction::Forward, starts)),
        }
    }

    /// Whether the estimate at `id` is above `limit`, a sum that was rounded `sums` times.
    fn is_exceeded(&self, id: NodeId, estimate: M::Cost, limit: M::Cost, sums: usize) -> bool {
        let route = self.from_start.as_ref().and_then(|routes| routes.get(id));
        let total = route.map_or(0.0, |route| route.cost.to_f64()) + estimate.to_f64();
        let slack = M::Cost::ROUNDING * sums as f64 * total;
        limit.is_clearly_below(estimate) && estimate.to_f64() - limit.to_f64() >= slack
    }
}
