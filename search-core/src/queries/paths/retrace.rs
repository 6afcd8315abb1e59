//! Real paths for a state whose `Eq` takes mirror images to be equal.
//!
//! The graph keeps one state for each node, and the moves of that state. A path may enter the node by
//! a move to a mirror image of that state, whose actions are different. So the path is followed again
//! in the model, from its start.

use super::search_graph::{Edge, EdgeId, path_along};
use crate::algorithms::best_first::Reach;
use crate::model::{Cost, Path, State, Successors, Termination};
use crate::store::Node;

/// The real path along the edges `ids`, of which the first leads to a start.
///
/// Several moves may lead to equal states at the same cost. If the path takes the nth such edge, this
/// takes the nth such move, so that different paths stay different.
pub fn retrace<M: Successors, C: Cost>(
    model: &M,
    step_cost: impl Fn(&M, &M::State, &M::Action, &M::State) -> C,
    nodes: &[Node<M::State, M::Action, Reach<C>>],
    edges: &[Edge<M::Action, C>],
    ids: impl Iterator<Item = EdgeId> + Clone,
    cost: C,
) -> Path<M::State, M::Action, C> {
    let mut path = path_along(nodes, ids.clone().map(|id| &edges[id as usize]), cost);
    let ((states, actions, _), mut is_real) = (path.parts_mut(), true);
    for (at, (action, id)) in actions.iter_mut().zip(ids.skip(1)).enumerate() {
        let (edge, (before, after)) = (&edges[id as usize], edges.split_at(id as usize));
        let is_sibling = |other: &&Edge<_, C>| other.from == edge.from;
        let earlier = before.iter().rev().take_while(is_sibling).filter(|it| it.to == edge.to);
        // The path is real for as long as it takes the very moves that made its nodes' states.
        is_real = is_real
            && nodes[edge.to.index()].parent == edge.from
            && earlier.clone().next().is_none()
            && after[1..].iter().take_while(is_sibling).all(|later| later.to != edge.to);
        if is_real {
            continue;
        }
        let (from, wanted) = (&states[at], &states[at + 1]);
        let moves = || model.successors(from).into_iter().filter(|(_, to)| to == wanted);
        let cost_of = |(action, to): &(M::Action, M::State)| step_cost(model, from, action, to);
        let rank = earlier.filter(|it| it.cost == edge.cost).count();
        let exact = moves().filter(|step| cost_of(step) == edge.cost).nth(rank);
        // The float costs of mirror images may differ by a rounding error.
        let is_near =
            |cost: C| !cost.is_clearly_below(edge.cost) && !edge.cost.is_clearly_below(cost);
        if let Some(step) = exact.or_else(|| moves().find(|step| is_near(cost_of(step)))) {
            (*action, states[at + 1]) = step;
        }
    }
    path
}

/// Whether a move from `from` leads to a state that equals `kept`, but lists its moves in another
/// order. That shows the two to be mirror images.
///
/// If `kept` is a goal, this gives `false` without comparing. No search asks for the moves of a goal,
/// so a model may panic if it is asked for them.
pub fn meets_mirror_image<S: State>(
    model: &impl Termination<State = S>,
    from: &S,
    kept: &S,
) -> bool {
    let targets = |state| model.successors(state).into_iter().map(|(_, to)| to);
    let is_mirrored =
        |to: &S| !model.successors(to).into_iter().map(|(_, to)| to).eq(targets(kept));
    !model.is_terminal(kept) && targets(from).any(|to| to == *kept && is_mirrored(&to))
}
