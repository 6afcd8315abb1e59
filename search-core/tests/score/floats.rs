//! Scores that are floats give the results that integers give.

use std::hash::Hash;

use proptest::prelude::*;
use search_core::{
    BranchAndBound, Cabs, Cost, Dominance, Error, Objective, Outcome, Reason, Searcher, Sense,
    Solves, StepCost, Successors, Termination, from_fn,
};

use crate::roads::{Car, Road, Roads, Scores, maps, seeded};

/// The map, with its scores and bounds converted to another type.
struct Converted<C>(Roads, fn(i32) -> C);

fn tenths_f32(score: i32) -> f32 {
    score as f32 / 10.0
}

fn tenths_f64(score: i32) -> f64 {
    f64::from(score) / 10.0
}

impl<C> Successors for Converted<C> {
    type State = Car;
    type Action = Road;

    fn successors(&self, car: &Car) -> impl IntoIterator<Item = (Road, Car)> {
        self.0.successors(car)
    }
}

impl<C> Termination for Converted<C> {
    fn is_terminal(&self, car: &Car) -> bool {
        self.0.is_terminal(car)
    }

    fn dead_ends_are_terminal(&self) -> bool {
        self.0.dead_ends_are_terminal()
    }
}

impl<C: Cost> StepCost for Converted<C> {
    type Cost = C;

    fn step_cost(&self, _: &Car, road: &Road, _: &Car) -> C {
        self.1(road.score)
    }
}

impl<C: Cost> Objective for Converted<C> {
    fn score_sense(&self) -> Sense {
        self.0.sense
    }

    fn score_bound(&self, car: &Car) -> Option<C> {
        self.0.score_bound(car).map(self.1)
    }
}

impl<C> Dominance for Converted<C> {
    fn key(&self, car: &Car) -> impl Hash + Eq {
        self.0.key(car)
    }

    fn dominates(&self, car: &Car, other: &Car) -> bool {
        self.0.dominates(car, other)
    }
}

/// The score, in the map's own integers, of the path that `searcher` proves best.
fn proved<C: Cost, E: Solves<Converted<C>, Cost = C>>(
    searcher: Searcher<E>,
    map: &Converted<C>,
) -> Result<Option<i32>, Error> {
    match searcher.max_states(100_000).start(map, map.0.starts.clone()).resume()? {
        Outcome::Stopped(stop) => Err(Error::Stopped(stop.reason())),
        end => Ok(end.found().map(|trip| trip.actions().iter().map(|road| road.score).sum())),
    }
}

fn every_search_gives<C: Cost>(
    expected: Result<Option<i32>, Error>,
    map: &Converted<C>,
    max_cost: i32,
) {
    let limit = map.1(max_cost);
    assert_eq!(proved(Cabs::new().max_cost(limit), map), expected);
    assert_eq!(proved(Cabs::with_dominance().max_cost(limit), map), expected);
    assert_eq!(proved(BranchAndBound::new().max_cost(limit), map), expected);
    assert_eq!(proved(BranchAndBound::with_dominance().max_cost(limit), map), expected);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn scores_in_tenths_agree_with_brute_force(map in maps(Scores::NoImprovingCycle)) {
        // The limit is exactly the optimum, so a rounding error would put the best path over it.
        let (optimum, limit) = (map.optimum(), map.optimum().unwrap_or(i32::MAX));
        every_search_gives(Ok(optimum), &Converted(map.clone(), tenths_f32), limit);
        every_search_gives(Ok(optimum), &Converted(map, tenths_f64), limit);
    }
}

#[test]
fn one_in_two_million_is_no_rounding_error() {
    let roads = [(0, 1, 2_000_000), (1, 3, 0), (0, 2, 1_999_999), (2, 3, 2)];
    let bounds = [2_000_001, 0, 2, 0].map(Some).to_vec();
    let map = Roads { bounds, ..Roads::new(Sense::Maximize, &roads, 3) };
    every_search_gives(Ok(Some(2_000_001)), &Converted(map, |score| score as f32), i32::MAX);

    let map = Converted(Roads::new(Sense::Minimize, &roads[2..], 3), |score| score as f32);
    every_search_gives(Err(Error::Stopped(Reason::Cost)), &map, 2_000_000);
}

#[test]
fn a_cycle_whose_terms_cancel_does_not_improve_the_score() {
    let roads = [(0, 1, 1), (1, 2, 2), (2, 3, -1), (3, 0, -2), (2, 4, 5)];
    let map = Roads::new(Sense::Maximize, &roads, 4);
    every_search_gives(Ok(Some(8)), &Converted(map.clone(), tenths_f32), i32::MAX);
    every_search_gives(Ok(Some(8)), &Converted(map, tenths_f64), i32::MAX);
}

#[test]
fn cabs_proves_a_walk_over_hills_with_the_work_that_integers_need() {
    fn expansions<C: Cost>(convert: fn(i32) -> C) -> u64 {
        let height = |&(x, y): &(i32, i32)| (x * x * 7 + y * y * 13 + x * y * 5) % 31;
        let hills = from_fn(|&(x, y): &(i32, i32)| {
            let around = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].into_iter();
            around.filter(|(x, y)| (0..16).contains(x) && (0..16).contains(y)).map(|to| ((), to))
        })
        .with_goal(|&cell| cell == (15, 15))
        .with_cost(|from, _, to| convert(height(to) - height(from)))
        .minimize();
        let mut cabs = Cabs::new().max_states(100_000);
        assert!(matches!(cabs.run(&hills, (0, 0)), Ok(Outcome::Found(_))));
        cabs.stats().expanded
    }
    let with_integers = expansions(|score| score);
    assert!(expansions(tenths_f32) <= 2 * with_integers);
    assert!(expansions(tenths_f64) <= 2 * with_integers);
}
