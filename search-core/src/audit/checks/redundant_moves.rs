//! Leaving out redundant moves makes no state more expensive to reach.
//!
//! A cheapest path takes only *tight* moves: those that reach their target at its least cost. So the
//! check follows tight moves from the starts, never a redundant one after the move before it, and
//! looks for a state that it cannot reach in that way.
//!
//! Such a path may go round a cycle that costs nothing, which IDA* never does. If the check may have
//! followed such a cycle, finding no fault is not a proof.

use crate::audit::cheapest::CheapestRoutes;
use crate::audit::fault::Fault;
use crate::audit::finding::Direction;
use crate::audit::survey::{Inspection, InspectionOf, Survey};
use crate::model::{Cost, Successors};
use crate::store::NodeId;

pub fn redundant_moves<M: Successors, C: Cost>(
    survey: &Survey<'_, M>,
    step_cost: impl Fn(&M::State, &M::Action, &M::State) -> C,
) -> InspectionOf<M> {
    let Survey { model, forward: space, .. } = survey;
    let has_redundant_moves = space.steps().any(|step| {
        let onward = space.find(&step.state).map(|to| space.moves(to)).unwrap_or_default();
        onward.iter().any(|(action, _)| model.is_redundant(action, &step.action))
    });
    if !has_redundant_moves {
        return Inspection { states: 0, ..survey.conclude_forward(None) };
    }
    let roots = || space.roots().map(|(id, _)| id);
    let routes = CheapestRoutes::with_costs(space, Direction::Forward, roots(), &step_cost);
    let g = |id| routes.get(id).map(|route| route.cost);

    // Each entry is a state, and the action by which an allowed cheapest path gets there.
    let mut arrivals = Vec::from_iter(roots().map(|id| (id, None)));
    let mut is_reached = vec![false; space.len()];
    let mut may_have_cycled = false;
    let mut untaken: Vec<Option<Vec<(M::Action, NodeId)>>> = vec![None; space.len()];
    while let Some((from, previous)) = arrivals.pop().filter(|_| survey.clock.has_time()) {
        is_reached[from.index()] = true;
        let tight = |(action, state): (M::Action, M::State)| {
            let cost = step_cost(space.state(from), &action, &state).checked().ok()?;
            let to = space.find(&state)?;
            (!g(to)?.is_clearly_below(g(from)?.plus(cost).ok()?)).then_some((action, to))
        };
        let moves = untaken[from.index()]
            .get_or_insert_with(|| space.moves(from).into_iter().filter_map(tight).collect());
        let allowed = moves.extract_if(.., |(action, _)| {
            previous.as_ref().is_none_or(|previous| !model.is_redundant(action, previous))
        });
        for (action, to) in allowed {
            let is_free = g(from).zip(g(to)).is_some_and(|(from, to)| !from.is_clearly_below(to));
            may_have_cycled |= is_free && is_reached[to.index()];
            arrivals.push((to, Some(action)));
        }
    }

    // Beyond the nearest goal or the edge of the space, an allowed path may lead through states that
    // were not explored.
    let is_edge = |id| space.moves(id).iter().any(|(_, state)| space.find(state).is_none());
    let ends = space.states().filter(|&(id, state)| survey.ends_at(state) || is_edge(id));
    let horizon = ends.filter_map(|(id, _)| g(id)).reduce(|a, b| if b < a { b } else { a });
    let mut inspection = survey.conclude_forward(space.states().find_map(|(id, _)| {
        let cost = g(id).filter(|&cost| horizon.is_none_or(|horizon| cost <= horizon))?;
        let fault = || Fault::NeedsRedundantMove { cost: cost.to_string() };
        (!is_reached[id.index()]).then(|| space.at(id, fault()))
    }));
    inspection.is_exhaustive &= !may_have_cycled;
    inspection
}
