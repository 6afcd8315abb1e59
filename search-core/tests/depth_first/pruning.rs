//! Redundant moves, lower bounds and a transposition table save work, and lose no cheapest path.

use std::cell::Cell;

use proptest::prelude::*;
use search_core::audit::{Check, Verdict};
use search_core::{
    Error, Heuristic, IdaStar, Iddfs, Outcome, Reason, Successors, Termination, UnitCost, from_fn,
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
        let model = from_fn(|&node: &usize| Vec::from_iter(Listed(&graph).successors(&node)))
            .with_goal(|node| graph.goals.contains(node))
            .with_cost(|_, arc, _| arc.cost + 1)
            .with_heuristic(|_| 0)
            .with_redundant_moves(|arc: &Arc, previous| pairs.contains(&(previous.from, arc.to)));
        let mut search = IdaStar::new().transposition_table(entries);
        if !search.audit(&model, graph.starts.clone()).has_errors() {
            let least = graph.solutions().iter().map(|route| cost_of(route) + route.1.len() as u32).min();
            let path = search.start(&model, graph.starts.clone()).resume()?.found();
            prop_assert_eq!(path.map(|path| path.cost()), least);
        }
    }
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
    let mut endless = Iddfs::new().transposition_table(usize::MAX);
    assert_eq!(endless.run(&grid, (0, 0)), Err(Error::TableTooLarge));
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
fn a_free_cycle_does_not_prove_that_a_redundant_move_is_never_needed() {
    // Waiting would let one step follow another, but IDA* drops a path that returns to a state.
    let line = from_fn(|&at: &u32| [("step", at + 1), ("wait", at)])
        .with_goal(|&at| at == 2)
        .with_cost(|_, &action, _| u32::from(action == "step"))
        .with_heuristic(|_| 0)
        .with_redundant_moves(|&action, &previous| action == previous);
    assert_eq!(IdaStar::new().run(&line, 0), Ok(Outcome::Exhausted));

    let report = IdaStar::new().audit(&line, [0]);
    let line = report.coverage().iter().find(|line| line.check() == Check::RedundantMoves);
    assert_eq!(line.unwrap().verdict(), Verdict::Sampled);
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
