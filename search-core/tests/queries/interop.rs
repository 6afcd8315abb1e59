//! petgraph graphs as results, serde, and threads.

use petgraph::visit::EdgeRef;
use proptest::prelude::*;
use search_core::{
    AStar, Bfs, Budget, Cancel, Census, Dijkstra, Distances, Error, GraphRecorder, OptimalPaths,
    Outcome, Reachable, Reason, Run, ShortestPaths, Stats, Walked,
};
use serde_json::json;

use crate::support::{Graph, Route, seeded, small_graphs};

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
            "lower_bound": 2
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
    is_shared::<(Outcome<u8, u8>, Distances<'_, Graph>, OptimalPaths<'_, Graph>)>(None);
    is_shared::<GraphRecorder<u8, u8>>(None);
    is_shared::<Reachable<'_, _, _>>(Some(Bfs::new().start(graph, [0]).reachable()));
    is_shared::<ShortestPaths<'_, _, _>>(Some(AStar::new().start(graph, [0]).shortest_paths()));
    each_search!(|mut search, _| {
        is_shared::<Run<'_, '_, _, _>>(Some(search.start(graph, [0])));
        _ = search.run(graph, 0);
        is_shared(Some(search));
    });
};
