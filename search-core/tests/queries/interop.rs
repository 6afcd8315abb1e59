//! petgraph graphs as models and as results, serde, and threads.

use petgraph::csr::Csr;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::graphmap::GraphMap;
use petgraph::matrix_graph::MatrixGraph;
use petgraph::stable_graph::StableGraph;
use petgraph::visit::{EdgeRef, IntoEdges, IntoEdgesDirected, NodeIndexable, Reversed};
use petgraph::{Directed, EdgeType, Undirected};
use proptest::prelude::*;
use search_core::{
    AStar, Bfs, Bidirectional, Budget, Cancel, Census, Dijkstra, Distances, Error, GraphRecorder,
    OptimalPaths, Outcome, Reachable, Reason, Run, ShortestPaths, State, Stats, Walked, from_graph,
};
use serde_json::json;

use crate::support::{Graph, Route, found, seeded, small_graphs};

/// Checks the distances from node 0 of `graph`, which has the edges of `plain`.
fn has_the_distances_of<G>(plain: &Graph, graph: G, id: impl Fn(usize) -> G::NodeId)
where
    G: IntoEdges<NodeId: State, EdgeWeight = u32> + NodeIndexable,
{
    let model = from_graph(graph).with_cost(|_, edge, _| *edge.weight());
    let hashed = Dijkstra::new().start(&model, [id(0)]).distances().unwrap();
    let dense = Dijkstra::dense().start(&model, [id(0)]).distances().unwrap();
    let expected = plain.distances();
    for node in 0..plain.nodes() {
        assert_eq!(
            [hashed.get(&id(node)), dense.get(&id(node))],
            [expected.get(&node).copied(); 2]
        );
    }
}

/// Also checks a search from both ends to each node.
fn has_the_paths_of<G>(plain: &Graph, graph: G, id: impl Fn(usize) -> G::NodeId)
where
    G: IntoEdgesDirected<NodeId: State, EdgeWeight = u32> + NodeIndexable,
{
    has_the_distances_of(plain, graph, &id);
    let depths = plain.with_unit_costs().distances();
    for goal in 0..plain.nodes() {
        let model = from_graph(graph).with_goal_states([id(goal)]);
        let path = Bidirectional::dense().run(&model, id(0)).unwrap().found();
        assert_eq!(path.as_ref().map(|path| path.cost()), depths.get(&goal).copied());
        for ends in path.iter().flat_map(|path| path.states().windows(2)) {
            assert!(plain.edges().iter().any(|&(from, to, _)| [id(from), id(to)] == ends));
        }
    }
}

fn every_graph_type_is_a_model<Ty: EdgeType>(nodes: usize, edges: &[(usize, usize, u32)]) {
    let back =
        edges.iter().map(|&(from, to, cost)| (to, from, cost)).filter(|_| !Ty::is_directed());
    let plain = Graph::new(nodes, edges.iter().copied().chain(back));

    let mut graph = petgraph::Graph::<(), u32, Ty>::default();
    let mut reversed = graph.clone();
    let mut stable = StableGraph::<(), u32, Ty>::default();
    let mut map = GraphMap::<usize, u32, Ty>::new();
    let mut csr = Csr::<(), u32, Ty>::with_nodes(nodes);
    // Removing this leaves a gap in the indices.
    let gap = stable.add_node(());
    for node in 0..nodes {
        _ = (graph.add_node(()), reversed.add_node(()), stable.add_node(()), map.add_node(node));
    }
    stable.remove_node(gap);
    let (id, stable_id) = (NodeIndex::new, |node| NodeIndex::new(node + 1));
    for &(from, to, cost) in edges {
        graph.add_edge(id(from), id(to), cost);
        reversed.add_edge(id(to), id(from), cost);
        stable.add_edge(stable_id(from), stable_id(to), cost);
        map.add_edge(from, to, cost);
        csr.add_edge(from as u32, to as u32, cost);
    }
    has_the_paths_of(&plain, &graph, id);
    has_the_paths_of(&plain, Reversed(&reversed), id);
    has_the_paths_of(&plain, &stable, stable_id);
    has_the_paths_of(&plain, &map, |node| node);
    has_the_distances_of(&plain, &csr, |node| node as u32);
}

/// The edges of `graph`, but just one between any two nodes, which is all that some types hold.
fn single_edges(graph: &Graph) -> Vec<(usize, usize, u32)> {
    let mut joined = std::collections::HashSet::new();
    let edges = graph.edges().iter().copied();
    edges.filter(|&(from, to, _)| joined.insert((from.min(to), from.max(to)))).collect()
}

