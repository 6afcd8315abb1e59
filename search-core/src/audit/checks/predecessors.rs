//! Predecessors mirror successors. Only states are compared, since actions need not be `PartialEq`.

use super::{EvidenceOf, InspectionOf};
use crate::audit::fault::Fault;
use crate::audit::finding::Evidence;
use crate::audit::space::{Direction, Space};
use crate::audit::survey::Survey;
use crate::model::Predecessors;

pub fn predecessors<M: Predecessors>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    survey.inspect_both_ways(|space| match space.direction {
        Direction::Forward => Evidence::nearer(missing(survey), invented(survey, space)),
        Direction::Backward => invented(survey, space),
    })
}

/// A move that the predecessors leave out.
fn missing<M: Predecessors>(survey: &Survey<'_, M>) -> Option<EvidenceOf<M>> {
    let Survey { model, forward: space, .. } = survey;
    let step = space
        .steps()
        .find(|step| !includes(model.predecessors(&step.state), space.state(step.from)))?;
    Some(space.after(step, Fault::MissingPredecessor))
}

/// A predecessor that has no such move. A goal is excused, since no search asks for its moves.
fn invented<M: Predecessors>(
    survey: &Survey<'_, M>,
    space: &Space<'_, M>,
) -> Option<EvidenceOf<M>> {
    let model = survey.model;
    space.states().find_map(|(id, state)| {
        let (action, claimed) = model.predecessors(state).into_iter().find(|(_, claimed)| {
            !survey.ends_at(claimed) && !includes(model.successors(claimed), state)
        })?;
        Some(space.at(id, Fault::FalsePredecessor { claimed, action }))
    })
}

fn includes<A, S: Eq>(moves: impl IntoIterator<Item = (A, S)>, wanted: &S) -> bool {
    moves.into_iter().any(|(_, state)| state == *wanted)
}
