//! What depth-first searches assume: that moves are undone, that updated estimates are right, and
//! that an acyclic model has no cycle.

use std::collections::VecDeque;

use crate::audit::clock::Clock;
use crate::audit::fault::Fault;
use crate::audit::space::Space;
use crate::audit::survey::{EvidenceOf, InspectionOf, Survey};
use crate::audit::tolerance::Tolerance;
use crate::model::{Heuristic, InPlace, Successors};
use crate::store::NodeId;

/// `undo` restores the state, and so does an action that `reverses` another.
pub fn undo<M: Successors>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    let Survey { model, forward: space, .. } = survey;
    survey.conclude_forward(space.steps().find_map(|step| {
        let (moves, from) = (model.as_in_place()?, space.state(step.from));
        let mut left = step.state.clone();
        moves.undo(&mut left, &step.action);
        if left != *from {
            return Some(space.after(step, Fault::NotUndone { left }));
        }
        let (action, reached) = space
            .moves(space.find(&step.state)?)
            .into_iter()
            .find(|(action, reached)| moves.reverses(action, &step.action) && reached != from)?;
        Some(space.after(step, Fault::NotReversed { action, reached }))
    }))
}

/// The nearest move after which `estimate_after` disagrees with `estimate`.
pub fn stale_estimate<M: Heuristic>(survey: &Survey<'_, M>) -> Option<EvidenceOf<M>> {
    let Survey { model, forward: space, .. } = survey;
    let tolerance = Tolerance::new(survey);
    space.steps().find_map(|step| {
        let from = space.state(step.from);
        let before = model.estimate(from);
        let updated = model.estimate_after(from, &step.action, before)?;
        let fresh = model.estimate(&step.state);
        let exceeds = |a, b| tolerance.exceeds_across_move(step.from, a, b);
        let is_nan = updated.partial_cmp(&updated).is_none();
        (is_nan || exceeds(updated, fresh) || exceeds(fresh, updated)).then(|| {
            let (updated, fresh) = (updated.to_string(), fresh.to_string());
            space.after(step, Fault::StaleEstimate { updated, fresh })
        })
    })
}

pub fn acyclicity<M: Successors>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    let space = &survey.forward;
    survey.conclude_forward(state_on_cycle(space, survey.clock).and_then(|id| {
        let round = shortest_round(space, id, survey.clock)?;
        Some(space.at(id, Fault::Cycle { round }))
    }))
}

/// The moves from `id` that stay within the space.
fn links<M: Successors>(
    space: &Space<'_, M>,
    id: NodeId,
) -> impl Iterator<Item = (M::Action, NodeId)> {
    space.moves(id).into_iter().filter_map(|(action, state)| Some((action, space.find(&state)?)))
}

/// Searches depth first for a move to an ancestor, and gives the nearest state of that cycle.
fn state_on_cycle<M: Successors>(space: &Space<'_, M>, clock: &Clock) -> Option<NodeId> {
    #[derive(Clone, Copy)]
    enum Mark {
        New,
        OnPath { depth: usize },
        Done,
    }
    let mut marks = vec![Mark::New; space.len()];
    let mut roots = space.states().map(|(id, _)| id);
    let mut path = Vec::<(NodeId, Vec<NodeId>)>::new();
    loop {
        let next = match path.last_mut().map(|(id, untried)| (*id, untried.pop())) {
            Some((_, Some(next))) => next,
            Some((id, None)) => {
                marks[id.index()] = Mark::Done;
                path.pop();
                continue;
            }
            None => roots.next()?,
        };
        match marks[next.index()] {
            Mark::OnPath { depth } => return path[depth..].iter().map(|&(id, _)| id).min(),
            Mark::Done => {}
            Mark::New if !clock.has_time() => return None,
            Mark::New => {
                marks[next.index()] = Mark::OnPath { depth: path.len() };
                path.push((next, links(space, next).map(|(_, to)| to).collect()));
            }
        }
    }
}

/// The fewest actions that lead from `start` back to it.
fn shortest_round<M: Successors>(
    space: &Space<'_, M>,
    start: NodeId,
    clock: &Clock,
) -> Option<Vec<M::Action>> {
    let mut reached_by = vec![None; space.len()];
    let mut queue = VecDeque::from([start]);
    while reached_by[start.index()].is_none() {
        let from = queue.pop_front().filter(|_| clock.has_time())?;
        for (action, to) in links(space, from) {
            reached_by[to.index()].get_or_insert_with(|| {
                queue.push_back(to);
                (action, from)
            });
        }
    }
    let (mut round, mut at) = (Vec::new(), start);
    while let Some((action, from)) = reached_by[at.index()].take() {
        round.push(action);
        at = from;
    }
    round.reverse();
    Some(round)
}
