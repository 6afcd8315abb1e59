//! The number of optimal paths, without building them.
//!
//! This is a depth-first search that remembers how many paths lead on from each node. A path may not
//! visit a node twice, so inside a cycle that number depends on the path so far, and cannot be
//! remembered. Such paths are tried one by one. The cycles are found as strongly connected components.

use std::mem::{replace, take};

use super::marks::Marks;
use super::optimal_graph::{OptimalGraph, Visit};
use super::search_graph::OUTSIDE;
use crate::limits::Meter;
use crate::model::{Cost, Error, Reason, State, Sum};
use crate::store::{Chains, Footprint, NodeId};

/// Each step within a cycle takes one state from the budget.
pub fn count_paths<S: State, A: Clone, C: Cost>(
    graph: &OptimalGraph<S, A, C>,
    mut meter: Meter,
) -> Result<u128, Error> {
    let mut steps_in_cycles = 0;
    let components = components(graph, &mut meter)?;
    let is_in_cycle = |a: NodeId, b: NodeId| components.get(a.index()) == components.get(b.index());
    // The counts by node and g. Only with floats can optimal paths reach one node at different costs.
    let mut known = Chains::<(C, u128)>::default();
    let mut marks = Marks::new(graph.nodes.len());
    // The last visit, with the paths from it so far. The stack has the earlier visits.
    let (mut top, mut paths) = (graph.visit(OUTSIDE, Sum::ZERO), 0_u128);
    let mut stack = Vec::new();
    loop {
        let table = || Chains::<(C, u128)>::bytes(known.len());
        meter.poll_with_memory(|| graph.bytes + table() + stack.bytes())?;
        let more = match top.untried.next().map(|edge| graph.follow(edge, top.g)) {
            Some(Some((OUTSIDE, _))) => 1,
            Some(Some((to, g))) if marks.allow(to, g) => {
                let is_in_cycle = is_in_cycle(top.node, to);
                if is_in_cycle {
                    meter.check(steps_in_cycles, || 0)?;
                    steps_in_cycles += 1;
                }
                match known.find(to.index() as u32, |it| !is_in_cycle && it.0 == g.value()) {
                    Some(&(_, count)) => count,
                    None => {
                        marks.enter(to);
                        stack.push((replace(&mut top, graph.visit(to, g)), take(&mut paths)));
                        0
                    }
                }
            }
            Some(_) => 0,
            None => {
                let Some((above, earlier)) = stack.pop() else { return Ok(paths) };
                let Visit { node, g, .. } = replace(&mut top, above);
                marks.leave(node, g, paths > 0);
                if !is_in_cycle(top.node, node) {
                    known.push(node.index() as u32, (g.value(), paths))?;
                }
                earlier
            }
        };
        paths = paths.checked_add(more).ok_or(Error::CountOverflow)?;
    }
}

/// A number for each node, which two nodes share only if they lie on a cycle together.
///
/// H. N. Gabow, "Path-based depth-first search for strong and biconnected components", 2000.
fn components<S: State, A: Clone, C: Cost>(
    graph: &OptimalGraph<S, A, C>,
    meter: &mut Meter,
) -> Result<Vec<Component>, Reason> {
    let mut components = vec![Component::Unseen; graph.nodes.len()];
    let (mut pending, mut boundaries) = (Vec::<NodeId>::new(), Vec::new());
    let mut stack = vec![(OUTSIDE, graph.outgoing(OUTSIDE))];
    while let Some((node, untried)) = stack.last_mut() {
        meter.poll()?;
        if let Some(edge) = untried.next() {
            let to = graph.edge(edge).to;
            match components.get(to.index()) {
                Some(Component::Unseen) => {
                    components[to.index()] = Component::Pending(pending.len() as u32);
                    boundaries.push(pending.len() as u32);
                    pending.push(to);
                    stack.push((to, graph.outgoing(to)));
                }
                Some(&Component::Pending(place)) => {
                    while boundaries.pop_if(|boundary| *boundary > place).is_some() {}
                }
                Some(Component::Rooted(_)) | None => {}
            }
        } else {
            if let Some(first) = boundaries.pop_if(|first| pending[*first as usize] == *node) {
                for member in pending.drain(first as usize..) {
                    components[member.index()] = Component::Rooted(*node);
                }
            }
            stack.pop();
        }
    }
    Ok(components)
}

#[derive(Clone, Copy, PartialEq)]
enum Component {
    Unseen,
    /// The node's place among those whose component is not complete.
    Pending(u32),
    Rooted(NodeId),
}
