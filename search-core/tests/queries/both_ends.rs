//! Dijkstra's algorithm from both ends.

use proptest::prelude::*;
use search_core::{BidirectionalDijkstra, Dijkstra, Error, Outcome, Reason};

use crate::support::{Graph, Grid, found, graphs, seeded, stopped};

macro_rules! each_store {
    ($($test:tt)*) => {
        each_of!(counts_moves: false, [
            BidirectionalDijkstra::new => Optimal, BidirectionalDijkstra::dense => Optimal,
        ], $($test)*);
    };
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_path_is_a_cheapest_however_the_search_is_sliced(graph in graphs(30)) {
        each_store!(|mut search, about| {
            let whole = (search.start(&graph, graph.starts()).resume().unwrap(), search.stats());
            let path = whole.0.clone().found().inspect(|path| {
                about.replay(&graph, path);
                assert!(graph.is_solved_by(path));
                assert!(path.states().iter().enumerate().all(|(at, node)| !path.states()[..at].contains(node)));
            });
            assert_eq!(path.map(|path| path.cost()), graph.cheapest());

            let mut run = search.start(&graph, graph.starts());
            let sliced = std::iter::repeat_with(|| run.step().unwrap()).flatten().next().unwrap();
            assert_eq!((sliced, run.stats()), whole);
        });
    }

    #[test]
    fn a_limit_gives_the_cheapest_path_or_a_true_bound(
        graph in graphs(30),
        (states, depth, cost) in (0..20u64, 0..6usize, 0..30u32),
    ) {
        let mut search = BidirectionalDijkstra::new().max_states(states).max_depth(depth).max_cost(cost);
        match search.start(&graph, graph.starts()).resume().unwrap() {
            Outcome::Found(path) => {
                assert_eq!(Some(path.cost()), graph.cheapest());
                assert!(path.len() <= depth && path.cost() <= cost);
            }
            Outcome::Exhausted => assert_eq!(graph.cheapest(), None),
            Outcome::Stopped(stop) => {
                assert!(stop.lower_bound().unwrap() <= graph.cheapest().unwrap_or(u32::MAX));
                assert!(stop.reason() != Reason::Cost || stop.lower_bound() > Some(cost));
                let best = stop.best().unwrap();
                assert!(graph.replay(best) == best.cost() && best.cost() <= cost && best.len() <= depth);
            }
        }
    }

    #[test]
    fn a_float_cost_is_the_exact_sum_rounded_once(graph in graphs(30)) {
        let tenths = graph.map(|cost| cost as f32 * 0.1);
        let path = BidirectionalDijkstra::new().start(&tenths, graph.starts()).resume().unwrap().found();
        assert!(path.as_ref().is_none_or(|path| path.cost() == tenths.map(f64::from).replay(path) as f32));
        assert_eq!(path.map(|path| graph.replay(&path)), graph.cheapest());
    }
}

#[test]
fn two_small_diamonds_take_half_the_work_of_a_large_one() {
    let grid = Grid { goal: (20, 20), is_open: |_| true };
    let (mut one_way, mut both_ways) = (Dijkstra::new(), BidirectionalDijkstra::new());
    assert_eq!(found(one_way.run(&grid, (0, 0))).cost(), 40);
    assert_eq!(found(both_ways.run(&grid, (0, 0))).cost(), 40);
    assert!(both_ways.stats().expanded * 100 < one_way.stats().expanded * 55);
}

#[test]
fn an_endless_space_ends_at_a_walled_in_goal_or_at_a_limit() {
    let mut search = BidirectionalDijkstra::new().max_memory(100_000);
    let cell = Grid { goal: (5, 0), is_open: |(x, y)| (x - 5).abs() + y.abs() != 2 };
    assert_eq!(search.run(&cell, (0, 0)), Ok(Outcome::Exhausted));
    assert_eq!(stopped(search.run(&Grid::DIVIDED, (0, 0))).reason(), Reason::Memory);
}

#[test]
fn a_cost_that_cannot_be_right_is_an_error() {
    let mut search = BidirectionalDijkstra::new();
    assert_eq!(search.run(&Graph::chain(&[100i8; 2]), 0), Err(Error::CostOverflow));
    assert_eq!(search.run(&Graph::chain(&[1, 1, -1]), 0), Err(Error::NegativeCost));
    assert_eq!(found(search.run(&Graph::chain(&[100, 20, 7]), 0)).cost(), i8::MAX);
}
