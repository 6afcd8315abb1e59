//! Any petgraph graph as a model.

use petgraph::Direction::Incoming;
use petgraph::visit::{EdgeRef, IntoEdges, IntoEdgesDirected, NodeIndexable};

use super::adapter::Adapter;
use super::capabilities::{DenseIndex, Predecessors};
use super::problem::Successors;
use super::state::State;

/// Makes a model from a reference to a petgraph graph. States are its nodes and actions its edges.
///
/// The model has [`DenseIndex`], and [`Predecessors`] if the graph can list incoming edges. Start
/// only from nodes of the graph: petgraph panics when a dense searcher asks a `GraphMap` for another.
///
/// ```
/// use petgraph::graph::DiGraph;
/// use search_core::{Dijkstra, from_graph};
///
/// let roads = DiGraph::<(), u32>::from_edges([(0, 1, 2), (1, 2, 2), (0, 2, 5)]);
/// let trip = from_graph(&roads).with_goal_states([2.into()]).with_cost(|_, road, _| *road.weight());
///
/// assert_eq!(Dijkstra::dense().run(&trip, 0.into())?.found().unwrap().cost(), 4);
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn from_graph<G: IntoEdges<NodeId: State>>(graph: G) -> Adapter<FromGraph<G>> {
    Adapter::new(FromGraph(graph))
}

#[derive(Clone, Debug)]
pub struct FromGraph<G>(G);

/// Graph types disagree on which way round they report an undirected edge.
fn far_end<E: EdgeRef<NodeId: PartialEq>>(edge: E, near: E::NodeId) -> (E, E::NodeId) {
    (edge, if edge.source() == near { edge.target() } else { edge.source() })
}

impl<G: IntoEdges<NodeId: State>> Successors for FromGraph<G> {
    type State = G::NodeId;
    type Action = G::EdgeRef;

    fn successors(&self, &node: &G::NodeId) -> impl IntoIterator<Item = (G::EdgeRef, G::NodeId)> {
        self.0.edges(node).map(move |edge| far_end(edge, node))
    }

    /// A node's edges are a linked list, so this follows many lists in step.
    fn prefetch_moves<'a>(&self, mut nodes: impl Iterator<Item = &'a G::NodeId>)
    where
        G::NodeId: 'a,
    {
        let mut lists: [_; 32] =
            std::array::from_fn(|_| nodes.next().map(|&node| self.0.edges(node)));
        for _ in 0..8 {
            for edges in lists.iter_mut().flatten() {
                edges.next();
            }
        }
        std::hint::black_box(&lists);
    }
}

impl<G: IntoEdgesDirected<NodeId: State>> Predecessors for FromGraph<G> {
    fn predecessors(&self, &node: &G::NodeId) -> impl IntoIterator<Item = (G::EdgeRef, G::NodeId)> {
        self.0.edges_directed(node, Incoming).map(move |edge| far_end(edge, node))
    }
}

impl<G: IntoEdges<NodeId: State> + NodeIndexable> DenseIndex for FromGraph<G> {
    fn index_bound(&self) -> usize {
        self.0.node_bound()
    }

    fn index(&self, &node: &G::NodeId) -> usize {
        self.0.to_index(node)
    }
}
