//! A state has the same moves on every call.

use crate::audit::fault::Fault;
use crate::audit::space::Space;
use crate::audit::survey::{InspectionOf, Survey};
use crate::model::Successors;
use crate::store::NodeId;

pub fn determinism<M: Successors>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    survey.inspect_both_ways(|space| {
        let (id, _) = space.states().find(|&(id, _)| !repeats(space, id))?;
        Some(space.at(id, Fault::MovesDiffer))
    })
}

/// Compares two calls in a row with each other, and with the call that explored the state. The
/// second comparison catches a model whose moves change only after many calls.
fn repeats<M: Successors>(space: &Space<'_, M>, id: NodeId) -> bool {
    let (first, second) = (space.moves(id), space.moves(id));
    space.recalls(id, &first)
        && first.iter().map(|(_, state)| state).eq(second.iter().map(|(_, state)| state))
}
