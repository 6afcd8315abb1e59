//! Pattern databases and landmarks.

use proptest::prelude::*;
use search_core::audit::{Audit, Verdict};
use search_core::{AStar, Budget, Dijkstra, Error, Landmarks, PatternDatabase, Reason, from_fn};

use crate::support::{Graph, Grid, found, graphs, scrambled, seeded};

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_table_has_each_cost_to_a_goal_up_to_255(graph in graphs(20)) {
        let graph = graph.map(|cost| cost * 7);
        let table = PatternDatabase::new(&graph).unwrap();
        let halved = table.compress(graph.nodes(), |node| node / 2).unwrap();
        for node in 0..graph.nodes() {
            assert_eq!(table.get(node), graph.cheapest_from(&[node]).unwrap_or(255).min(255));
            let pair = [node, node ^ 1].into_iter().filter(|&node| node < graph.nodes());
            assert_eq!(Some(halved.get(node / 2)), pair.map(|node| table.get(node)).min());
        }
    }

    #[test]
    fn landmarks_pass_the_audit_for_every_goal(graph in graphs(14), count in 0..4usize) {
        macro_rules! check {
            ($graph:expr) => {
                let (graph, landmarks) = ($graph, Landmarks::new(&$graph, graph.starts(), count).unwrap());
                for goal in 0..graph.nodes() {
                    let estimates = Vec::from_iter((0..graph.nodes()).map(|node| landmarks.estimate(&node, &goal)));
                    let mut trip = graph.clone().ending_at(&[goal]).estimating(&estimates);
                    trip.dead_ends_are_goals = false;
                    let report = Audit::new(&trip).heuristic().run(0..graph.nodes());
                    assert!(report.findings().is_empty(), "{report}");
                }
            };
        }
        check!(graph.clone());
        // Long moves make a landmark's distances too coarse for the short ones.
        check!(graph.map(|cost| if cost > 12 { 1e5 } else { 0.013 * cost as f32 }));
    }
}

#[test]
fn with_every_state_a_landmark_estimates_are_exact() {
    let graph = scrambled(30, 3);
    let landmarks = Landmarks::new(&graph, 0..30, usize::MAX).unwrap();
    for (goal, distance) in graph.distances() {
        assert_eq!(landmarks.estimate(&0, &goal), distance);
    }
    assert_eq!([landmarks.estimate(&0, &99), landmarks.estimate(&99, &0)], [0, 0]);
}

#[test]
fn each_unconnected_part_gets_its_own_landmarks() {
    let lines =
        (0..30).filter(|at| at % 10 < 9).flat_map(|at| [(at, at + 1, 1u32), (at + 1, at, 1)]);
    let landmarks = Landmarks::new(&Graph::new(40, lines), 0..40, 1).unwrap();
    assert_eq!([2, 12, 22].map(|start| landmarks.estimate(&start, &(start + 5))), [5; 3]);
}

#[test]
fn building_an_estimate_keeps_to_its_budget() {
    let endless = Grid { goal: (0, 0), is_open: |_| true };
    let up = |&at: &usize| [((), at / 2)];
    let tree = from_fn(up)
        .with_predecessors(|&at| [((), 2 * at), ((), 2 * at + 1)])
        .with_goal_states([0])
        .with_index(512 * 512, |&at| at % (512 * 512));
    for (budget, reason) in [
        (Budget::new().max_states(100), Reason::States),
        (Budget::new().max_memory(100_000), Reason::Memory),
        (Budget::new().timeout(std::time::Duration::ZERO), Reason::Time),
    ] {
        let table = PatternDatabase::with_budget(&tree, &budget);
        assert_eq!(table, Err(Error::Stopped(reason)));
        let landmarks = Dijkstra::new().budget(budget).start(&endless, [(0, 0)]).landmarks(4);
        assert_eq!(landmarks.err(), Some(Error::Stopped(reason)));
    }
}

#[test]
fn a_cost_or_an_index_that_cannot_be_right_is_an_error() {
    let negative = Graph::chain(&[1, -1]);
    assert_eq!(PatternDatabase::new(&negative), Err(Error::NegativeCost));
    assert_eq!(Landmarks::new(&negative, [0], 1).err(), Some(Error::NegativeCost));
    let stay = |&at: &usize| [((), at)];
    let pattern = || from_fn(stay).with_predecessors(stay).with_goal_states([2]);
    let table = |entries| PatternDatabase::new(&pattern().with_index(entries, |&at| at));
    assert_eq!(table(2), Err(Error::IndexOutOfRange { index: 2, bound: 2 }));
    assert_eq!(table(usize::MAX), Err(Error::TableTooLarge));
}

/// The moves of the Tower of Hanoi on four pegs. A state has two bits a disc, the smallest lowest.
fn hanoi(discs: usize, pegs: usize) -> impl Iterator<Item = ((), usize)> {
    let mut tops = [discs; 4];
    (0..discs).rev().for_each(|disc| tops[pegs >> (2 * disc) & 3] = disc);
    let legal = (0..16).map(|pair| (pair / 4, pair % 4)).filter(move |&(a, b)| tops[a] < tops[b]);
    legal.map(move |(from, to)| ((), pegs ^ (from ^ to) << (2 * tops[from])))
}

/// The moves that bring this many discs to the first peg.
fn hanoi_table(discs: usize) -> PatternDatabase {
    let moves = |&pegs: &usize| hanoi(discs, pegs);
    let pattern = from_fn(moves).with_predecessors(moves).with_goal_states([0]);
    PatternDatabase::new(&pattern.with_index(1 << (2 * discs), |&pegs| pegs)).unwrap()
}

#[test]
fn the_sum_of_two_tables_solves_hanoi_in_a_fifth_of_the_expansions() {
    let (large, small) = (hanoi_table(6), hanoi_table(2));
    let towers = from_fn(|&pegs: &usize| hanoi(8, pegs))
        .with_goal(|&pegs| pegs == 0)
        .with_heuristic(|&pegs| large.get(pegs >> 4) + small.get(pegs & 15));
    let (mut dijkstra, mut astar) = (Dijkstra::new(), AStar::new());
    // The Frame-Stewart number: OEIS A007664.
    assert_eq!(found(dijkstra.run(&towers, 0xFFFF)).cost(), 33);
    assert_eq!(found(astar.run(&towers, 0xFFFF)).cost(), 33);
    assert!(astar.stats().expanded * 5 <= dijkstra.stats().expanded, "{:?}", astar.stats());
}

#[test]
fn the_audit_passes_a_sum_or_a_maximum_of_tables_but_not_a_sum_that_counts_a_disc_twice() {
    let (three, two) = (hanoi_table(3), hanoi_table(2));
    let verdict = |estimate: &dyn Fn(usize) -> u32| {
        let towers = from_fn(|&pegs: &usize| hanoi(5, pegs)).with_goal(|&pegs| pegs == 0);
        let report = AStar::new().audit(&towers.with_heuristic(|&pegs| estimate(pegs)), [0x3FF]);
        report.coverage().iter().map(|coverage| coverage.verdict()).max().unwrap()
    };
    assert_eq!(verdict(&|pegs| three.get(pegs >> 4) + two.get(pegs & 15)), Verdict::Proved);
    assert_eq!(verdict(&|pegs| three.get(pegs >> 4).max(three.get(pegs & 63))), Verdict::Proved);
    assert_eq!(verdict(&|pegs| three.get(pegs >> 4) + three.get(pegs & 63)), Verdict::Failed);
}
