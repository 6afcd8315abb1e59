//! Puzzles that take seconds or minutes, against a hand-written program or another search, with fat LTO.

#![allow(dead_code, reason = "the examples' models have parts that only their programs use")]

#[path = "../common/mod.rs"]
mod common;
mod compact;
mod peg;
mod rubik;

#[path = "../../examples/peg/board.rs"]
mod board;
#[path = "../../examples/rubik/cube.rs"]
mod cube;
#[path = "../../examples/census/hanoi.rs"]
mod hanoi;
#[path = "../../examples/census/pancakes.rs"]
mod pancakes;
#[path = "../../examples/rubik/pieces.rs"]
mod pieces;
#[path = "../../examples/rubik/tables.rs"]
mod tables;
#[path = "../../examples/rubik/turn.rs"]
mod turn;

fn main() {
    common::main(&[rubik::RACES, peg::RACES, compact::RACES]);
}
