//! Random graphs, the same on every run.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Graph;

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Graphs whose every path can be tried.
pub fn small_graphs() -> impl Strategy<Value = Graph> {
    graphs(8)
}

/// Graphs with parallel edges, self-loops, free moves, dead ends, and any number of starts and
/// goals. Each estimate is a random share of the truth: never too high, and often inconsistent.
pub fn graphs(most_nodes: usize) -> impl Strategy<Value = Graph> {
    let sizes = (most_nodes / 3..=most_nodes, prop_oneof![Just(1u32), Just(3), Just(20)]);
    sizes.prop_flat_map(|(nodes, dearest)| {
        let edges = vec((0..nodes, 0..nodes, 0..=dearest), nodes..=3 * nodes);
        // Starts and goals mostly lie apart, or most paths would have no moves.
        let starts = prop_oneof![4 => Just(vec![0]), 1 => vec(0..nodes, 0..4)];
        let goals = prop_oneof![4 => Just(vec![nodes - 1]), 1 => vec(0..nodes, 0..4)];
        let shares = vec(prop_oneof![Just(0), Just(4), 0..=4u32], nodes);
        (edges, starts, goals, prop::bool::weighted(0.25), shares).prop_map(
            move |(edges, starts, goals, dead_ends_are_goals, shares)| {
                let mut graph = Graph::new(nodes, edges).starting_at(&starts).ending_at(&goals);
                graph.dead_ends_are_goals = dead_ends_are_goals;
                for (node, share) in shares.into_iter().enumerate() {
                    graph.estimates[node] = graph.cheapest_from(&[node]).unwrap_or(30) * share / 4;
                }
                graph
            },
        )
    })
}

/// A large graph whose layers widen fast: `degree` edges from each node, at costs from 1 to 3.
pub fn scrambled(nodes: usize, degree: usize) -> Graph {
    let mut state = 1u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    };
    let edges = (0..nodes * degree).map(|edge| (edge / degree, below(nodes), 1 + below(3) as u32));
    Graph::new(nodes, edges)
}
