//! Puzzles that take seconds or minutes, each against a hand-written program, with fat LTO.

#![allow(dead_code, reason = "the examples' models have parts that only their programs use")]

#[path = "../common/mod.rs"]
mod common;

fn main() {
    common::main(&[]);
}
