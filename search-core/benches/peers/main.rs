//! The engine and its peers on tuned models, with reused searchers and fat LTO.

#![allow(dead_code, reason = "the examples' models have parts that only their programs use")]

#[path = "../common/mod.rs"]
mod common;
mod fifteen;
mod grid;
mod hike;
mod mazes;
mod octile;
#[path = "../common/packed_tiles.rs"]
mod packed_tiles;
mod whole_spaces;

#[path = "../../examples/census/hanoi.rs"]
mod hanoi;
#[path = "../../examples/gridpath/map.rs"]
mod map;
#[path = "../../examples/gridpath/scenario.rs"]
mod scenario;
#[path = "../../examples/census/sliding.rs"]
mod sliding;
#[path = "../../tests/models/advent/trails.rs"]
mod trails;

fn main() {
    common::main(&[
        grid::RACES,
        octile::RACES,
        fifteen::RACES,
        whole_spaces::RACES,
        mazes::RACES,
        hike::RACES,
    ]);
}
