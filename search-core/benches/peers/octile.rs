//! A* with octile costs, on single steps and on the jump points of the `gridpath` example.
//!
//! `PEERS_MAPS` may name a folder of Moving AI maps, each `NAME.map` with its `NAME.map.scen`.
//! Without it there is one random map of the same kind.

use std::cmp::Ordering;
use std::f64::consts::SQRT_2;
use std::fs;
use std::ops::Add;

use pathfinding::num_traits::Zero;
use search_core::grid::{Compass, Grid, Position};
use search_core::{AStar, from_fn};

use crate::common::{Dice, Entry, NO_PATH, Race, Timed, cost_of, timed};
use crate::map::{Map, Terrain};
use crate::scenario::{self, Query};

pub const RACES: &[Race] = &[
    Race {
        name: "A*, octile maps",
        entries: &[Entry("AStar::dense", single_steps), Entry("pathfinding::astar", pathfinding)],
    },
    Race {
        name: "Jump points, octile maps",
        entries: &[Entry("JumpMap", jumps), Entry("AStar::dense", single_steps)],
    },
];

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
    let ends: Vec<_> =
        cells.filter(|&cell| map.terrain[cell] == Terrain::Land).take(1000).collect();
    (map, ends.chunks(2).map(|ends| Query { start: ends[0], goal: ends[1] }).collect())
}

/// For each cell, a bit for each of `Compass::ALL` that is a legal step. With these, a search on single
/// steps never tests an edge of the map or a corner.
struct Exits(Grid<'static, u8>);

impl Exits {
    fn new(terrain: &Grid<Terrain>) -> Self {
        Self(Grid::from_fn([terrain.rows(), terrain.columns()], |from| {
            let is_passable = |at| terrain[at] != Terrain::Blocked && terrain[at] == terrain[from];
            // A diagonal may not cut either corner. For a straight step, the corners are its two ends.
            let is_legal = |to: Position| {
                [to, [from[0], to[1]], [to[0], from[1]]].into_iter().all(is_passable)
            };
            let legal = terrain.neighbours(from, Compass::ALL).filter(|&(_, to)| is_legal(to));
            legal.map(|(step, _)| 1 << step as u8).sum()
        }))
    }

    #[inline]
    fn steps(&self, at: Position) -> impl Iterator<Item = (Compass, Position)> + use<> {
        let mut exits = self.0[at];
        std::iter::from_fn(move || {
            let step = *Compass::ALL.get(exits.trailing_zeros() as usize)?;
            exits &= exits - 1;
            let [down, right] = step.offset();
            Some((step, [at[0].wrapping_add_signed(down), at[1].wrapping_add_signed(right)]))
        })
    }
}

fn length(step: Compass) -> f64 {
    if step.is_diagonal() { SQRT_2 } else { 1.0 }
}

fn race(mut solve: impl FnMut(&Map, &Exits, Query) -> f64) -> Timed {
    let scenarios = scenarios();
    let exits = Vec::from_iter(scenarios.iter().map(|(map, _)| Exits::new(&map.terrain)));
    let queries = (scenarios.iter().zip(&exits))
        .flat_map(|((map, queries), exits)| queries.iter().map(move |&query| (map, exits, query)));
    timed(|| queries.map(|(map, exits, query)| solve(map, exits, query)).collect())
}

fn jumps() -> Timed {
    let mut astar = AStar::dense();
    race(|map, _, Query { start, goal }| cost_of(astar.run(&map.towards(goal), start.into())))
}

fn single_steps() -> Timed {
    let mut astar = AStar::dense();
    race(|map, exits, Query { start, goal }| {
        let trip = from_fn(|&at: &Position| exits.steps(at))
            .on_grid(&map.terrain, [], |&at| (at, []))
            .with_goal(move |&at| at == goal)
            .with_cost(|_, &step, _| length(step))
            .with_heuristic(move |&at| map.terrain.octile(at, goal));
        cost_of(astar.run(&trip, start))
    })
}

fn pathfinding() -> Timed {
    race(|map, exits, Query { start, goal }| {
        let moves = |&at: &Position| exits.steps(at).map(|(step, to)| (to, Length(length(step))));
        let estimate = |&at: &Position| Length(map.terrain.octile(at, goal));
        let path = pathfinding::prelude::astar(&start, moves, estimate, |&at| at == goal);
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
