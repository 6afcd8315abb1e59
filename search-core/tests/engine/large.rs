//! The code for large searches, on small random graphs.
//!
//! This file is part of the library's unit tests. Only there are the sizes lowered from which searches
//! look states up in batches and share their work between threads.

#[allow(dead_code, unused_imports, unused_macros, reason = "the other tests use the rest")]
#[path = "support/mod.rs"]
mod support;

use proptest::prelude::*;
use search_core::{
    AStar, Bfs, Bidirectional, Budget, Dijkstra, IdaStar, Outcome, ParBfs, ParIdaStar, Reason,
    Searcher, Solves, Stats,
};
use support::{Graph, graphs, seeded};

type Ending = (Outcome<usize, usize>, Stats);

/// Resumes the search for as long as its budget of states stops it.
fn ending<E: Solves<Graph, Cost = u32>>(mut search: Searcher<E>, graph: &Graph) -> Ending {
    let mut run = search.start(graph, graph.starts());
    loop {
        match run.resume().unwrap() {
            Outcome::Stopped(stop) if stop.reason() == Reason::States => {}
            outcome => return (outcome, run.stats()),
        }
    }
}

/// Checks the path of `search`, and that slices of the search give the same path and counts.
fn finds<E: Solves<Graph, Cost = u32>>(search: Searcher<E>, graph: &Graph, slice: u64) {
    let whole = ending(search.clone(), graph);
    assert_eq!(ending(search.max_states(slice), graph), whole);
    let path = whole.0.found();
    assert!(path.iter().all(|path| graph.is_solved_by(path) && graph.replay(path) == path.cost()));
    assert_eq!(path.map(|path| path.cost()), graph.cheapest());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn batched_searches_are_optimal_however_they_are_sliced(graph in graphs(40), slice in 1..6u64) {
        finds(Dijkstra::new(), &graph, slice);
        finds(AStar::new(), &graph, slice);
        finds(Bfs::new(), &graph.with_unit_costs(), slice);
        finds(Bidirectional::new(), &graph.with_unit_costs(), slice);
    }

    #[test]
    fn batched_explorations_give_every_distance(graph in graphs(40)) {
        let by_moves = Bfs::new().start(&graph, graph.starts()).distances().unwrap();
        let by_cost = Dijkstra::new().start(&graph, graph.starts()).distances().unwrap();
        for (table, measured) in [(by_moves, graph.with_unit_costs()), (by_cost, graph.clone())] {
            let mut distances = Vec::from_iter(table.iter().map(|(&node, distance)| (node, distance)));
            distances.sort();
            assert_eq!(distances, Vec::from_iter(measured.distances()));
        }
    }

    #[test]
    fn batches_and_threads_change_nothing_in_bfs(graph in graphs(60), states in 1..40u64, depth in 1..9usize) {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
        let budget = Budget::new().max_states(states).max_depth(depth);
        let (mut dense, mut batched, mut shared) =
            (Bfs::dense().budget(budget.clone()), Bfs::new().budget(budget.clone()), ParBfs::new().budget(budget));
        // A dense table is never batched.
        let expected = (dense.start(&graph, graph.starts()).resume(), dense.stats());
        assert_eq!((batched.start(&graph, graph.starts()).resume(), batched.stats()), expected);
        assert_eq!((pool.install(|| shared.start(&graph, graph.starts()).resume()), shared.stats()), expected);
    }

    #[test]
    fn threads_change_nothing_in_ida_star(graph in graphs(14), slice in 20..200u64) {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
        let expected = ending(IdaStar::new(), &graph);
        assert_eq!(pool.install(|| ending(ParIdaStar::new(), &graph)), expected);
        assert_eq!(pool.install(|| ending(ParIdaStar::new().max_states(slice), &graph)), expected);
    }
}
