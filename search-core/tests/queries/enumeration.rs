//! All optimal paths, their number and the k shortest, against brute force.

use std::collections::BTreeSet;

use proptest::prelude::*;
use search_core::{AStar, Bfs, Dijkstra, Error, Reason};

use crate::support::{About, Graph, Grid, Route, seeded, small_graphs};

type Solution = (u32, usize, Vec<usize>);

fn solutions(graph: &Graph, about: &About) -> Vec<Solution> {
    if about.counts_moves { graph.with_unit_costs().solutions() } else { graph.solutions() }
}

fn optimal(mut solutions: Vec<Solution>) -> Vec<Solution> {
    let least = solutions.iter().map(|&(cost, ..)| cost).min();
    solutions.retain(|&(cost, ..)| Some(cost) == least);
    solutions
}

fn replayed(graph: &Graph, about: &About, path: Route) -> Solution {
    about.replay(graph, &path);
    (path.cost(), *path.start(), path.into_actions())
}

/// The paths of a list, and the limit that ended it.
fn until_stop(paths: impl Iterator<Item = Result<Route, Error>>) -> (Vec<Route>, Option<Reason>) {
    let mut listed = Vec::new();
    for path in paths {
        match path {
            Err(Error::Stopped(reason)) => return (listed, Some(reason)),
            path => listed.push(path.unwrap()),
        }
    }
    (listed, None)
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn optimal_paths_are_those_of_brute_force_in_order(graph in small_graphs()) {
        each_enumerator!(|mut search, about| {
            let expected = optimal(solutions(&graph, about));
            let paths = search.start(&graph, graph.starts()).optimal_paths().unwrap();
            assert_eq!(paths.total(), Ok(expected.len() as u128));
            assert_eq!(paths.cost(), expected.first().map(|&(cost, ..)| cost));
            assert_eq!(Vec::from_iter(paths.map(|path| replayed(&graph, about, path))), expected);
        });
    }

    #[test]
    fn the_optimal_states_and_moves_are_those_that_brute_force_passes(graph in small_graphs()) {
        let graph = graph.map(|cost| cost + 1).estimating(&graph.estimates);
        each_enumerator!(|mut search, about| {
            let expected = optimal(solutions(&graph, about));
            let edges = BTreeSet::from_iter(expected.iter().flat_map(|(.., edges)| edges.clone()));
            let starts = expected.iter().map(|&(_, start, _)| start);
            let nodes = BTreeSet::from_iter(starts.chain(edges.iter().map(|&edge| graph.edges()[edge].1)));

            let paths = search.start(&graph, graph.starts()).optimal_paths().unwrap();
            let mut states = Vec::from_iter(paths.states().copied());
            let mut moves = Vec::from_iter(paths.moves().map(|(&from, &edge, &to)| (edge, from, to)));
            states.sort();
            moves.sort();
            assert_eq!(states, Vec::from_iter(nodes));
            let with_ends = |edge: usize| (edge, graph.edges()[edge].0, graph.edges()[edge].1);
            assert_eq!(moves, Vec::from_iter(edges.into_iter().map(with_ends)));
        });
    }

    #[test]
    fn near_ties_are_listed_and_counted_as_brute_force_finds(
        graph in small_graphs(),
        nudges in prop::collection::vec(0..3u32, 24),
    ) {
        // A nudge is the margin of a path that costs 2, and every sum of these costs is exact.
        let edges = graph.edges().iter().zip(nudges);
        let nudged = edges.map(|(&(from, to, cost), nudge)| (from, to, f64::from(cost.min(1)) + 4.0 * f64::EPSILON * f64::from(nudge)));
        let floats = Graph::new(graph.nodes(), nudged);
        let sums = |edges: &[usize]| Vec::from_iter(edges.iter().scan(0.0, |sum, &edge| {
            *sum += floats.edges()[edge].2;
            Some((floats.edges()[edge].1, *sum))
        }));
        // Every node's least cost, by relaxing every edge that leaves no goal.
        let mut least = vec![f64::INFINITY; floats.nodes()];
        least[0] = 0.0;
        for &(from, to, cost) in floats.edges().iter().cycle().take(200).filter(|edge| !floats.is_goal(edge.0)) {
            least[to] = least[to].min(least[from] + cost);
        }
        let mut expected = Vec::from_iter(floats.map(|_| 0u32).solutions().into_iter().map(|(.., edges)| edges));
        expected.retain(|edges| sums(edges).iter().all(|&(node, sum)| sum * (1.0 - 2.0 * f64::EPSILON) <= least[node]));

        let paths = Dijkstra::new().start(&floats, [0]).optimal_paths().unwrap();
        assert_eq!(paths.total(), Ok(expected.len() as u128));
        assert!(paths.clone().all(|path| path.cost() == floats.replay(&path)));
        assert_eq!(Vec::from_iter(paths.map(Route::into_actions)), expected);
    }

    #[test]
    fn every_loopless_path_is_optimal_when_all_moves_are_free(graph in small_graphs()) {
        let free = graph.map(|_| 0);
        let paths = Dijkstra::new().start(&free, free.starts()).optimal_paths().unwrap();
        assert_eq!(paths.total(), Ok(free.solutions().len() as u128));
        let listed = paths.map(|path| (path.cost(), *path.start(), path.into_actions()));
        assert_eq!(Vec::from_iter(listed), free.solutions());
    }

    #[test]
    fn float_sums_that_differ_by_rounding_tie(graph in small_graphs()) {
        let expected = Vec::from_iter(optimal(graph.solutions()).into_iter().map(|(.., edges)| edges));
        let tenths = graph.map(|cost| f64::from(cost) * 0.1);
        let paths = AStar::new().start(&tenths, graph.starts()).optimal_paths().unwrap();
        assert_eq!(Vec::from_iter(paths.map(Route::into_actions)), expected);
    }

    #[test]
    fn shortest_paths_are_those_of_brute_force_cheapest_first(graph in small_graphs()) {
        each_enumerator!(|mut search, about| {
            let mut expected = solutions(&graph, about);
            let paths = search.start(&graph, graph.starts()).shortest_paths();
            let mut listed = Vec::from_iter(paths.map(|path| replayed(&graph, about, path.unwrap())));
            assert!(listed.is_sorted_by_key(|&(cost, ..)| cost));
            listed.sort();
            expected.sort();
            assert_eq!(listed, expected);
        });
    }

    #[test]
    fn a_cost_limit_keeps_just_the_paths_within_it(graph in small_graphs(), limit in 0..8u32) {
        each_enumerator!(|search, about| {
            let mut search = search.max_cost(limit);
            let all = solutions(&graph, about);
            let within = all.iter().filter(|&&(cost, ..)| cost <= limit).count();

            let (listed, stop) = until_stop(search.start(&graph, graph.starts()).shortest_paths());
            assert_eq!(listed.len(), within);
            assert!(within == all.len() || stop == Some(Reason::Cost));

            let paths = search.start(&graph, graph.starts()).optimal_paths();
            let total = paths.and_then(|paths| paths.total());
            if within > 0 {
                assert_eq!(total, Ok(optimal(all).len() as u128));
            } else if !all.is_empty() {
                assert_eq!(total, Err(Error::Stopped(Reason::Cost)));
            }
        });
    }

    #[test]
    fn a_limit_never_makes_a_list_of_paths_wrong(
        graph in small_graphs(),
        (depth, states) in (0..6usize, 0..40u64),
    ) {
        each_enumerator!(|search, about| {
            let mut search = search.max_depth(depth).max_states(states);
            let all = solutions(&graph, about);
            let mut costs = Vec::from_iter(all.iter().map(|&(cost, ..)| cost));
            costs.sort();

            let (listed, stop) = until_stop(search.start(&graph, graph.starts()).shortest_paths());
            assert!(listed.iter().all(|path| path.len() <= depth));
            assert!(costs.starts_with(&Vec::from_iter(listed.iter().map(Route::cost))));
            assert!(listed.len() == all.len() || stop.is_some());

            match search.start(&graph, graph.starts()).optimal_paths() {
                Ok(paths) => assert_eq!(paths.count(), optimal(all).len()),
                Err(error) => assert!(matches!(error, Error::Stopped(_))),
            }
        });
    }
}

