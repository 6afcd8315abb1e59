//! A state that dominates another has a route to a goal that is at least as good.
//!
//! The dominated state's route is real, but the dominating state may have a better route than the
//! audit has seen. So a fault is reported only if everything after the dominating state was explored.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::audit::fault::Fault;
use crate::audit::graph::{BestRoutes, Graph, Route, actions_of};
use crate::audit::survey::{Inspection, InspectionOf, Survey};
use crate::model::{Direction, Successors};
use crate::store::{NodeId, Relation, StateHasher};

/// A state is compared with at most this many others of the same key, so that the work stays linear.
const MOST_RIVALS: usize = 1000;

pub fn dominance<M: Successors, T: Relation<M>>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    let Survey { model, forward: space, rules, .. } = survey;
    let (graph, hasher) = (Graph::new(survey), StateHasher::default());
    let best = graph.routes_to_goals(survey);
    let shorter = shorter_routes(&graph, &best);
    let (are_optimal, is_explored) =
        (best.are_optimal && shorter.are_optimal, graph.fully_explored());

    let mut rivals = HashMap::<u32, Vec<NodeId>, FixedState>::default();
    for (id, state) in space.states().filter(|&(id, _)| are_optimal && is_explored[id.index()]) {
        rivals.entry(T::dominance_hash(&hasher, model, state)).or_default().push(id);
    }

    // Whether `rival` has nothing to match `route`: its best route is worse, or as good but longer.
    let falls_short = |rival: NodeId, route: Route| {
        let Some(own) = best.get(rival) else { return true };
        let is_better = |a: Route, b: Route| a.loss.is_below(b.loss, a.margin() + b.margin());
        is_better(route, own)
            || rules.scoring.is_numeric
                && !is_better(own, route)
                && own.moves > route.moves
                && shorter.get(rival).is_none_or(|shorter| is_better(route, shorter))
    };
    let evidence = space.states().find_map(|(id, state)| {
        if !T::dominates(model, state, state) {
            return Some(space.at(id, Fault::NotSelfDominant));
        }
        let route = best.get(id)?;
        let rivals = rivals.get(&T::dominance_hash(&hasher, model, state))?;
        let &rival = rivals.iter().take(MOST_RIVALS).find(|&&rival| {
            falls_short(rival, route) && T::dominates(model, space.state(rival), state)
        })?;
        let fault = Fault::Unmatched {
            dominator: space.state(rival).clone(),
            score: rules.scoring.loss(route.loss),
            onward: actions_of(space, &graph.moves_of(&best, id)),
            instead: best.get(rival).map(|own| (rules.scoring.loss(own.loss), own.moves)),
        };
        Some(space.at(id, fault))
    });
    let inspection = survey.conclude_forward(evidence);
    let is_exhaustive = inspection.is_exhaustive
        && rules.scoring.is_numeric
        && are_optimal
        && !is_explored.contains(&false)
        && rivals.values().all(|rivals| rivals.len() <= MOST_RIVALS);
    Inspection { is_exhaustive, ..inspection }
}

/// For each state, a lower bound on the loss of any route with fewer moves than its `best` route.
///
/// With floats, the best route may beat a shorter one by rounding error alone, and then its extra
/// moves are no fault. Call a move a *shortcut* if the best route after it saves moves on the best
/// route before it. Every shorter route takes a shortcut somewhere, so this finds the best route
/// that takes one.
fn shorter_routes(graph: &Graph<'_>, best: &BestRoutes) -> BestRoutes {
    let shortcuts = graph.moves.iter().filter_map(|step| {
        let route = best.get(step.to)?.extended(step.loss);
        (route.moves < best.get(step.from)?.moves).then_some((step.from, route))
    });
    graph.best_routes(Direction::Backward, shortcuts)
}

/// Reports `fault`, which is about the choice of searcher and so belongs to no particular state.
pub fn unused_dominance<M: Successors>(
    survey: &Survey<'_, M>,
    fault: Fault<M::State, M::Action>,
) -> InspectionOf<M> {
    let evidence = survey.forward.roots().next().map(|(id, _)| survey.forward.at(id, fault));
    Inspection { evidence, states: 0, is_exhaustive: false }
}
