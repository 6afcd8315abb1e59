//! Every petgraph graph type and adaptor as a model.

use petgraph::acyclic::Acyclic;
use petgraph::adj::List;
use petgraph::csr::Csr;
use petgraph::graph::{DiGraph, Frozen, NodeIndex};
use petgraph::graphmap::{DiGraphMap, GraphMap};
use petgraph::matrix_graph::{DiMatrix, MatrixGraph};
use petgraph::stable_graph::StableGraph;
use petgraph::visit::{
    EdgeFiltered, EdgeRef, IntoEdges, IntoEdgesDirected, NodeFiltered, NodeIndexable, Reversed,
    UndirectedAdaptor,
};
use petgraph::{Directed, EdgeType, Undirected};
use proptest::prelude::*;
use search_core::{
    Bfs, Bidirectional, DenseIndex, Dijkstra, Error, Outcome, Predecessors, State, Successors,
    from_graph,
};

use crate::support::{Graph, found, seeded, small_graphs};

/// The source, target and cost of each edge, in order.
type Edges = Vec<(usize, usize, u32)>;

fn sorted(edges: impl Iterator<Item = (usize, usize, u32)>) -> Edges {
    let mut edges = Vec::from_iter(edges);
    edges.sort();
    edges.dedup();
    edges
}

fn flipped(edges: &Edges) -> Edges {
    sorted(edges.iter().map(|&(from, to, cost)| (to, from, cost)))
}

fn both_ways(edges: &Edges) -> Edges {
    sorted(edges.iter().copied().chain(flipped(edges)))
}

/// What a graph should hold, and how it names its nodes.
struct Expected<N> {
    edges: Edges,
    is_directed: bool,
    ids: Vec<N>,
}

impl<N: State + Copy> Expected<N> {
    fn with(&self, edges: Edges) -> Self {
        Self { edges, is_directed: self.is_directed, ids: self.ids.clone() }
    }

    fn number(&self, id: N) -> usize {
        self.ids.iter().position(|&known| known == id).unwrap()
    }

    fn check_moves(
        &self,
        moves: impl Iterator<Item = (N, impl EdgeRef<NodeId = N, Weight = u32>, N)>,
    ) {
        let edges = moves.map(|(from, edge, to)| {
            assert!(!self.is_directed || (edge.source(), edge.target()) == (from, to));
            (self.number(from), self.number(to), *edge.weight())
        });
        assert_eq!(sorted(edges), self.edges);
    }

    fn check_forward<G: IntoEdges<NodeId = N, EdgeWeight = u32> + NodeIndexable>(&self, graph: G) {
        let model = from_graph(graph);
        self.check_moves(self.ids.iter().flat_map(|from| {
            model.successors(from).into_iter().map(|(edge, to)| (*from, edge, to))
        }));
        let indices = Vec::from_iter(self.ids.iter().map(|id| model.index(id)));
        assert!(indices.is_sorted_by(|a, b| a < b) && indices.last() < Some(&model.index_bound()));
    }

    fn check<G: IntoEdgesDirected<NodeId = N, EdgeWeight = u32> + NodeIndexable>(&self, graph: G) {
        self.check_forward(graph);
        let model = from_graph(graph);
        self.check_moves(self.ids.iter().flat_map(|to| {
            model.predecessors(to).into_iter().map(|(edge, from)| (from, edge, *to))
        }));
    }

    fn check_filters<G>(&self, graph: G)
    where
        G: IntoEdgesDirected<NodeId = N, EdgeWeight = u32> + NodeIndexable,
    {
        let kept = |keep: &dyn Fn(usize, usize) -> bool| {
            self.with(sorted(self.edges.iter().copied().filter(|edge| keep(edge.0, edge.1))))
        };
        self.check(graph);
        kept(&|from, to| from != 1 && to != 1)
            .check(&NodeFiltered::from_fn(graph, |node| node != self.ids[1]));
        let keep = |from, to| if self.is_directed { from < to } else { (from + to) % 3 > 0 };
        kept(&keep).check(&EdgeFiltered::from_fn(graph, |edge| {
            keep(self.number(edge.source()), self.number(edge.target()))
        }));
    }