fn recorded_edges(recorder: GraphRecorder<usize, usize>, graph: &Graph) -> Vec<usize> {
    let recorded = recorder.into_graph();
    for edge in recorded.edge_references() {
        let (from, to, _) = graph.edges()[*edge.weight()];
        assert_eq!((recorded[edge.source()], recorded[edge.target()]), (from, to));
    }
    let mut edges = Vec::from_iter(recorded.edge_weights().copied());
    edges.sort();
    edges
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn petgraph_graphs_are_models_directed_or_not(graph in small_graphs()) {
        every_graph_type_is_a_model::<Directed>(graph.nodes(), &single_edges(&graph));
        every_graph_type_is_a_model::<Undirected>(graph.nodes(), &single_edges(&graph));
    }

    #[test]
    fn a_matrix_graph_is_a_model(graph in small_graphs()) {
        let plain = Graph::new(graph.nodes(), single_edges(&graph));
        let mut matrix = MatrixGraph::<(), u32>::with_capacity(plain.nodes());
        let ids = Vec::from_iter((0..plain.nodes()).map(|_| matrix.add_node(())));
        plain.edges().iter().for_each(|&(from, to, cost)| matrix.add_edge(ids[from], ids[to], cost));
        has_the_paths_of(&plain, &matrix, |node| ids[node]);
    }

    #[test]
    fn a_recorder_has_each_edge_once_however_often_a_search_meets_it(graph in small_graphs()) {
        each_search!(|mut search, _| {
            let mut recorder = GraphRecorder::new();
            _ = search.start(&graph, graph.starts()).observe(&mut recorder).resume().unwrap();
            assert!(recorded_edges(recorder, &graph).is_sorted_by(|a, b| a < b));
        });
    }

    #[test]
    fn a_recorded_exploration_is_the_reachable_part_of_the_graph(graph in small_graphs()) {
        let reachable = graph.distances();
        let is_reachable = |&edge: &usize| reachable.contains_key(&graph.edges()[edge].0);
        let mut recorder = GraphRecorder::new();
        Bfs::new().start(&graph, graph.starts()).observe(&mut recorder).census().unwrap();
        assert_eq!(recorder.clone().into_graph().node_count(), reachable.len());
        let expected = Vec::from_iter((0..graph.edges().len()).filter(is_reachable));
        assert_eq!(recorded_edges(recorder, &graph), expected);
    }
}

#[test]
fn the_actions_of_a_petgraph_model_tell_parallel_edges_apart() {
    let graph = DiGraph::<(), u32>::from_edges([(0, 1, 3), (0, 1, 2), (0, 1, 4)]);
    let model = from_graph(&graph).with_goal_states([1.into()]).with_cost(|_, e, _| *e.weight());
    assert_eq!(found(Dijkstra::new().run(&model, 0.into())).actions()[0].id().index(), 1);
}

macro_rules! assert_round_trip {
    ($value:expr, $json:tt) => {
        let value = $value;
        assert_eq!(serde_json::to_value(&value).unwrap(), json!($json));
        let [written, read] = [value, serde_json::from_value(json!($json)).unwrap()];
        assert_eq!(read, written);
    };
}

#[test]
fn results_survive_a_round_trip_through_json() {
    let (graph, mut dijkstra) = (Graph::chain(&[2u32, 3]), Dijkstra::new());
    assert_round_trip!(dijkstra.run(&graph, 0).unwrap(), {
        "found": { "states": [0, 1, 2], "actions": [0, 1], "cost": 5 }
    });
    assert_round_trip!(dijkstra.stats(), { "expanded": 2, "generated": 2, "duplicates": 0 });
    assert_round_trip!(dijkstra.run(&graph.clone().ending_at(&[]), 0).unwrap(), "exhausted");
    assert_round_trip!(dijkstra.max_states(1).run(&graph, 0).unwrap(), {
        "stopped": {
            "reason": "states",
            "best": { "states": [0, 1], "actions": [0], "cost": 2 },
            "lower_bound": 2,
            "upper_bound": null,
            "has_solution": false
        }
    });
    assert_round_trip!(Bfs::new().max_depth(1).start(&graph, [0]).census().unwrap(), {
        "counts": [1, 1], "stop_reason": "depth"
    });
    assert_round_trip!(Reason::BeamWidth, "beam_width");
}

#[test]
fn a_path_whose_states_and_actions_do_not_match_is_not_read() {
    for states in [vec![], vec![0], vec![0, 1, 2]] {
        let path = json!({ "states": states, "actions": [0], "cost": 1 });
        let error = serde_json::from_value::<Route>(path).unwrap_err();
        assert_eq!(error.to_string(), "a path has one more state than it has actions");
    }
}

/// The public types can cross threads, or this does not compile.
const _: fn(&Graph) = |graph| {
    fn is_shared<T: Send + Sync>(_: Option<T>) {}

    is_shared::<(Budget, Cancel, Census, Error, Reason, Stats, Walked<u8>)>(None);
    is_shared::<(Outcome<u8, u8>, Distances<u8, u8>, OptimalPaths<u8, u8>)>(None);
    is_shared::<GraphRecorder<u8, u8>>(None);
    is_shared::<Reachable<'_, _, _>>(Some(Bfs::new().start(graph, [0]).reachable()));
    is_shared::<ShortestPaths<'_, _, _>>(Some(AStar::new().start(graph, [0]).shortest_paths()));
    each_search!(|mut search, _| {
        is_shared::<Run<'_, _, _>>(Some(search.start(graph, [0])));
        _ = search.run(graph, 0);
        is_shared(Some(search));
    });
};
