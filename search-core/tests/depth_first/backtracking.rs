//! The first solution, all of them, and their number.

use std::cell::Cell;

use proptest::prelude::*;
use search_core::{Backtracking, Bfs, Error, Outcome, Reason, Termination, from_fn, from_moves};

use crate::graph::{Arc, Graph, Listed, Moved, graphs, outcome, route, seeded};

fn lists_every_solution(graph: &Graph, model: &impl Termination<State = usize, Action = Arc>) {
    let (expected, mut search) = (graph.solutions(), Backtracking::new());
    let listed = search.start(model, graph.starts.clone()).solutions();
    assert_eq!(Vec::from_iter(listed.map(|path| route(&path.unwrap()))), expected);

    let work = search.stats();
    let count = search.start(model, graph.starts.clone()).count_solutions();
    assert_eq!((count, search.stats()), (Ok(expected.len() as u64), work));

    match outcome(search, model, &graph.starts) {
        Outcome::Found(path) => assert_eq!(route(&path), expected[0]),
        other => assert_eq!((other, expected), (Outcome::Exhausted, vec![])),
    }
}

fn lists_solutions_within(
    graph: &Graph,
    model: &impl Termination<State = usize, Action = Arc>,
    limit: usize,
) {
    let within = graph.solutions().into_iter().filter(|(_, arcs)| arcs.len() <= limit);
    let is_cut = graph.simple_paths().iter().any(|(_, arcs)| arcs.len() > limit);
    let expected = within.map(Ok).chain(is_cut.then_some(Err(Error::Stopped(Reason::Depth))));

    let mut search = Backtracking::new().max_depth(limit);
    let listed = search.start(model, graph.starts.clone()).solutions();
    assert_eq!(Vec::from_iter(listed.map(|path| Ok(route(&path?)))), Vec::from_iter(expected));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_solutions_are_the_simple_paths_to_goals(graph in graphs()) {
        lists_every_solution(&graph, &Listed(&graph));
        lists_every_solution(&graph, &Moved(&graph));
    }

    #[test]
    fn a_list_that_a_depth_limit_cuts_says_so(graph in graphs(), limit in 0..4usize) {
        lists_solutions_within(&graph, &Listed(&graph), limit);
        lists_solutions_within(&graph, &Moved(&graph), limit);
    }

    #[test]
    fn moves_in_place_run_on_other_searches(graph in graphs()) {
        let listed = outcome(Bfs::new(), &Listed(&graph), &graph.starts);
        assert_eq!(outcome(Bfs::new(), &Moved(&graph), &graph.starts), listed);
    }
}

/// OEIS A007764.
#[test]
fn a_grid_of_five_by_five_has_8512_simple_paths_between_its_corners() {
    let grid = from_fn(|&(x, y): &(i8, i8)| {
        let around = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].into_iter();
        around.filter(|(x, y)| (0..5).contains(x) && (0..5).contains(y)).map(|cell| ((), cell))
    })
    .with_goal(|&cell| cell == (4, 4));
    assert_eq!(Backtracking::new().start(&grid, [(0, 0)]).count_solutions(), Ok(8512));
}

#[test]
fn solutions_come_lazily_from_an_endless_space() {
    let comb = from_fn(|&n: &u32| [((), n + 1), ((), n + 2)]).with_goal(|n| n % 2 == 1);
    let mut search = Backtracking::new();
    assert_eq!(search.start(&comb, [0]).solutions().nth(3).unwrap().unwrap().end(), &7);
    assert_eq!(search.stats().expanded, 4);
}

thread_local!(static CLONES: Cell<u32> = const { Cell::new(0) });

#[derive(PartialEq, Eq, Hash)]
struct Columns(Vec<i32>);

impl Clone for Columns {
    fn clone(&self) -> Self {
        CLONES.set(CLONES.get() + 1);
        Self(self.0.clone())
    }
}

#[test]
fn counting_eight_queens_in_place_copies_hardly_any_state() {
    let is_safe = |Columns(queens): &Columns, column: i32| {
        let attacks = |(apart, &other): (i32, &i32)| [0, apart].contains(&(column - other).abs());
        !(1..).zip(queens.iter().rev()).any(attacks)
    };
    let queens = from_moves(
        |placed: &Columns| Vec::from_iter((0..8).filter(|&column| is_safe(placed, column))),
        |placed, &column| placed.0.push(column),
        |placed, _| _ = placed.0.pop(),
    )
    .with_goal(|placed| placed.0.len() == 8);

    let mut search = Backtracking::new();
    assert_eq!(search.start(&queens, [Columns(Vec::new())]).count_solutions(), Ok(92));
    assert!(search.stats().expanded > 1_000 && CLONES.get() < 50, "{} clones", CLONES.get());
}