    fn check_adaptors<G>(&self, graph: G)
    where
        G: IntoEdgesDirected<NodeId = N, EdgeWeight = u32> + NodeIndexable,
    {
        self.check_filters(graph);
        self.with(flipped(&self.edges)).check_filters(Reversed(graph));
        let undirected = Self { is_directed: false, ..self.with(both_ways(&self.edges)) };
        undirected.check_forward(UndirectedAdaptor(graph));
        undirected.check_forward(UndirectedAdaptor(Reversed(graph)));
    }
}

fn expect<Ty: EdgeType, N>(edges: &Edges, ids: impl Iterator<Item = N>) -> Expected<N> {
    let edges = if Ty::is_directed() { edges.clone() } else { both_ways(edges) };
    Expected { edges, is_directed: Ty::is_directed(), ids: ids.collect() }
}

fn every_graph_type_is_a_model<Ty: EdgeType>(nodes: usize, edges: &Edges) {
    let mut graph = petgraph::Graph::<(), u32, Ty>::default();
    let mut stable = StableGraph::<(), u32, Ty>::default();
    let mut map = GraphMap::<usize, u32, Ty>::new();
    let mut csr = Csr::<(), u32, Ty>::with_nodes(nodes);
    let mut matrix = MatrixGraph::<(), u32, std::hash::RandomState, Ty>::with_capacity(nodes);
    // Removing this leaves a gap in the indices.
    let gap = stable.add_node(());
    for node in 0..nodes {
        _ = (graph.add_node(()), stable.add_node(()), map.add_node(node), matrix.add_node(()));
    }
    stable.remove_node(gap);
    for &(from, to, cost) in edges {
        graph.add_edge(NodeIndex::new(from), NodeIndex::new(to), cost);
        stable.add_edge(NodeIndex::new(from + 1), NodeIndex::new(to + 1), cost);
        map.add_edge(from, to, cost);
        csr.add_edge(from as u32, to as u32, cost);
        matrix.add_edge(NodeIndex::new(from), NodeIndex::new(to), cost);
    }
    let by_index = expect::<Ty, _>(edges, (0..nodes).map(NodeIndex::new));
    by_index.check_adaptors(&graph);
    by_index.check(&Frozen::new(&mut &graph));
    expect::<Ty, _>(edges, (1..=nodes).map(NodeIndex::new)).check_adaptors(&stable);
    expect::<Ty, _>(edges, 0..nodes).check_adaptors(&map);
    expect::<Ty, _>(edges, 0..nodes as u32).check_forward(&csr);
    expect::<Ty, _>(edges, (0..nodes).map(NodeIndex::new)).check_forward(&matrix);
}

/// The edges of `graph`, but just one between any two nodes, which is all that some types hold.
fn single_edges(graph: &Graph) -> Edges {
    let mut joined = std::collections::HashSet::new();
    let edges = graph.edges().iter().copied();
    sorted(edges.filter(|&(from, to, _)| joined.insert((from.min(to), from.max(to)))))
}