#[test]
fn a_float_path_is_optimal_only_if_it_ties_as_a_whole() {
    let edges = (0..10_000).flat_map(|at| [(at, at + 1, 1.004f32), (at, at + 1, 1.0)]);
    let graph = Graph::new(10_001, edges);
    let paths = Dijkstra::new().start(&graph, [0]).optimal_paths().unwrap();
    assert_eq!(paths.cost(), Some(10_000.0));
    for path in paths.take(10) {
        assert_eq!(path.cost(), graph.replay(&path));
        assert!(path.cost() <= 10_000.011, "{}", path.cost());
    }
}

#[test]
fn the_cheapest_paths_across_a_weighted_grid_are_those_of_brute_force() {
    let steps = |at: usize| {
        let inside = [
            (at % 5 < 4, at + 1),
            (at < 20, at + 5),
            (!at.is_multiple_of(5), at.wrapping_sub(1)),
            (at >= 5, at.wrapping_sub(5)),
        ];
        inside
            .into_iter()
            .filter(|step| step.0)
            .map(move |(_, to)| (at, to, 1 + (to * to % 7) as u32))
    };
    let graph = Graph::new(25, (0..25).flat_map(steps));
    let mut expected = graph.solutions();
    // The number of self-avoiding walks between the corners: OEIS A007764.
    assert_eq!(expected.len(), 8_512);
    let mut dijkstra = Dijkstra::new();
    let paths = dijkstra.start(&graph, [0]).shortest_paths().map(Result::unwrap);
    let mut listed = Vec::from_iter(paths.map(|path| (path.cost(), 0, path.into_actions())));
    assert!(listed.is_sorted_by_key(|&(cost, ..)| cost));
    listed.sort();
    expected.sort();
    assert_eq!(listed, expected);
    assert_eq!(dijkstra.stats().expanded, 24);
}

