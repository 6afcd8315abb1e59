//! The engine and its peers on models as a newcomer writes them: plain hashed states, no `#[inline]`,
//! a fresh searcher for each query, and Cargo's default release profile.

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/packed_tiles.rs"]
mod packed_tiles;

mod best_score;
mod cart;
mod grids;
mod ida_star;
mod mazes;
mod pancakes;
mod queens;
mod queries;
mod roads;
mod slices;
mod tiles;
mod tolls;
mod values;
mod wheels;

fn main() {
    common::main(&[
        cart::RACES,
        tiles::RACES,
        ida_star::RACES,
        queens::RACES,
        wheels::RACES,
        pancakes::RACES,
        mazes::RACES,
        grids::RACES,
        roads::RACES,
        tolls::RACES,
        best_score::RACES,
        queries::RACES,
        slices::RACES,
        values::RACES,
    ]);
}