fn matrix_of(nodes: usize, edges: &Edges) -> DiMatrix<(), u32> {
    let mut matrix = DiMatrix::with_capacity(nodes);
    let ids = Vec::from_iter((0..nodes).map(|_| matrix.add_node(())));
    edges.iter().for_each(|&(from, to, cost)| matrix.add_edge(ids[from], ids[to], cost));
    matrix
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn petgraph_graphs_are_models_directed_or_not(graph in small_graphs()) {
        every_graph_type_is_a_model::<Directed>(graph.nodes(), &single_edges(&graph));
        every_graph_type_is_a_model::<Undirected>(graph.nodes(), &single_edges(&graph));
    }

    #[test]
    fn the_types_that_are_always_directed_are_models(graph in small_graphs()) {
        let (nodes, mut edges) = (graph.nodes(), sorted(graph.edges().iter().copied()));
        edges.dedup_by_key(|&mut (from, to, _)| (from, to));
        let matrix = matrix_of(nodes, &edges);
        expect::<Directed, _>(&edges, (0..nodes).map(NodeIndex::new)).check_adaptors(&matrix);

        let mut list = List::<u32>::new();
        (0..nodes).for_each(|_| _ = list.add_node());
        edges.iter().for_each(|&(from, to, cost)| _ = list.add_edge(from as u32, to as u32, cost));
        expect::<Directed, _>(&edges, 0..nodes as u32).check_forward(&list);

        edges.retain(|(from, to, _)| from < to);
        let mut dag = DiGraph::<(), u32>::new();
        (0..nodes).for_each(|_| _ = dag.add_node(()));
        dag.extend_with_edges(edges.iter().map(|&(from, to, cost)| (from as u32, to as u32, cost)));
        let acyclic = Acyclic::try_from_graph(dag).unwrap();
        expect::<Directed, _>(&edges, (0..nodes).map(NodeIndex::new)).check(&acyclic);
    }
}

#[test]
fn a_search_from_both_ends_of_a_filtered_matrix_follows_its_edges() {
    let edges = vec![(0, 1, 1), (0, 2, 1), (0, 5, 1), (1, 4, 1), (2, 3, 1), (3, 4, 1)];
    let matrix = matrix_of(6, &edges);
    let detour = NodeFiltered::from_fn(&matrix, |node| node != NodeIndex::new(1));
    let model = from_graph(&detour).with_goal_states([4.into()]);
    let path = found(Bidirectional::dense().run(&model, 0.into()));
    let ends = path.actions().iter().map(|edge| (edge.source().index(), edge.target().index()));
    assert_eq!(Vec::from_iter(ends), [(0, 2), (2, 3), (3, 4)]);
}

#[test]
fn a_node_that_a_graph_map_lacks_is_no_panic() {
    let map = DiGraphMap::<char, ()>::from_edges([('a', 'b')]);
    for (start, goal) in [('x', 'b'), ('a', 'x'), ('x', 'y')] {
        let model = from_graph(&map).with_goal_states([goal]);
        assert_eq!(Bidirectional::new().run(&model, start), Ok(Outcome::Exhausted));
        let error = Error::IndexOutOfRange { index: 2, bound: 2 };
        assert_eq!(Bidirectional::dense().run(&model, start), Err(error));
    }
    assert_eq!(found(Bfs::dense().run(&from_graph(&map).with_goal_states(['b']), 'a')).len(), 1);
}

#[test]
fn a_dense_index_is_the_graphs_own_whatever_the_ids() {
    use search_core::DenseIndex;

    // Only the id 1 equals its index, and the id 0 is missing.
    let map = DiGraphMap::<u32, ()>::from_edges([(2, 1), (1, 70)]);
    assert_eq!([2, 1, 70, 0].map(|node| from_graph(&map).index(&node)), [0, 1, 2, 3]);
    let graph = DiGraph::<(), ()>::from_edges([(0, 1)]);
    assert_eq!([0, 1, 7].map(|node| from_graph(&graph).index(&node.into())), [0, 1, 7]);
}

#[test]
fn the_actions_of_a_petgraph_model_tell_parallel_edges_apart() {
    let graph = DiGraph::<(), u32>::from_edges([(0, 1, 3), (0, 1, 2), (0, 1, 4)]);
    let model = from_graph(&graph).with_goal_states([1.into()]).with_cost(|_, e, _| *e.weight());
    assert_eq!(found(Dijkstra::dense().run(&model, 0.into())).actions()[0].id().index(), 1);
}
