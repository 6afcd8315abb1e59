//! A* with octile costs, on the model of the `gridpath` example.
//!
//! `PEERS_MAPS` may name a folder of Moving AI maps, each `NAME.map` with its `NAME.map.scen`.
//! Without it there is one random map of the same kind.

use std::cmp::Ordering;
use std::fs;
use std::ops::Add;

use pathfinding::num_traits::Zero;
use search_core::grid::Position;
use search_core::{AStar, Heuristic, StepCost, Termination};

use crate::common::{Dice, Entry, NO_PATH, Race, Timed, cost_of, timed};
use crate::map::Map;
use crate::scenario::{self, Query};
use crate::trip::trip;

pub const RACES: &[Race] = &[Race {
    name: "A*, octile maps",
    entries: &[Entry("AStar::dense", ours), Entry("pathfinding::astar", pathfinding)],
}];

/// Of a scenario file, every so-manyth query is raced.
const STRIDE: usize = 4;

fn scenarios() -> Vec<(Map, Vec<Query>)> {
    let Some(folder) = std::env::var_os("PEERS_MAPS") else { return vec![random_scenario()] };
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|end| end == "scen"));
    paths.sort();
    assert!(!paths.is_empty(), "the folder has no .scen file");
    let read = |path: &std::path::PathBuf| {
        let map = Map::parse(&fs::read_to_string(path.with_extension("")).unwrap()).unwrap();
        let queries = scenario::parse(&fs::read_to_string(path).unwrap(), &map).unwrap();
        (map, queries.into_iter().flatten().step_by(STRIDE).collect())
    };
    paths.iter().map(read).collect()
}

fn random_scenario() -> (Map, Vec<Query>) {
    let mut dice = Dice(0x5EED_0003);
    let mut text = String::from("type octile\nheight 512\nwidth 512\nmap\n");
    for _ in 0..512 {
        text.extend((0..512).map(|_| if dice.below(10) == 0 { '@' } else { '.' }).chain(['\n']));
    }
    let map = Map::parse(&text).unwrap();
    let cells = std::iter::repeat_with(|| [dice.below(512), dice.below(512)]).map(|[x, y]| [y, x]);
    let ends: Vec<_> = cells.filter(|&cell| map.is_open(cell)).take(1000).collect();
    (map, ends.chunks(2).map(|ends| Query { start: ends[0], goal: ends[1] }).collect())
}

fn race(mut solve: impl FnMut(&Map, Query) -> f64) -> Timed {
    let scenarios = scenarios();
    let queries =
        scenarios.iter().flat_map(|(map, queries)| queries.iter().map(move |query| (map, query)));
    timed(|| queries.map(|(map, query)| solve(map, *query)).collect())
}

fn ours() -> Timed {
    let mut astar = AStar::dense();
    race(|map, Query { start, goal }| cost_of(astar.run(&trip(map, goal), start)))
}

fn pathfinding() -> Timed {
    race(|map, Query { start, goal }| {
        let trip = &trip(map, goal);
        let moves = |&cell: &Position| {
            map.steps(cell)
                .map(move |(step, next)| (next, Length(trip.step_cost(&cell, &step, &next))))
        };
        let estimate = |cell: &Position| Length(trip.estimate(cell));
        let path =
            pathfinding::prelude::astar(&start, moves, estimate, |cell| trip.is_terminal(cell));
        path.map_or(NO_PATH, |(_, length)| length.0)
    })
}

/// `pathfinding` needs `Ord`. For floats that are not negative, comparing bits is the cheapest way.
#[derive(Clone, Copy, PartialEq)]
struct Length(f64);

impl Eq for Length {}

impl Ord for Length {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.to_bits().cmp(&other.0.to_bits())
    }
}

impl PartialOrd for Length {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for Length {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Zero for Length {
    fn zero() -> Self {
        Self(0.0)
    }

    fn is_zero(&self) -> bool {
        self.0 == 0.0
    }
}
