//! Costs and estimates are numbers that a search accepts, and so are their sums.

use super::cost_laws::broken_law;
use super::in_place::stale_estimate;
use crate::audit::cheapest::CheapestRoutes;
use crate::audit::fault::Fault;
use crate::audit::lookups::with_lookups;
use crate::audit::space::Step;
use crate::audit::survey::{Inspection, InspectionOf, Survey};
use crate::model::{Arithmetic, Direction, Heuristic, StepCost, Sum, Total, highest};

pub fn costs<M: StepCost>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    let Survey { model, forward: space, .. } = survey;
    if let Some(evidence) = broken_law(survey) {
        return survey.conclude_forward(Some(evidence));
    }
    let mut total = Ok(Sum::ZERO);
    let evidence = space.steps().find_map(|step| {
        let cost = model.step_cost(space.state(step.from), &step.action, &step.state);
        if cost.checked().is_err() {
            return Some(space.after(step, Fault::InvalidCost { cost: cost.to_string() }));
        }
        total = total.and_then(|total| total.plus(cost));
        None
    });
    // No path without a loop costs more than all moves together.
    if evidence.is_some() || total.is_ok() {
        let inspection = survey.conclude_forward(evidence);
        // The laws were tested on a sample, and only a number needs no test.
        let is_exhaustive = inspection.is_exhaustive && M::Cost::IS_NUMBER;
        return Inspection { is_exhaustive, ..inspection };
    }
    overflow(
        survey,
        |_| M::Cost::ZERO,
        |g, cost, _| {
            let fault = || Fault::CostOverflow { so_far: g.to_string(), cost: cost.to_string() };
            g.plus(cost).is_err().then(fault)
        },
    )
}

pub fn estimates<M: Heuristic>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    with_lookups(valid_estimates(survey), survey, |state| survey.model.estimate(state))
}

fn valid_estimates<M: Heuristic>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    let Survey { model, forward: space, .. } = survey;
    let invalid = space.states().find_map(|(id, state)| {
        let estimate = model.estimate(state);
        if estimate.checked().is_err() {
            return Some(space.at(id, Fault::InvalidEstimate { estimate: estimate.to_string() }));
        }
        let highest = highest(model.lower_bounds(state));
        (highest != estimate).then(|| {
            let (highest, estimate) = (highest.to_string(), estimate.to_string());
            space.at(id, Fault::LowerBoundsDiffer { highest, estimate })
        })
    });
    survey.conclude_forward(invalid.or_else(|| stale_estimate(survey)))
}

/// [`estimates`], for a search that adds each estimate to the cost so far.
pub fn added_estimates<M: Heuristic>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    let inspection = valid_estimates(survey);
    if inspection.evidence.is_some() || !survey.clock.has_time() {
        return inspection;
    }
    let estimate = |state: &M::State| survey.model.estimate(state).checked().unwrap_or_default();
    let inspection = overflow(survey, estimate, |g, cost, h| {
        let g = g.plus(cost.checked().ok()?).ok()?;
        let fault = || Fault::EstimateOverflow { so_far: g.to_string(), estimate: h.to_string() };
        g.plus(h).is_err().then(fault)
    });
    with_lookups(inspection, survey, estimate)
}

/// Finds the first move at which a best-first search would meet a sum that is too large.
/// `fault_of` gets the cost so far, the cost of the move, and the estimate after the move.
///
/// A search ends at the cheapest goal, so an overflow at a higher f is not a fault. An unexplored
/// state might be a goal too. `horizon` is the lowest f of either kind. An overflow beyond the horizon
/// only makes the check sampled.
fn overflow<M: StepCost>(
    survey: &Survey<'_, M>,
    estimate: impl Fn(&M::State) -> M::Cost,
    fault_of: impl Fn(M::Cost, M::Cost, M::Cost) -> Option<Fault<M::State, M::Action>>,
) -> InspectionOf<M> {
    let Survey { model, forward: space, .. } = survey;
    let routes =
        CheapestRoutes::new(*model, space, Direction::Forward, space.roots().map(|(id, _)| id));
    let goal_costs =
        survey.goals().filter_map(|id| routes.get(id)).map(|route| Total::Of(route.cost));
    let mut horizon = goal_costs.min().unwrap_or(Total::Beyond);

    let mut first = None::<(Total<M::Cost>, Step<M>, _)>;
    for step in space.steps() {
        let Some(g) = routes.get(step.from).map(|route| route.cost.value()) else { continue };
        let (from, h) = (space.state(step.from), estimate(&step.state));
        let cost = model.step_cost(from, &step.action, &step.state);
        if let Some(fault) = fault_of(g, cost, h) {
            let f = Sum::of(g).plus(estimate(from)).map_or(Total::Beyond, Total::Of);
            if first.as_ref().is_none_or(|(lowest, ..)| f < *lowest) {
                first = Some((f, step, fault));
            }
        } else if space.find(&step.state).is_none()
            && let Ok(f) = cost.checked().and_then(|cost| g.plus(cost)?.plus(h))
        {
            horizon = horizon.min(Total::Of(Sum::of(f)));
        }
    }
    let Some((f, step, fault)) = first else { return survey.conclude_forward(None) };
    let evidence = (f <= horizon && survey.clock.has_time()).then(|| {
        let (mut start, mut moves) = (step.from, vec![(step.action, step.state)]);
        for (action, before) in routes.hops(step.from) {
            moves.push((action, space.state(start).clone()));
            start = before;
        }
        moves.reverse();
        space.along(start, moves, fault)
    });
    Inspection { is_exhaustive: false, ..survey.conclude_forward(evidence) }
}
