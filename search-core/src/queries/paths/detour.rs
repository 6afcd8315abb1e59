//! A detour: the cheapest path from a start to a given suffix that does not touch that suffix earlier.
//!
//! This is A* backwards over the recorded edges, with the search graph's g as its heuristic. That
//! estimate is exact unless the suffix is in the way, so the search mostly runs straight to a start.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::search_graph::{Edge, EdgeId, OUTSIDE, SearchGraph};
use crate::model::{Cost, Error, Reason, State, Sum, Total};
use crate::store::memory::vec_bytes;
use crate::store::{Index, NodeId};

/// An edge of a path, with the cost from its source to the path's end.
#[derive(Clone, Copy, Debug)]
pub struct Step<C: Cost> {
    pub edge: EdgeId,
    pub onward: Total<C>,
}

#[derive(Debug, Default)]
pub struct Detours<C: Cost> {
    /// Each node's place on the marked path, counted from its end.
    places: Vec<u32>,
    marked: Vec<NodeId>,
    /// How the latest search goes on from each node that it closed.
    steps: Vec<Option<Step<C>>>,
    closed: Vec<NodeId>,
    /// Edges by f, and then by how near their source is to a start.
    open: BinaryHeap<Reverse<(Total<C>, u32, EdgeId)>>,
}

impl<C: Cost> Detours<C> {
    /// Chooses the path whose suffixes the detours must avoid. Its `nodes` come from the goal back.
    pub fn mark(&mut self, node_count: usize, nodes: impl Iterator<Item = NodeId>) {
        self.places.resize(node_count, u32::MAX);
        self.steps.resize(node_count, None);
        self.marked.drain(..).for_each(|node| self.places[node.index()] = u32::MAX);
        self.marked.extend(nodes.filter(|&node| node != OUTSIDE));
        self.marked.iter().zip(0..).for_each(|(node, place)| self.places[node.index()] = place);
    }

    /// Whether `node` is among the last `kept` of the marked path.
    #[inline]
    pub fn is_kept(&self, node: NodeId, kept: usize) -> bool {
        self.places.get(node.index()).is_some_and(|&place| (place as usize) < kept)
    }

    /// The steps, from the end back, of the cheapest path that ends with the step `last` and avoids
    /// the last `kept` nodes of the marked path. `check` is told the memory of the open list.
    pub fn search<S: State, A: Clone>(
        &mut self,
        graph: &SearchGraph<S, A, C, impl Index>,
        last: Step<C>,
        kept: usize,
        mut check: impl FnMut(usize) -> Result<(), Reason>,
    ) -> Result<Option<Vec<Step<C>>>, Error> {
        self.closed.drain(..).for_each(|node| self.steps[node.index()] = None);
        self.open.clear();
        let mut next = Some(last);
        while let Some(step) = next {
            let node = graph.edge(step.edge).from;
            if node == OUTSIDE {
                let after = |step: &Step<C>| *self.steps.get(graph.edge(step.edge).to.index())?;
                let mut steps = Vec::from_iter(std::iter::successors(Some(step), after));
                steps.reverse();
                return Ok(Some(steps));
            }
            if !self.is_closed(node) {
                check(vec_bytes::<(Total<C>, u32, EdgeId)>(self.open.len()))?;
                self.steps[node.index()] = Some(step);
                self.closed.push(node);
                for (id, &Edge { from, cost, .. }) in graph.incoming(node) {
                    if !self.is_kept(from, kept) && !self.is_closed(from) {
                        let f = step.onward.plus(Sum::of(cost))?.plus(graph.g(from))?;
                        self.open.push(Reverse((f, graph.depth(from), id)));
                    }
                }
            }
            next = self.open.pop().and_then(|Reverse((.., edge))| {
                let &Edge { to, cost, .. } = graph.edge(edge);
                // This sum succeeded when the edge was pushed.
                Some(Step {
                    edge,
                    onward: self.steps[to.index()]?.onward.plus(Sum::of(cost)).ok()?,
                })
            });
        }
        Ok(None)
    }

    #[inline]
    fn is_closed(&self, node: NodeId) -> bool {
        self.steps.get(node.index()).is_some_and(Option::is_some)
    }
}
