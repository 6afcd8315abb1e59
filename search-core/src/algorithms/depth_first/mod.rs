//! Searches that follow one path at a time.

mod backtracking;
mod dfs;
mod dive;
mod iterative_deepening;
mod recursion;
mod round;
mod trail;
mod transpositions;
mod traversal;
mod visitor;

pub(crate) use backtracking::Backtrack;
pub use backtracking::Backtracking;
pub(crate) use dfs::DepthFirst;
pub use dfs::Dfs;
pub use iterative_deepening::{IdaStar, Iddfs};
pub(crate) use trail::Frame;
pub(crate) use traversal::{ALL_DEPTHS, Reached, Traversal};
pub(crate) use visitor::{Arrival, Halt, Place, Step, Verdict, Visitor, cold_path, limits_paths};
#[cfg(feature = "parallel")]
pub(crate) use {iterative_deepening::IterativeDeepening, round::Findings};
