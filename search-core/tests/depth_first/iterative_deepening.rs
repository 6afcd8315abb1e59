//! `Iddfs` and `IdaStar` give the first simple path of the first round that has one.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use proptest::prelude::*;
use search_core::{Error, IdaStar, Iddfs, Outcome, Reason, from_fn, from_moves};

use crate::graph::{Arc, Graph, Listed, Moved, Route, graphs, outcome, route, seeded};

/// The lowest threshold that lets a round follow `route`.
fn highest_f(graph: &Graph, (start, arcs): &Route) -> u32 {
    let mut g = 0;
    arcs.iter().fold(graph.estimates[*start], |highest, arc| {
        g += arc.cost;
        highest.max(g + graph.estimates[arc.to])
    })
}

#[track_caller]
fn assert_gives(outcome: Outcome<usize, Arc>, expected: &Option<Route>, cost: fn(&Arc) -> u32) {
    match outcome {
        Outcome::Found(path) => {
            assert_eq!(&Some(route(&path)), expected);
            assert_eq!(path.cost(), path.actions().iter().map(cost).sum::<u32>());
        }
        other => assert_eq!((other, expected), (Outcome::Exhausted, &None)),
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn ida_star_gives_the_first_solution_under_the_lowest_threshold(graph in graphs()) {
        let first = graph.solutions().into_iter().min_by_key(|route| highest_f(&graph, route));
        assert_gives(outcome(IdaStar::new(), &Listed(&graph), &graph.starts), &first, |arc| arc.cost);
        assert_gives(outcome(IdaStar::new(), &Moved(&graph), &graph.starts), &first, |arc| arc.cost);
    }

    #[test]
    fn iddfs_gives_the_first_of_the_shortest_solutions(graph in graphs()) {
        let first = graph.solutions().into_iter().min_by_key(|(_, arcs)| arcs.len());
        assert_gives(outcome(Iddfs::new(), &Listed(&graph), &graph.starts), &first, |_| 1);
        assert_gives(outcome(Iddfs::new(), &Moved(&graph), &graph.starts), &first, |_| 1);
    }

    #[test]
    fn a_depth_limit_that_only_cycles_pass_hides_nothing(mut graph in graphs()) {
        (graph.goals, graph.ends_at_dead_ends) = (Vec::new(), false);
        let longest = graph.simple_paths().iter().map(|(_, arcs)| arcs.len()).max().unwrap_or(0);
        for limit in longest.saturating_sub(1)..=longest {
            let search = IdaStar::new().max_depth(limit);
            let listed = outcome(search.clone(), &Listed(&graph), &graph.starts);
            for outcome in [listed, outcome(search, &Moved(&graph), &graph.starts)] {
                match outcome {
                    Outcome::Stopped(stop) => assert_eq!((stop.reason(), limit + 1), (Reason::Depth, longest)),
                    other => assert_eq!((other, limit), (Outcome::Exhausted, longest)),
                }
            }
        }
    }
}

thread_local!(static WORK: Cell<u32> = const { Cell::new(0) });

/// A number that counts how often it is compared, hashed or cloned.
#[derive(Debug, Eq)]
struct Counted(u32);

impl Counted {
    fn get(&self) -> u32 {
        WORK.set(WORK.get() + 1);
        self.0
    }
}

impl PartialEq for Counted {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.0
    }
}

impl Hash for Counted {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.get().hash(hasher);
    }
}

impl Clone for Counted {
    fn clone(&self) -> Self {
        Self(self.get())
    }
}

#[test]
fn a_chain_of_free_moves_takes_linear_work() {
    const LENGTH: u32 = 100_000;
    let listed = from_fn(|n: &Counted| [((), Counted(n.0 + 1))])
        .with_goal(|n| n.0 == LENGTH)
        .with_cost(|_, _, _| 0)
        .with_heuristic(|_| 0);
    let moved = from_moves(|_: &Counted| [()], |n, ()| n.0 += 1, |n, ()| n.0 -= 1)
        .with_goal(|n| n.0 == LENGTH)
        .with_cost(|_, _, _| 0)
        .with_heuristic(|_| 0);
    for outcome in [IdaStar::new().run(&listed, Counted(0)), IdaStar::new().run(&moved, Counted(0))]
    {
        assert_eq!(outcome.unwrap().found().unwrap().len(), LENGTH as usize);
    }
    assert!(WORK.get() < 2 * 6 * LENGTH, "{}", WORK.get());
}

#[test]
fn a_move_that_an_updated_estimate_rules_out_is_never_made() {
    let lowest = Cell::new(0);
    let apply = |at: &mut i32, step: &i32| {
        *at += step;
        lowest.set(lowest.get().min(*at));
    };
    let line = from_moves(|_: &i32| [-1, 1], apply, |at, step| *at -= step)
        .with_goal(|&at| at == 9)
        .with_heuristic(|&at| at.abs_diff(9))
        .with_estimate_after(|_, &step, h| h.wrapping_add_signed(-step));
    assert_eq!(IdaStar::new().run(&line, 0).unwrap().found().unwrap().cost(), 9);
    assert_eq!(lowest.get(), 0);
}

#[test]
fn an_updated_estimate_and_the_cost_of_the_move_back_are_checked() {
    let line = || from_fn(|&at: &i32| [(-1, at - 1), (1, at + 1)]).with_goal(|&at| at == 9);
    let sinking =
        line().with_cost(|_, _, _| 1).with_heuristic(|_| 0).with_estimate_after(|_, _, h| h - 1);
    assert_eq!(IdaStar::new().run(&sinking, 0), Err(Error::NegativeCost));

    let downhill = line()
        .with_cost(|&at, &step, _| if at == 3 { step } else { 1 })
        .with_heuristic(|&at| 9 - at);
    assert_eq!(IdaStar::new().run(&downhill, 0), Err(Error::NegativeCost));
}

#[test]
fn an_updated_float_may_miss_zero_by_rounding() {
    for (moves, step) in [(3, 0.1), (4, 0.1), (10, 0.1), (7, 0.3), (6, 0.7)] {
        let road = from_fn(|&at: &u32| [((), at + 1)])
            .with_goal(|&at| at == moves)
            .with_cost(|_, _, _| step)
            .with_heuristic(|&at| f64::from(moves - at) * step)
            .with_estimate_after(|_, _, h| h - step);
        assert_eq!(IdaStar::new().run(&road, 0).unwrap().found().unwrap().end(), &moves);
    }
}
