//! Three puzzles of Advent of Code, solved by contraction and compared with simple solvers.

#[cfg(feature = "harness")]
mod hike;
mod keys;
#[cfg(feature = "harness")]
mod trails;
mod valves;
