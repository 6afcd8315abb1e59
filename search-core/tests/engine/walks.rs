//! The deterministic walk, against plain stepping.

use proptest::prelude::*;
use search_core::{Observer, Reason, Walk, WalkEnd, from_fn, from_step};

use crate::support::{Graph, graphs, seeded};

/// The last node, the edges taken and why there were no more.
fn step_by_step(graph: &Graph, mut node: usize, steps: u64) -> (usize, Vec<usize>, WalkEnd) {
    let mut edges = Vec::new();
    let end = loop {
        match graph.exits(node).next() {
            _ if graph.goals.contains(&node) => break WalkEnd::Terminal,
            _ if edges.len() as u64 == steps => break WalkEnd::Arrived,
            None if graph.dead_ends_are_goals => break WalkEnd::Terminal,
            None => break WalkEnd::Stuck,
            Some((edge, to, _)) => {
                edges.push(edge);
                node = to;
            }
        }
    };
    (node, edges, end)
}

/// A tail of nodes that leads into a loop.
fn lasso(tail: usize, length: usize) -> Graph {
    let nodes = tail + length;
    let edges = (1..nodes).chain([tail]).enumerate().map(|(from, to)| (from, to, 1));
    Graph::new(nodes, edges).ending_at(&[])
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn advance_ends_where_plain_stepping_does(graph in graphs(20), long in 10..300u64) {
        for steps in (0..10).chain([long]) {
            let (node, edges, end) = step_by_step(&graph, 0, steps);
            let walked = Walk::new().advance(&graph, 0, steps);
            assert_eq!((walked.state, walked.steps, walked.end), (node, edges.len() as u64, end));
        }
    }

    #[test]
    fn run_gives_the_first_walk_that_ends_well(graph in graphs(20)) {
        let mut walks = graph.starts.iter().map(|&start| step_by_step(&graph, start, 100));
        let expected = walks.find(|(.., end)| *end == WalkEnd::Terminal).map(|(_, edges, _)| edges);
        let path = Walk::new().start(&graph, graph.starts()).resume().unwrap().found();
        assert_eq!(path.map(|path| path.into_actions()), expected);
    }

    #[test]
    fn the_work_does_not_grow_with_the_steps(
        (tail, length) in (0..70usize, 1..70usize),
        steps in prop_oneof![Just(u64::MAX), 70..400u64, 70..u64::MAX],
    ) {
        let mut walk = Walk::new();
        let walked = walk.advance(&lasso(tail, length), 0, steps);
        let node = tail + ((steps - tail as u64) % length as u64) as usize;
        assert_eq!((walked.state, walked.steps, walked.end), (node, steps, WalkEnd::Arrived));
        assert!(walk.stats().expanded <= 4 * (tail + length + 1) as u64);
    }
}

#[test]
fn each_limit_stops_an_advance_where_it_had_got_to() {
    let count = from_fn(|&n: &u64| [((), n + 1)]).with_goal(|_| false);
    for (mut walk, reason) in [
        (Walk::new().max_states(7), Reason::States),
        (Walk::new().max_depth(7), Reason::Depth),
        (Walk::new().max_cost(7), Reason::Cost),
    ] {
        let walked = walk.advance(&count, 0, 8);
        assert_eq!((walked.state, walked.steps, walked.end), (7, 7, WalkEnd::Stopped(reason)));
        assert_eq!(walk.advance(&count, 0, 7).end, WalkEnd::Arrived);
    }
}

#[test]
fn an_observer_can_account_for_every_step() {
    struct Steps(u64);

    impl Observer<usize, usize> for Steps {
        fn on_generate(&mut self, _: &usize, _: &usize, _: &usize) {
            self.0 += 1;
        }

        fn on_cycle(&mut self, length: u64, laps: u64) {
            assert_eq!(length, 7);
            self.0 += length * laps;
        }
    }

    let mut steps = Steps(0);
    Walk::new().advance_observed(&lasso(3, 7), 0, 1_000_000, &mut steps);
    assert_eq!(steps.0, 1_000_000);
}

#[test]
fn cycle_finds_where_the_loop_starts_and_how_long_it_is() {
    for (tail, length) in (0..20).flat_map(|tail| (1..20).map(move |length| (tail, length))) {
        let cycle = Walk::new().cycle(&lasso(tail, length), 0).unwrap().unwrap();
        assert_eq!((cycle.start, cycle.length), (tail as u64, length as u64));
    }
}

#[test]
fn a_walk_that_ends_has_no_cycle_but_one_that_is_stopped_might() {
    let counting = || from_step(|&n: &u64| n + 1);
    let stuck = from_fn(|&n: &u8| n.checked_add(1).map(|next| ((), next))).with_goal(|_| false);

    assert_eq!(Walk::new().cycle(&counting().with_goal(|&n| n == 9), 0), Ok(None));
    assert_eq!(Walk::new().cycle(&stuck, 0), Ok(None));
    assert_eq!(Walk::new().max_states(99).cycle(&counting(), 0), Err(Reason::States.into()));
    assert_eq!(Walk::new().max_depth(99).cycle(&counting(), 0), Err(Reason::Depth.into()));
}
