//! Searches for the best score, which give solutions as they improve.

mod branch_and_bound;
mod cabs;
mod candidates;
mod closed_list;
mod layers;
mod scoreboard;

pub use branch_and_bound::BranchAndBound;
pub use cabs::Cabs;