#[test]
fn a_path_whose_cost_overflows_is_an_error_only_on_its_turn() {
    let graph = Graph::new(3, [(0, 1, 100u8), (0, 1, 200), (1, 2, 100)]);
    let mut dijkstra = Dijkstra::new();
    let costs = dijkstra.start(&graph, [0]).shortest_paths().map(|path| Ok(path?.cost()));
    assert_eq!(Vec::from_iter(costs), [Ok(200), Err(Error::CostOverflow)]);
}

#[test]
fn paths_are_listed_lazily_in_an_endless_space() {
    let grid = Grid { goal: (2, 2), is_open: |_| true };
    each_enumerator!(|mut search, _| {
        // Four choose two, and then the detours, each of which takes two more moves.
        assert_eq!(search.start(&grid, [(0, 0)]).optimal_paths().unwrap().total(), Ok(6));
        let paths = search.start(&grid, [(0, 0)]).shortest_paths().take(7);
        assert_eq!(Vec::from_iter(paths.map(|path| path.unwrap().cost())), [4, 4, 4, 4, 4, 4, 6]);
    });
}

#[test]
fn a_budget_stops_the_search_for_several_paths() {
    each_enumerator!(|search, _| {
        let mut search = search.max_states(100);
        let paths = search.start(&Grid::WALLED_IN, [(0, 0)]).optimal_paths();
        assert_eq!(paths.err(), Some(Error::Stopped(Reason::States)));
        assert_eq!(search.stats().expanded, 100);

        let paths = search.start(&Grid::WALLED_IN, [(0, 0)]).shortest_paths();
        assert_eq!(Vec::from_iter(paths), [Err(Error::Stopped(Reason::States))]);
        assert_eq!(search.stats().expanded, 100);
    });
}

/// Free moves between any two of the first `size` nodes, and then `exit`.
fn free_clique(size: usize, exit: (usize, usize, u32)) -> Graph {
    let pairs = (0..size * size).map(|pair| (pair / size, pair % size, 0));
    Graph::new(size + 1, pairs.chain([exit]))
}

#[test]
fn a_budget_stops_the_count_of_paths_through_free_cycles() {
    let graph = free_clique(20, (19, 20, 1));
    let paths = Dijkstra::new().max_states(1_000).start(&graph, [0]).optimal_paths().unwrap();
    assert_eq!(paths.total(), Err(Error::Stopped(Reason::States)));
}

#[test]
fn free_cycles_that_lead_only_back_are_not_tried_in_every_order() {
    // There are 29! ways into the clique, and its only exit is the start.
    let graph = free_clique(30, (0, 30, 1));
    let paths = Dijkstra::new().max_states(1_000).start(&graph, [0]).optimal_paths().unwrap();
    assert_eq!(paths.total(), Ok(1));
    assert_eq!(Vec::from_iter(paths.map(Route::into_states)), [[0, 30]]);
}

#[test]
fn the_paths_across_a_grid_number_a_binomial_coefficient() {
    let grid = Grid { goal: (30, 30), is_open: |(x, y)| x >= 0 && y >= 0 };
    let paths = Bfs::new().start(&grid, [(0, 0)]).optimal_paths().unwrap();
    let sixty_choose_thirty = (1..=30).fold(1, |ways, k| ways * (30 + k) / k);
    assert_eq!(paths.total(), Ok(sixty_choose_thirty));
}
