//! The part of a search graph that lies on cheapest paths.
//!
//! An edge is *tight* if it lies on a cheapest path to its target. The optimal paths are the paths that
//! have only tight edges. With floats, many edges that each tie might add up to a path that does not, so
//! a path must also tie with the cheapest one as a whole.

use std::ops::Range;

use super::search_graph::{Edge, EdgeId, Node, OUTSIDE, SearchGraph};
use crate::limits::Meter;
use crate::model::{Cost, Reason, State, Sum};
use crate::store::{Entry, Footprint, Index, NodeId, OpenList};

/// Every edge lies on a path to a goal. Any cycle consists of moves that cost nothing.
#[derive(Clone, Debug)]
pub struct OptimalGraph<S, A, C: Cost> {
    /// Every node that the search met, whether it is on a cheapest path or not.
    pub nodes: Vec<Node<S, C>>,
    pub edges: Vec<Edge<A, C>>,
    pub cheapest: Option<Sum<C>>,
    /// The edges from each node, and lastly those to the starts.
    outgoing: Vec<Range<EdgeId>>,
    pub bytes: usize,
}

/// A node on the path of a depth-first walk through the graph.
#[derive(Clone, Debug)]
pub struct Visit<C: Cost> {
    pub node: NodeId,
    pub g: Sum<C>,
    pub untried: Range<EdgeId>,
}

impl<S: State, A: Clone, C: Cost> OptimalGraph<S, A, C> {
    pub fn new(graph: SearchGraph<S, A, C, impl Index>, meter: &mut Meter) -> Result<Self, Reason> {
        let is_optimal = optimal_edges(&graph, meter)?;
        let (cheapest, bytes) = (graph.cheapest, graph.bytes());
        let (nodes, mut edges) = graph.into_parts();
        let mut verdicts = is_optimal.into_iter();
        edges.retain(|_| verdicts.next() == Some(true));

        let mut outgoing = vec![0..0; nodes.len() + 1];
        let mut end = 0;
        for siblings in edges.chunk_by(|a, b| a.from == b.from) {
            end += siblings.len() as EdgeId;
            outgoing[siblings[0].from.index().min(nodes.len())] =
                end - siblings.len() as EdgeId..end;
        }
        Ok(Self { nodes, edges, cheapest, outgoing, bytes })
    }

    #[inline]
    pub fn edge(&self, id: EdgeId) -> &Edge<A, C> {
        &self.edges[id as usize]
    }

    #[inline]
    pub fn outgoing(&self, node: NodeId) -> Range<EdgeId> {
        self.outgoing[node.index().min(self.nodes.len())].clone()
    }

    #[inline]
    pub fn visit(&self, node: NodeId, g: Sum<C>) -> Visit<C> {
        Visit { node, g, untried: self.outgoing(node) }
    }

    /// The target of `edge`, and the cost of a path that has cost `g` so far and then takes the edge.
    /// `None` if that is clearly more than the cheapest path to the target costs.
    #[inline]
    pub fn follow(&self, edge: EdgeId, g: Sum<C>) -> Option<(NodeId, Sum<C>)> {
        let &Edge { to, cost, .. } = self.edge(edge);
        let least = self.nodes.get(to.index()).map(|(_, reach)| reach.g).or(self.cheapest)?;
        g.plus(cost).ok().filter(|&g| !least.is_clearly_below(g)).map(|g| (to, g))
    }
}

/// Marks the edges of the optimal paths. This is Dijkstra's algorithm, back from the goals along tight edges.
fn optimal_edges<S: State, A: Clone, C: Cost>(
    graph: &SearchGraph<S, A, C, impl Index>,
    meter: &mut Meter,
) -> Result<Vec<bool>, Reason> {
    let mut is_optimal = vec![false; graph.edge_count() as usize];
    let Some(cheapest) = graph.cheapest else { return Ok(is_optimal) };
    let mut least_onward = vec![None; graph.node_count()];
    let mut open = OpenList::default();
    open.push(Entry { f: Sum::ZERO, ticket: OUTSIDE.index() as u32, depth: 0 });
    while let Some(Entry { f: rest, ticket, .. }) = open.pop() {
        let node = NodeId::new(ticket as usize);
        if least_onward.get(node.index()).is_some_and(|&least| least < Some(rest)) {
            continue;
        }
        meter.poll()?;
        let least = if node == OUTSIDE { cheapest } else { graph.g(node) };
        for (id, edge) in graph.incoming(node) {
            let (before, onward) = (graph.g(edge.from), rest.plus(edge.cost));
            let (Ok(g), Ok(onward)) = (before.plus(edge.cost), onward) else { continue };
            let Ok(Some(whole)) = before.plus_or_beyond(onward) else { continue };
            if least.is_clearly_below(g) || cheapest.is_clearly_below(whole) {
                continue;
            }
            is_optimal[id as usize] = true;
            if let Some(known) = least_onward.get_mut(edge.from.index())
                && known.is_none_or(|known| onward < known)
            {
                *known = Some(onward);
                open.push(Entry { f: onward, ticket: edge.from.index() as u32, depth: 0 });
            }
        }
    }
    Ok(is_optimal)
}
