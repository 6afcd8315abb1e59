//! Redundant moves, lower bounds and a transposition table save work, and lose no cheapest path.

use std::cell::Cell;

use proptest::prelude::*;
use search_core::audit::Check;
use search_core::{
    Bottleneck, Cost, Heuristic, IdaStar, Iddfs, Outcome, Reason, Successors, Termination,
    UnitCost, from_fn,
};

use crate::graph::{Arc, Graph, Listed, Moved, Route, graphs, outcome, route, seeded};

fn cost_of((_, arcs): &Route) -> u32 {
    arcs.iter().map(|arc| arc.cost).sum()
}

/// Graphs whose estimates are never too high.
fn admissible_graphs() -> impl Strategy<Value = Graph> {
    graphs().prop_map(|mut graph| {
        for node in 0..graph.estimates.len() {
            let from_there = Graph { starts: vec![node], ..graph.clone() };
            let least = from_there.solutions().iter().map(cost_of).min();
            graph.estimates[node] = graph.estimates[node].min(least.unwrap_or(u32::MAX));
        }
        graph
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, ..seeded() })]

    #[test]
    fn a_transposition_table_of_any_size_keeps_the_first_cheapest_path(graph in admissible_graphs(), entries in 1..20usize) {
        let first = graph.solutions().into_iter().min_by_key(cost_of);
        let search = IdaStar::new().transposition_table(entries);
        let listed = outcome(search.clone(), &Listed(&graph), &graph.starts);
        for outcome in [listed, outcome(search, &Moved(&graph), &graph.starts)] {
            match outcome {
                Outcome::Found(path) => assert_eq!(Some(route(&path)), first),
                other => assert_eq!((other, &first), (Outcome::Exhausted, &None)),
            }
        }
    }

    #[test]
    fn redundant_moves_that_pass_the_audit_lose_no_cheapest_path(
        mut graph in graphs(),
        pairs in prop::collection::vec((0..7usize, 0..7usize), 0..12),
        entries in 0..20usize,
    ) {
        graph.ends_at_dead_ends = false;
        let is_redundant = |arc: &Arc, previous: &Arc| pairs.contains(&(previous.from, arc.to));
        is_optimal_or_refused(&graph, is_redundant, entries, |arcs| arcs.iter().map(|arc| arc.cost + 1).sum::<u32>());
        is_optimal_or_refused(&graph, is_redundant, entries, |arcs| arcs.iter().map(|arc| arc.cost).sum::<u32>());
        is_optimal_or_refused(&graph, is_redundant, entries, highest_cost);
    }
}

fn highest_cost(arcs: &[Arc]) -> Bottleneck<u32> {
    Bottleneck(arcs.iter().map(|arc| arc.cost).max().unwrap_or(0))
}

/// Gives whether the audit accepts the model. `cost` is that of a whole path.
fn is_optimal_or_refused<C: Cost + Ord>(
    graph: &Graph,
    is_redundant: impl Fn(&Arc, &Arc) -> bool,
    entries: usize,
    cost: fn(&[Arc]) -> C,
) -> bool {
    let model = from_fn(|&node: &usize| Vec::from_iter(Listed(graph).successors(&node)))
        .with_goal(|node| graph.goals.contains(node))
        .with_cost(|_, &arc, _| cost(&[arc]))
        .with_heuristic(|_| C::default())
        .with_redundant_moves(is_redundant);
    let mut search = IdaStar::new().transposition_table(entries);
    let is_accepted = !search.audit(&model, graph.starts.clone()).has_errors();
    if is_accepted {
        let least = graph.solutions().iter().map(|(_, arcs)| cost(arcs)).min();
        let path = search.start(&model, graph.starts.clone()).resume().unwrap().found();
        assert_eq!(path.map(|path| path.cost()), least);
    }
    is_accepted
}

/// The graph of these `(from, to, cost)`, from node 0 to `goal`.
fn graph_of(arcs: &[(usize, usize, u32)], goal: usize) -> Graph {
    Graph {
        arcs: arcs.iter().map(|&(from, to, cost)| Arc { from, to, cost }).collect(),
        goals: vec![goal],
        estimates: Vec::new(),
        starts: vec![0],
        ends_at_dead_ends: false,
        gives_hints: false,
    }
}

