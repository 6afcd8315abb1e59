//! A searcher carries nothing but memory from one search to the next.

use proptest::collection::vec;
use proptest::prelude::*;
use search_core::{Error, from_fn};

use crate::support::{Graph, found, scrambled, seeded, small_graphs};

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_used_searcher_acts_as_a_new_one(
        history in vec((small_graphs(), small_graphs(), 0..6usize), 4),
        states in prop_oneof![Just(u64::MAX), 0..6u64],
    ) {
        each_search!(|search, _| {
            let fresh = search.max_states(states);
            let mut used = fresh.clone();
            for (abandoned, graph, steps) in &history {
                let mut run = used.start(abandoned, abandoned.starts());
                (0..*steps).for_each(|_| _ = run.step());

                let mut fresh = fresh.clone();
                let expected = fresh.start(graph, graph.starts()).resume();
                assert_eq!(used.start(graph, graph.starts()).resume(), expected);
                assert_eq!(used.stats(), fresh.stats());
            }
        });
    }

    #[test]
    fn exploring_and_searching_can_take_turns(graphs in vec(small_graphs(), 4)) {
        each_explorer!(|mut search, about| {
            for graph in &graphs {
                let reachable = graph.distances().len();
                let table = search.start(graph, graph.starts()).distances().unwrap();
                assert_eq!(table.iter().count(), reachable);

                let mut run = search.start(graph, graph.starts());
                assert_eq!(run.resume().unwrap().found().map(|path| path.cost()), about.optimum(graph));
                assert_eq!(run.reachable().count(), reachable);
            }
        });
    }
}

#[test]
fn tables_that_have_grown_serve_small_and_large_searches() {
    let graphs = [10, 2_000, 10, 3_000].map(|nodes| scrambled(nodes, 3).ending_at(&[]));
    let sizes = graphs.each_ref().map(|graph| graph.distances().len() as u64);
    each_search!(|mut search, about| {
        let expands_each_state_once = !["Walk", "Beam", "Cabs"].iter().any(|name| about.is(name));
        if about.has_table() && expands_each_state_once && !about.is_bidirectional() {
            for (graph, size) in graphs.iter().zip(sizes) {
                _ = search.run(graph, 0).unwrap();
                assert_eq!(search.stats().expanded, size);
            }
        }
    });
}

#[test]
fn a_searcher_works_again_after_an_error() {
    let broken = Graph::new(4, [(0, 1, 1), (0, 2, 1), (0, 3, -1)]);
    each_cost_search!(|mut search, _| {
        assert_eq!(search.run(&broken, 0), Err(Error::NegativeCost));
        assert_eq!(found(search.run(&Graph::chain(&[2, 3]), 0)).cost(), 5);
    });
}

#[test]
fn states_whose_hashes_all_collide_are_still_told_apart() {
    #[derive(Clone, Debug, PartialEq, Eq)]
    struct Blurred(u32);

    impl std::hash::Hash for Blurred {
        fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
    }

    let count = from_fn(|&Blurred(n): &Blurred| [((), Blurred(n / 2)), ((), Blurred(n + 1))])
        .with_goal(|state| state.0 == 300);
    each_of!(counts_moves: true, [Bfs::new => Optimal, ParBfs::new => Optimal], |mut search, _| {
        assert_eq!(found(search.run(&count, Blurred(0))).len(), 300);
    });
}
