//! Scores fit their type, and no cycle improves them.

use crate::audit::fault::Fault;
use crate::audit::finding::Evidence;
use crate::audit::graph::{BestRoutes, Graph, actions_of};
use crate::audit::scoring::Tally;
use crate::audit::survey::{EvidenceOf, Inspection, InspectionOf, Survey};
use crate::model::{Objective, Successors};
use crate::store::NodeId;

pub fn scores<M: Objective>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    let Survey { model, forward: space, rules, .. } = survey;
    if !rules.scoring.is_numeric {
        let evidence = space.roots().next().map(|(id, _)| space.at(id, Fault::ScoreNotNumeric));
        return survey.conclude_forward(evidence);
    }
    let zero = Tally::default();

    // A path that repeats no move scores between the sum of all negative steps and the sum of all
    // positive ones. Usually both fit, even with a bound added, and there is no more to check.
    let (mut lowest, mut highest) = (zero, zero);
    for step in space.steps() {
        let score = Tally::of(model.step_cost(space.state(step.from), &step.action, &step.state));
        if !score.is_finite() {
            return survey.conclude_forward(Some(space.after(step, Fault::InvalidScore { score })));
        }
        (lowest, highest) = (lowest + score.min(zero), highest + score.max(zero));
    }
    let all_fit = space.states().all(|(_, state)| {
        let bound = finite_bound(*model, state).unwrap_or(zero);
        let extremes = [lowest + bound.min(zero), highest + bound.max(zero)];
        extremes.into_iter().all(Tally::fits::<M::Cost>)
    });
    if all_fit {
        return survey.conclude_forward(None);
    }

    // If the best and the worst route to each state fit, so does every other route.
    let mut graph = Graph::new(survey);
    let best = graph.routes_from_starts(survey);
    let mut evidence = overflow(survey, &graph, &best, |loss| rules.scoring.loss(loss));
    graph.negate();
    let worst = graph.routes_from_starts(survey);
    // With cycles there may be no worst route, only ever longer detours that a search would not take.
    if evidence.is_none() && worst.are_optimal {
        evidence = overflow(survey, &graph, &worst, |loss| rules.scoring.loss(-loss));
    }
    let inspection = survey.conclude_forward(evidence);
    let is_exhaustive = inspection.is_exhaustive && best.are_optimal && worst.are_optimal;
    Inspection { is_exhaustive, ..inspection }
}

/// Finds one of `routes` whose score overflows when the next step or the state's bound is added.
fn overflow<M: Objective>(
    survey: &Survey<'_, M>,
    graph: &Graph<'_>,
    routes: &BestRoutes,
    score_of: impl Fn(Tally) -> Tally,
) -> Option<EvidenceOf<M>> {
    let Survey { model, forward: space, .. } = survey;
    let fits = Tally::fits::<M::Cost>;
    let score_at = |id| routes.get(id).map(|route| score_of(route.loss)).filter(|&sum| fits(sum));
    let moves_to = |id: NodeId| {
        let moves = graph.moves_of(routes, id);
        let start = moves.last().map_or(id, |step| step.from);
        (start, Vec::from_iter(moves.into_iter().rev().filter_map(|step| step.replay(space))))
    };

    let by_step = space.steps().find_map(|step| {
        let before = score_at(step.from)?;
        let score = Tally::of(model.step_cost(space.state(step.from), &step.action, &step.state));
        (!fits(before + score)).then(|| {
            let (start, mut moves) = moves_to(step.from);
            moves.push((step.action, step.state));
            space.along(start, moves, Fault::ScoreOverflow { before, score })
        })
    });
    let by_bound = space.states().find_map(|(id, state)| {
        let (before, bound) = (score_at(id)?, finite_bound(*model, state)?);
        (!fits(before + bound)).then(|| {
            let (start, moves) = moves_to(id);
            space.along(start, moves, Fault::BoundOverflow { before, bound })
        })
    });
    Evidence::nearer(by_bound, by_step)
}

/// A bound that is not finite is reported by the check of bounds.
fn finite_bound<M: Objective>(model: &M, state: &M::State) -> Option<Tally> {
    model.score_bound(state).map(Tally::of).filter(|bound| bound.is_finite())
}

pub fn improving_cycles<M: Successors>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    let Survey { forward: space, rules, .. } = survey;
    let routes = Graph::new(survey).routes_from_starts(survey);
    let evidence = routes.improving_cycle.and_then(|mut cycle| {
        let nearest = (0..cycle.len()).min_by_key(|&index| cycle[index].from)?;
        cycle.rotate_left(nearest);
        let loss = cycle.iter().fold(Tally::default(), |sum, step| sum + step.loss);
        let fault = Fault::ImprovingCycle {
            round: actions_of(space, &cycle),
            score: rules.scoring.loss(loss),
            severity: survey.severity_of_improving_cycles(),
        };
        Some(space.at(cycle[0].from, fault))
    });
    let inspection = survey.conclude_forward(evidence);
    Inspection { is_exhaustive: inspection.is_exhaustive && routes.are_optimal, ..inspection }
}
