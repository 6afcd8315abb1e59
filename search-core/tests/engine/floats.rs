//! Floats tie if rounding can explain their difference, and only then.

use std::collections::BTreeMap;
use std::f64::consts::SQRT_2;

use proptest::collection::vec;
use proptest::prelude::*;
use search_core::grid::{Compass, Grid};
use search_core::{AStar, BranchAndBound, Cabs, Cost, Dijkstra, Lexicographic};

use crate::support::{Graph, Promise, found, seeded, small_graphs};

/// `graph`, behind a long road whose `legs` lead to all its starts. The road's estimates are exact.
fn behind_a_road(graph: &Graph, legs: &[u32]) -> Graph {
    let (first, last) = (graph.nodes(), graph.nodes() + legs.len());
    let road = legs.iter().enumerate().map(|(leg, &cost)| (first + leg, first + leg + 1, cost));
    let exits = graph.starts.iter().map(|&start| (last, start, 0));
    let mut whole = Graph::new(last + 1, graph.edges().iter().copied().chain(road).chain(exits))
        .starting_at(&[first])
        .ending_at(&Vec::from_iter((0..first).filter(|&node| graph.is_goal(node))));
    whole.estimates = graph.estimates.clone();
    whole.estimates.extend((0..=legs.len()).map(|leg| legs[leg..].iter().sum::<u32>()));
    whole
}

/// Checks every search and query on `graph` with its costs in tenths, against brute force on integers.
fn agrees_in_tenths<C: Cost + Into<f64>>(graph: &Graph, tenths: fn(u32) -> C) {
    let (floats, least) = (graph.map(tenths), graph.cheapest());
    let whole = |cost: C| (cost.into() * 10.0).round() as u32;
    let start = graph.starts[0];
    macro_rules! check {
        ($search:ident, $promise:expr) => {
            let path = $search.run(&floats, start).unwrap().found();
            assert_eq!(path.is_some(), least.is_some());
            if let Some((path, least)) = path.zip(least) {
                assert_eq!(whole(path.cost()), graph.replay(&path));
                assert!($promise.allows(graph.replay(&path), least));
                if $promise == Promise::Optimal {
                    let within = |limit| $search.clone().max_cost(limit).run(&floats, start);
                    assert!(within(tenths(least)).unwrap().found().is_some());
                    assert!(within(tenths(least - 1)).unwrap().found().is_none());
                }
            }
        };
    }
    each_cost_search!(|mut search, about| {
        check!(search, about.promise);
    });
    let (mut cabs, mut branch_and_bound) = (Cabs::new(), BranchAndBound::new());
    check!(cabs, Promise::Optimal);
    check!(branch_and_bound, Promise::Optimal);

    let table = Dijkstra::new().start(&floats, [start]).distances().unwrap();
    let distances = table.iter().map(|(&node, distance)| (node, whole(distance)));
    assert_eq!(BTreeMap::from_iter(distances), graph.distances());
    let to_goals = Dijkstra::new().start(&floats, [start]).distances_to_goals().unwrap();
    assert_eq!(to_goals.at_start().unwrap().map(whole), least);

    let solutions = graph.solutions();
    let optimal = solutions.iter().filter(|path| Some(path.0) == least).map(|path| path.2.clone());
    let mut costs = Vec::from_iter(solutions.iter().map(|path| path.0));
    costs.sort();
    macro_rules! check_lists {
        ($($search:ident)*) => {$(
            let listed = $search::new().start(&floats, [start]).optimal_paths().unwrap();
            assert_eq!(listed.total(), Ok(optimal.clone().count() as u128));
            assert!(listed.map(|path| path.into_actions()).eq(optimal.clone()));
            let mut search = $search::new();
            let listed = search.start(&floats, [start]).shortest_paths().take(8);
            assert!(listed.map(|path| whole(path.unwrap().cost())).eq(costs.iter().copied().take(8)));
        )*};
    }
    check_lists!(Dijkstra AStar);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn costs_in_tenths_give_the_results_of_integers(
        graph in small_graphs(),
        legs in prop_oneof![vec(1..10u32, 1..3), vec(1..4_000u32, 300)],
    ) {
        let graph = behind_a_road(&graph, &legs);
        agrees_in_tenths(&graph, |cost| cost as f32 / 10.0);
        agrees_in_tenths(&graph, |cost| f64::from(cost) * 0.1);
    }

    #[test]
    fn pairs_with_tenths_are_ordered_as_pairs_of_integers(graph in small_graphs()) {
        // A cost of n is a time of n % 4 tenths, and a toll of n / 4.
        let graph = graph.clone().estimating(&vec![0; graph.nodes()]);
        let least = graph.map(|n| n % 4 * 1_000 + n / 4).cheapest();
        let pairs = graph.map(|n| Lexicographic(f64::from(n % 4) / 10.0, n / 4));
        let path = Dijkstra::new().start(&pairs, graph.starts()).resume().unwrap().found();
        let joined = |Lexicographic(time, toll): Lexicographic<f64, u32>| {
            (time * 10.0).round() as u32 * 1_000 + toll
        };
        prop_assert_eq!(path.map(|path| joined(path.cost())), least);
    }
}

