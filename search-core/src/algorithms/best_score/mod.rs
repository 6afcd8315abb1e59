//! Searches for the best score, which give solutions as they improve.

mod cabs;
mod candidates;
mod scoreboard;

pub use cabs::Cabs;