#[test]
fn a_transposition_table_keeps_a_path_that_a_redundant_move_makes_necessary() {
    // The only allowed path is 0, 2, 1, 3. The search first comes to 2 from 1, and cannot go back.
    let graph = graph_of(&[(0, 1, 1), (0, 2, 1), (1, 2, 1), (2, 1, 1), (1, 3, 1)], 3);
    let is_redundant = |arc: &Arc, previous: &Arc| (previous.from, arc.to) == (0, 3);
    assert!(is_optimal_or_refused(&graph, is_redundant, 100, highest_cost));
}

#[test]
fn a_transposition_table_expands_a_grid_about_once_a_round() {
    let grid = from_fn(|&(x, y): &(i8, i8)| {
        let around = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].into_iter();
        around.filter(|(x, y)| (0..9).contains(x) && (0..9).contains(y)).map(|cell| ((), cell))
    })
    .with_goal(|&cell| cell == (8, 8));
    let mut search = Iddfs::new().transposition_table(1 << 12);
    for _ in 0..2 {
        assert_eq!(search.run(&grid, (0, 0)).unwrap().found().unwrap().len(), 16);
        assert!(search.stats().expanded < 17 * 81, "{:?}", search.stats());
    }

    let Ok(Outcome::Stopped(stop)) = search.max_memory(1 << 12).run(&grid, (0, 0)) else {
        panic!()
    };
    assert_eq!(stop.reason(), Reason::Memory);
}

#[test]
fn ordering_moves_that_commute_tries_each_set_of_them_once_a_round() {
    let switches = || {
        from_fn(|&on: &u8| (0..8).map(move |switch| (switch, on ^ 1 << switch)))
            .with_goal(|&on| on == 0xFF)
    };
    let ordered = switches().with_redundant_moves(|switch, previous| switch <= previous);
    let mut search = Iddfs::new();
    assert_eq!(search.run(&ordered, 0).unwrap().found().unwrap().len(), 8);
    assert!(search.stats().expanded <= 8 * 256);
    assert!(search.audit(&ordered, [0]).findings().is_empty());

    let neither_order = switches().with_redundant_moves(|switch, previous| switch + previous == 1);
    let report = search.audit(&neither_order, [0]);
    let finding = &report.findings()[0];
    assert_eq!((finding.check(), finding.path().end()), (Check::RedundantMoves, &0b11));

    let plain = search.audit(&switches(), [0]);
    assert!(plain.coverage().iter().all(|line| line.check() != Check::RedundantMoves));
}

#[test]
fn the_audit_refuses_a_redundant_move_that_only_a_free_cycle_would_allow() {
    let graph = graph_of(&[(0, 1, 1), (1, 1, 0), (1, 2, 1)], 2);
    let is_redundant = |arc: &Arc, previous: &Arc| (previous.from, arc.to) == (0, 2);
    let sum = |arcs: &[Arc]| arcs.iter().map(|arc| arc.cost).sum::<u32>();
    assert!(!is_optimal_or_refused(&graph, is_redundant, 0, sum));
}

#[test]
fn lower_bounds_are_read_only_up_to_the_first_that_prunes() {
    let second_reads = Cell::new(0);
    let line = from_fn(|&at: &i32| [((), at - 1), ((), at + 1)])
        .with_goal(|&at| at == 9)
        .with_lower_bounds(|&at| {
            let second = std::iter::once_with(|| {
                second_reads.update(|reads| reads + 1);
                0
            });
            std::iter::once(at.abs_diff(9)).chain(second)
        });
    assert_eq!(IdaStar::new().run(&line, 0).unwrap().found().unwrap().cost(), 9);
    // Once for each state of the path, and never for -1.
    assert_eq!(second_reads.get(), 10);
}

#[test]
fn the_audit_finds_lower_bounds_that_differ_from_the_estimate() {
    struct Line;

    impl Successors for Line {
        type State = u32;
        type Action = ();

        fn successors(&self, &left: &u32) -> impl IntoIterator<Item = ((), u32)> {
            [((), left - 1)]
        }
    }

    impl Termination for Line {
        fn is_terminal(&self, &left: &u32) -> bool {
            left == 0
        }
    }

    impl UnitCost for Line {}

    impl Heuristic for Line {
        fn estimate(&self, &left: &u32) -> u32 {
            left
        }

        fn lower_bounds(&self, &left: &u32) -> impl IntoIterator<Item = u32> {
            [left, 2 * left]
        }
    }

    assert_eq!(IdaStar::new().audit(&Line, [3]).findings()[0].check(), Check::Estimates);
}
