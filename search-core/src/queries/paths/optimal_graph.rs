//! The part of a search graph that lies on cheapest paths.
//!
//! An edge is *tight* if it lies on a cheapest path to its target. The optimal paths are the paths that
//! have only tight edges. With floats, an edge can be tight apart from a rounding error. That error is
//! its *slack*, and the slack of a whole path must stay within the tolerance too.

use std::ops::Range;

use super::search_graph::{Edge, EdgeId, OUTSIDE, SearchGraph};
use crate::algorithms::best_first::Reach;
use crate::limits::Meter;
use crate::model::{Cost, Reason, State};
use crate::store::{Index, Node, NodeId, OpenList};

/// Every edge lies on a path to a goal. Any cycle consists of moves that cost nothing.
#[derive(Clone, Debug)]
pub struct OptimalGraph<S, A, C> {
    /// Every node that the search met, whether it is on a cheapest path or not.
    pub nodes: Vec<Node<S, A, Reach<C>>>,
    pub edges: Vec<Edge<A, C>>,
    pub cheapest: Option<C>,
    /// The edges from each node, and lastly those to the starts.
    outgoing: Vec<Range<EdgeId>>,
    pub bytes: usize,
}

impl<S: State, A: Clone, C: Cost> OptimalGraph<S, A, C> {
    pub fn new(graph: SearchGraph<S, A, C, impl Index>, meter: &mut Meter) -> Result<Self, Reason> {
        let is_optimal = optimal_edges(&graph, meter)?;
        let (cheapest, bytes) = (graph.cheapest, graph.bytes(0));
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

    /// The target of `edge`, and the cost of a path that has cost `g` so far and then takes the edge.
    /// `None` if that is clearly more than the cheapest path to the target costs.
    #[inline]
    pub fn follow(&self, edge: EdgeId, g: C) -> Option<(NodeId, C)> {
        let &Edge { to, cost, .. } = self.edge(edge);
        let least = self.nodes.get(to.index()).map(|node| node.data.g).or(self.cheapest)?;
        g.plus(cost).ok().filter(|&g| !least.is_clearly_below(g)).map(|g| (to, g))
    }
}

/// Marks the edges of the optimal paths. This searches back from the goals along tight edges, least
/// slack first, until the slack is more than rounding can explain.
fn optimal_edges<S: State, A: Clone, C: Cost>(
    graph: &SearchGraph<S, A, C, impl Index>,
    meter: &mut Meter,
) -> Result<Vec<bool>, Reason> {
    let mut is_optimal = vec![false; graph.edge_count() as usize];
    let Some(cheapest) = graph.cheapest else { return Ok(is_optimal) };
    let mut least_slack = vec![f64::INFINITY; graph.node_count()];
    let mut open = OpenList::default();
    open.clear();
    open.push(0.0, OUTSIDE);
    while let Some(entry) = open.pop() {
        let (node, slack_after) = (entry.node, entry.f);
        if least_slack.get(node.index()).is_some_and(|&least| least < slack_after) {
            continue;
        }
        meter.poll()?;
        let least = if node == OUTSIDE { cheapest } else { graph.g(node) };
        for (id, edge) in graph.incoming(node) {
            let Ok(g) = graph.g(edge.from).plus(edge.cost) else { continue };
            let slack = slack_after + (g.to_f64() - least.to_f64()).max(0.0);
            if least.is_clearly_below(g) || slack > C::ROUNDING * cheapest.to_f64() {
                continue;
            }
            is_optimal[id as usize] = true;
            if let Some(known) = least_slack.get_mut(edge.from.index())
                && slack < *known
            {
                *known = slack;
                open.push(slack, edge.from);
            }
        }
    }
    Ok(is_optimal)
}
