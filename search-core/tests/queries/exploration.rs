//! Exploring with no goal, against brute force.

use std::collections::BTreeMap;

use proptest::prelude::*;
use search_core::{Backtracking, Bfs, Budget, Cancel, Error, Reason, from_fn};

use crate::support::{About, Graph, Grid, graphs, seeded};

fn distances(graph: &Graph, about: &About) -> BTreeMap<usize, u32> {
    if about.counts_moves { graph.with_unit_costs().distances() } else { graph.distances() }
}

fn layers(graph: &Graph) -> Vec<u64> {
    let depths = graph.with_unit_costs().distances();
    let layer = |depth| depths.values().filter(|&&known| known == depth).count() as u64;
    (0..).map(layer).take_while(|&count| count > 0).collect()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn reachable_gives_each_state_once_nearest_first(graph in graphs(30)) {
        each_explorer!(|mut search, about| {
            let expected = distances(&graph, about);
            let reached = search.start(&graph, graph.starts()).reachable().map(Result::unwrap);
            let mut states = Vec::from_iter(reached.map(|each| (each.state, each.distance)));
            assert!(states.is_sorted_by_key(|&(_, distance)| distance));
            states.sort();
            assert_eq!(states, Vec::from_iter(expected));
        });
    }

    #[test]
    fn the_table_has_every_distance_and_a_path_to_match(graph in graphs(30)) {
        each_explorer!(|mut search, about| {
            let expected = distances(&graph, about);
            let table = search.start(&graph, graph.starts()).distances().unwrap();
            assert_eq!((table.iter().count(), table.stop_reason()), (expected.len(), None));
            for node in 0..graph.nodes() {
                let distance = expected.get(&node).copied();
                assert_eq!(table.get(&node), distance);
                let path = table.path_to(&node).inspect(|path| about.replay(&graph, path));
                assert_eq!(path.map(|path| (*path.end(), path.cost())), Some(node).zip(distance));
            }
        });
    }

    #[test]
    fn a_cost_limit_keeps_just_the_states_within_it(graph in graphs(30), limit in 0..6u32) {
        each_explorer!(|search, about| {
            let mut expected = distances(&graph, about);
            let is_cut = expected.values().any(|&distance| distance > limit);
            expected.retain(|_, distance| *distance <= limit);
            let table = search.max_cost(limit).start(&graph, graph.starts()).distances().unwrap();
            assert_eq!(BTreeMap::from_iter(table.iter().map(|(&node, far)| (node, far))), expected);
            assert_eq!(table.stop_reason(), is_cut.then_some(Reason::Cost));
        });
    }

    #[test]
    fn a_table_that_was_cut_short_is_still_exact(
        graph in graphs(30),
        (depth, states) in (0..8usize, 0..30u64),
    ) {
        each_explorer!(|search, about| {
            let expected = distances(&graph, about);
            let mut search = search.max_depth(depth).max_states(states);
            let table = search.start(&graph, graph.starts()).distances().unwrap();
            for node in 0..graph.nodes() {
                assert!(table.get(&node).is_none_or(|distance| distance == expected[&node]));
                assert_eq!(table.path_to(&node).map(|path| path.cost()), table.get(&node));
            }
            assert!(table.iter().count() == expected.len() || table.stop_reason().is_some());
        });
    }

    #[test]
    fn a_census_counts_each_layer_up_to_its_limit(graph in graphs(70), depth in 0..12usize) {
        let mut expected = layers(&graph);
        let is_cut = expected.len() > depth + 1;
        expected.truncate(depth + 1);
        let hashed = Bfs::new().max_depth(depth).start(&graph, graph.starts()).census().unwrap();
        let dense = Bfs::dense().max_depth(depth).start(&graph, graph.starts()).census().unwrap();
        assert_eq!((hashed.counts(), hashed.total()), (&expected[..], expected.iter().sum()));
        assert_eq!(hashed.stop_reason(), is_cut.then_some(Reason::Depth));
        assert_eq!(dense, hashed);
    }
}

