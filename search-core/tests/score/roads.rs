//! One model for most tests here: roads that change the score and burn fuel. Brute force solves it.

use std::hash::Hash;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::{Dominance, Objective, Path, Sense, StepCost, Successors, Termination};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Car {
    pub town: usize,
    pub fuel: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Road {
    pub from: usize,
    pub to: usize,
    pub score: i32,
    pub fuel: u8,
}

#[derive(Clone, Debug, Default)]
pub struct Roads {
    pub roads: Vec<Road>,
    pub starts: Vec<Car>,
    pub goals: Vec<usize>,
    pub dead_ends_are_goals: bool,
    pub sense: Sense,
    /// For each town, if it has one.
    pub bounds: Vec<Option<i32>>,
}

pub type Trip = Path<Car, Road, i32>;

impl Roads {
    /// Roads `(from, to, score)` that burn no fuel, from town 0 to `goal`.
    pub fn new(sense: Sense, roads: &[(usize, usize, i32)], goal: usize) -> Self {
        let roads = roads.iter().map(|&(from, to, score)| Road { from, to, score, fuel: 0 });
        let starts = vec![Car { town: 0, fuel: 0 }];
        Self { roads: roads.collect(), starts, goals: vec![goal], sense, ..Self::default() }
    }

    /// A number that is lower for a better score.
    pub fn loss(&self, score: i32) -> i32 {
        if self.sense == Sense::Minimize { score } else { -score }
    }

    fn is_goal(&self, car: &Car) -> bool {
        self.is_terminal(car)
            || self.dead_ends_are_goals && self.successors(car).into_iter().next().is_none()
    }

    /// The score and the moves of every path from `starts` to a goal that repeats no state.
    pub fn solutions_from(&self, starts: &[Car]) -> Vec<(i32, usize)> {
        fn extend(model: &Roads, path: &mut Vec<Car>, score: i32, found: &mut Vec<(i32, usize)>) {
            let car = path[path.len() - 1];
            if model.is_goal(&car) {
                return found.push((score, path.len() - 1));
            }
            for (road, next) in model.successors(&car) {
                if !path.contains(&next) {
                    path.push(next);
                    extend(model, path, score + road.score, found);
                    path.pop();
                }
            }
        }
        let mut found = Vec::new();
        starts.iter().for_each(|&start| extend(self, &mut vec![start], 0, &mut found));
        found
    }

    pub fn best_of(&self, solutions: impl IntoIterator<Item = (i32, usize)>) -> Option<i32> {
        solutions.into_iter().map(|(score, _)| score).min_by_key(|&score| self.loss(score))
    }

    pub fn optimum(&self) -> Option<i32> {
        self.best_of(self.solutions_from(&self.starts))
    }

    /// The score of `trip`, which must be a real path from a start to a goal.
    pub fn replay(&self, trip: &Trip) -> i32 {
        assert!(self.starts.contains(trip.start()) && self.is_goal(trip.end()), "{trip:?}");
        for (&road, ends) in trip.actions().iter().zip(trip.states().windows(2)) {
            assert!(!self.is_terminal(&ends[0]), "{trip:?} passes a goal");
            assert!(self.successors(&ends[0]).into_iter().any(|step| step == (road, ends[1])));
        }
        assert_eq!(trip.actions().iter().map(|road| road.score).sum::<i32>(), trip.cost());
        trip.cost()
    }
}

impl Successors for Roads {
    type State = Car;
    type Action = Road;

    fn successors(&self, car: &Car) -> impl IntoIterator<Item = (Road, Car)> {
        self.roads.iter().filter(|road| road.from == car.town).filter_map(|&road| {
            Some((road, Car { town: road.to, fuel: car.fuel.checked_sub(road.fuel)? }))
        })
    }
}

impl Termination for Roads {
    fn is_terminal(&self, car: &Car) -> bool {
        self.goals.contains(&car.town)
    }

    fn dead_ends_are_terminal(&self) -> bool {
        self.dead_ends_are_goals
    }
}

impl StepCost for Roads {
    type Cost = i32;

    fn step_cost(&self, _: &Car, road: &Road, _: &Car) -> i32 {
        road.score
    }
}

impl Objective for Roads {
    fn score_sense(&self) -> Sense {
        self.sense
    }

    fn score_bound(&self, car: &Car) -> Option<i32> {
        *self.bounds.get(car.town)?
    }
}

impl Dominance for Roads {
    fn key(&self, car: &Car) -> impl Hash + Eq {
        // Where running dry is a way to win, more fuel is no better.
        (car.town, self.dead_ends_are_goals.then_some(car.fuel))
    }

    fn dominates(&self, car: &Car, other: &Car) -> bool {
        car.fuel >= other.fuel
    }
}

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

const TOWNS: usize = 7;
const TANK: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scores {
    /// Of either sign, to minimise or maximise.
    Any,
    /// The same, but no cycle improves the score.
    NoImprovingCycle,
    /// Zero or more, to minimise.
    Costs,
}

/// Maps with cycles, loops, parallel roads, and any number of starts and goals. Each bound is
/// optimistic by a random margin, and so often inconsistent, or it is missing.
pub fn maps(scores: Scores) -> impl Strategy<Value = Roads> {
    let road = (0..TOWNS - 1, 0..TOWNS, 0..6, prop_oneof![Just(0), 0..=2u8]);
    let car = (0..TOWNS, 0..=TANK).prop_map(|(town, fuel)| Car { town, fuel });
    let starts = prop_oneof![3 => Just(vec![Car { town: 0, fuel: TANK }]), 1 => vec(car, 0..4)];
    let goals = prop_oneof![3 => Just(vec![TOWNS - 1]), 1 => vec(0..TOWNS, 0..3)];
    let margins = prop_oneof![Just(vec![]), vec(prop::option::weighted(0.9, 0..8), TOWNS)];
    let flags = (any::<bool>(), prop::bool::weighted(0.2));
    (vec(road, 8..22), vec(-5..5, TOWNS), starts, goals, margins, flags).prop_map(
        move |(roads, heights, starts, goals, margins, (maximizes, dead_ends_are_goals))| {
            let maximizes = maximizes && scores != Scores::Costs;
            let sense = if maximizes { Sense::Maximize } else { Sense::Minimize };
            let mut map = Roads { starts, goals, dead_ends_are_goals, sense, ..Roads::default() };
            for (from, to, toll, fuel) in roads {
                let score = map.loss(match scores {
                    Scores::Any => toll - 3,
                    Scores::NoImprovingCycle => toll + heights[to] - heights[from],
                    Scores::Costs => toll,
                });
                map.roads.push(Road { from, to, score, fuel });
            }
            for (town, margin) in margins.into_iter().enumerate() {
                let cars = Vec::from_iter((0..=TANK).map(|fuel| Car { town, fuel }));
                let best = map.best_of(map.solutions_from(&cars)).unwrap_or(0);
                map.bounds.push(margin.map(|margin| best - map.loss(margin)));
            }
            map
        },
    )
}
