//! Bounds are optimistic.

use crate::audit::fault::Fault;
use crate::audit::finding::Evidence;
use crate::audit::graph::{BestRoutes, Graph, Route, actions_of};
use crate::audit::lookups::with_lookups;
use crate::audit::rounding::{Leeway, UNKNOWN_MOVES};
use crate::audit::scoring::Tally;
use crate::audit::survey::{EvidenceOf, Inspection, InspectionOf, Survey};
use crate::model::Objective;

pub fn bound<M: Objective>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    let Survey { model, forward: space, rules, .. } = survey;
    let graph = Graph::new(survey);
    let (from_start, to_goal) = (graph.routes_from_starts(survey), graph.routes_to_goals(survey));
    let solutions = space.roots().filter_map(|(id, _)| to_goal.get(id));
    let optimum = solutions.reduce(|best, route| if route.beats(best) { route } else { best });

    let mut states = 0;
    let evidence = space.states().find_map(|(id, state)| {
        let claimed = model.score_bound(state)?;
        let bound = Tally::of(claimed);
        if !bound.is_finite() {
            return Some(space.at(id, Fault::InvalidBound { bound: claimed.to_string() }));
        }
        let onward = to_goal.get(id)?;
        states += 1;
        // A search compares the score so far plus the bound with its best solution. An error that
        // is lost in the rounding of those numbers does no harm, such as a bound of 1e-16 at a goal.
        let through = from_start.get(id).unwrap_or_default().joined(onward);
        let margin = through.margin().max(optimum.map_or(0.0, Route::margin));
        onward.loss.is_below(rules.scoring.loss(bound), margin).then(|| {
            let fault = Fault::BoundBeaten {
                bound: claimed.to_string(),
                score: rules.scoring.loss(onward.loss),
                onward: actions_of(space, &graph.moves_of(&to_goal, id)),
            };
            space.at(id, fault)
        })
    });
    let wrong_update = wrong_update(survey, &from_start, &to_goal);
    let inspection = survey.conclude_forward(Evidence::nearer(evidence, wrong_update));
    let knows_best_routes = to_goal.are_optimal && !graph.fully_explored().contains(&false);
    let is_exhaustive = inspection.is_exhaustive && (states == 0 || knows_best_routes);
    let inspection = Inspection { states, is_exhaustive, ..inspection };
    with_lookups(inspection, survey, |state| model.score_bound(state))
}

/// The nearest move after which `score_bound_after` disagrees with `score_bound`.
fn wrong_update<M: Objective>(
    survey: &Survey<'_, M>,
    from_start: &BestRoutes,
    to_goal: &BestRoutes,
) -> Option<EvidenceOf<M>> {
    let Survey { model, forward: space, .. } = survey;
    space.steps().find_map(|step| {
        let from = space.state(step.from);
        let before = model.score_bound(from)?;
        let updated = model.score_bound_after(from, &step.action, before)?;
        let fresh = model.score_bound(&step.state);
        let is_right = fresh.is_some_and(|fresh| {
            let behind = from_start.get(step.from).unwrap_or_default();
            let ahead = to_goal.get(step.from).map_or(UNKNOWN_MOVES, |route| route.moves);
            let [before, updated, fresh] = [before, updated, fresh].map(Tally::of);
            let leeway = Leeway::of_difference(behind.moves + ahead);
            let margin = (behind.loss + before + fresh).rounding.with(leeway);
            updated.is_finite()
                && !updated.is_below(fresh, margin)
                && !fresh.is_below(updated, margin)
        });
        (!is_right).then(|| {
            let fresh = fresh.map_or("none".into(), |fresh| fresh.to_string());
            space.after(step, Fault::BoundDiffers { updated: updated.to_string(), fresh })
        })
    })
}