#[test]
fn reachable_expands_a_state_only_when_asked_for_it() {
    each_explorer!(|mut search, _| {
        assert_eq!(search.start(&Grid::WALLED_IN, [(0, 0)]).reachable().take(10).count(), 10);
        assert_eq!(search.stats().expanded, 10);
    });
}

#[test]
fn every_budget_ends_an_endless_exploration_with_its_reason() {
    let (grid, flag) = (Grid { goal: (0, 0), is_open: |_| true }, Cancel::new());
    flag.cancel();
    for (budget, reason) in [
        (Budget::new().max_states(100), Reason::States),
        (Budget::new().max_depth(5), Reason::Depth),
        (Budget::new().timeout(std::time::Duration::ZERO), Reason::Time),
        (Budget::new().max_memory(2_000), Reason::Memory),
        (Budget::new().cancel_on(&flag), Reason::Cancelled),
    ] {
        each_explorer!(|search, _| {
            let mut search = search.budget(budget.clone());
            let mut reachable = search.start(&grid, [(0, 0)]).reachable();
            assert_eq!(reachable.find_map(Result::err), Some(Error::Stopped(reason)));
            assert_eq!(reachable.next(), None);
            let table = search.start(&grid, [(0, 0)]).partial_distances().unwrap();
            assert_eq!(table.stop_reason(), Some(reason));
        });
        let census = Bfs::new().budget(budget).start(&grid, [(0, 0)]).partial_census().unwrap();
        assert_eq!(census.stop_reason(), Some(reason));
        // The rings around a cell have 4, 8, 12, … cells.
        assert!(census.counts().iter().zip(0..).all(|(&count, ring)| count == 1.max(4 * ring)));
    }
}

#[test]
fn a_census_of_permutations_gives_the_mahonian_numbers() {
    // A swap of neighbours adds or removes one inversion.
    let swaps = from_fn(|&order: &[u8; 5]| {
        (0..4).map(move |at| {
            let mut swapped = order;
            swapped.swap(at, at + 1);
            (at, swapped)
        })
    });
    let census = Bfs::new().start(&swaps, [[0, 1, 2, 3, 4]]).census().unwrap();
    assert_eq!(census.counts(), [1, 4, 9, 15, 20, 22, 20, 15, 9, 4, 1]);
}

#[test]
fn a_lazy_query_outlives_its_searcher() {
    let ring = from_fn(|&n: &u8| [('+', (n + 1) % 5), ('-', (n + 4) % 5)]).with_goal(|&n| n == 2);
    let states = Bfs::new().start(&ring, [0]).reachable();
    let shortest = Bfs::new().start(&ring, [0]).shortest_paths();
    let solutions = Backtracking::new().start(&ring, [0]).solutions();
    let simple = Backtracking::new().start(&ring, [0]).simple_paths(3..);
    let walks = Bfs::new().start(&ring, [0]).paths_of_length(..=3);

    assert_eq!(Vec::from_iter(states.map(|it| it.unwrap().state)), [0, 1, 4, 2, 3]);
    assert_eq!(Vec::from_iter(shortest.map(|it| it.unwrap().len())), [2, 3]);
    assert_eq!(Vec::from_iter(solutions.map(|it| it.unwrap().len())), [2, 3]);
    assert_eq!(Vec::from_iter(simple.list().map(|it| it.unwrap().len())), [3]);
    assert_eq!(walks.count(), Ok(2));
}

#[test]
fn a_searcher_has_the_counts_of_the_query_that_it_started_last() {
    let (line, mut bfs) = (from_fn(|&n: &u32| [((), n + 1)]), Bfs::new().max_states(5));
    let mut first = bfs.start(&line, [0]).reachable();
    assert_eq!(first.nth(2).unwrap().unwrap().state, 2);
    assert_eq!(bfs.stats().expanded, 3);

    let mut second = bfs.start(&line, [10]).reachable();
    assert_eq!(second.next().unwrap().unwrap().state, 10);
    assert_eq!(first.nth(2), Some(Err(Error::Stopped(Reason::States))));
    assert_eq!(bfs.stats().expanded, 1);
}