#[test]
fn large_floats_that_differ_do_not_tie() {
    let graph = Graph::new(2, [(0, 1, 2_000_000f32), (0, 1, 2_000_001.0)]);
    let paths = Dijkstra::new().start(&graph, [0]).optimal_paths().unwrap();
    assert_eq!(Vec::from_iter(paths.map(|path| path.into_actions())), [[0]]);
}

#[test]
fn small_steps_count_after_a_large_one() {
    // After a step of ten million, each of 100 forks has a way of 0.3 and a way of 0.05 + 0.05.
    let forks = (0..100).map(|fork| 1 + 2 * fork);
    let forks =
        forks.flat_map(|at| [(at, at + 2, 0.3), (at, at + 1, 0.05), (at + 1, at + 2, 0.05)]);
    let graph = Graph::new(202, forks.chain([(0, 1, 1e7f32)]));
    assert_eq!(found(Dijkstra::new().run(&graph, 0)).cost(), 10_000_010.0);
}

#[test]
fn the_second_part_of_a_pair_breaks_a_tie_between_floats() {
    let arcs = [(0, 1, (0.1, 0)), (1, 2, (0.2, 0)), (0, 2, (0.3, 9)), (2, 3, (1.0, 0))];
    let pair = |(from, to, (time, toll))| (from, to, Lexicographic::<f64, u32>(time, toll));
    assert_eq!(found(Dijkstra::new().run(&Graph::new(4, arcs.map(pair)), 0)).cost().1, 0);

    // Here the tie is between two goals, so only the order of the open list can break it.
    let arcs = [(0, 1, (0.1, 0)), (1, 2, (0.2, 0)), (0, 3, (0.3, 9))];
    let graph = Graph::new(4, arcs.map(pair)).ending_at(&[2, 3]);
    assert_eq!(found(Dijkstra::new().run(&graph, 0)).cost().1, 0);
}

const FAR_CORNER: [usize; 2] = [255, 511];

#[test]
fn every_shortest_way_across_an_open_grid_is_optimal() {
    let model = Grid::filled([256, 512], ())
        .walk(Compass::ALL, |_, _| true)
        .with_goal(|&at| at == FAR_CORNER)
        .with_cost(|_, way, _| if way.is_diagonal() { SQRT_2 as f32 } else { 1.0 });
    let paths = Dijkstra::dense().start(&model, [[0, 0]]).optimal_paths().unwrap();
    // A way has 255 diagonal steps and 256 straight ones, in any order.
    assert_eq!(paths.states().count(), 256 * 257);
}

#[test]
fn rounding_does_not_make_a_star_explore_a_plateau() {
    let grid = Grid::filled([256, 512], ());
    let model = grid
        .walk(Compass::ALL, |_, _| true)
        .with_goal(|&at| at == FAR_CORNER)
        .with_cost(|_, way, _| if way.is_diagonal() { SQRT_2 } else { 1.0 })
        .with_heuristic(|&at| grid.octile(at, FAR_CORNER));
    let mut astar = AStar::dense();
    assert_eq!((found(astar.run(&model, [0, 0])).len(), astar.stats().expanded), (511, 511));
}
