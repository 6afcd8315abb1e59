//! Leaving out redundant moves makes no state more expensive to reach.
//!
//! A cheapest path takes only *tight* moves: those that reach their target at its least cost. So the
//! check follows tight moves from the starts, never a redundant one after the move before it, and
//! looks for a state that it cannot reach in that way.
//!
//! Like IDA*, it follows only paths that visit no state twice. Tight moves that cost nothing can form a
//! cycle, and going round it would let a redundant move be made after all. Each move is followed only
//! once, so with such a cycle the check can refuse a model that is right, but never pass a wrong one.

use crate::audit::cheapest::CheapestRoutes;
use crate::audit::fault::Fault;
use crate::audit::survey::{Inspection, InspectionOf, Survey};
use crate::model::{Cost, Direction, Successors};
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
    let g = |id| routes.get(id).map(|route| route.cost.value());

    // Each entry is a state, its depth, and the action by which an allowed cheapest path gets there.
    let mut arrivals = Vec::from_iter(roots().map(|id| (id, 0, None)));
    let mut is_reached = vec![false; space.len()];
    let (mut path, mut is_on_path) = (Vec::<NodeId>::new(), vec![false; space.len()]);
    let mut untaken: Vec<Option<Vec<(M::Action, NodeId)>>> = vec![None; space.len()];
    while let Some((from, depth, previous)) = arrivals.pop().filter(|_| survey.clock.has_time()) {
        path.drain(depth..).for_each(|left| is_on_path[left.index()] = false);
        path.push(from);
        (is_reached[from.index()], is_on_path[from.index()]) = (true, true);
        let tight = |(action, state): (M::Action, M::State)| {
            let cost = step_cost(space.state(from), &action, &state).checked().ok()?;
            let to = space.find(&state)?;
            (!g(to)?.is_clearly_below(g(from)?.plus(cost).ok()?)).then_some((action, to))
        };
        let moves = untaken[from.index()]
            .get_or_insert_with(|| space.moves(from).into_iter().filter_map(tight).collect());
        let allowed = moves.extract_if(.., |(action, to)| {
            !is_on_path[to.index()]
                && previous.as_ref().is_none_or(|previous| !model.is_redundant(action, previous))
        });
        arrivals.extend(allowed.map(|(action, to)| (to, depth + 1, Some(action))));
    }

    // Beyond the nearest goal or the edge of the space, an allowed path may lead through states that
    // were not explored.
    let is_edge = |id| space.moves(id).iter().any(|(_, state)| space.find(state).is_none());
    let ends = space.states().filter(|&(id, state)| survey.ends_at(state) || is_edge(id));
    let horizon = ends.filter_map(|(id, _)| g(id)).reduce(|a, b| if b < a { b } else { a });
    survey.conclude_forward(space.states().find_map(|(id, _)| {
        let cost = g(id).filter(|&cost| horizon.is_none_or(|horizon| cost <= horizon))?;
        let fault = || Fault::NeedsRedundantMove { cost: cost.to_string() };
        (!is_reached[id.index()]).then(|| space.at(id, fault()))
    }))
}
