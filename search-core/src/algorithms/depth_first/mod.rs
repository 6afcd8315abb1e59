//! Searches that follow one path at a time.

mod backtracking;
mod dfs;
mod dive;
mod iterative_deepening;
mod stack;
mod step;
mod transpositions;
mod traversal;

pub(crate) use backtracking::Backtrack;
pub use backtracking::Backtracking;
pub(crate) use dfs::DepthFirst;
pub use dfs::Dfs;
#[cfg(feature = "parallel")]
pub(crate) use iterative_deepening::{Findings, IterativeDeepening};
pub use iterative_deepening::{IdaStar, Iddfs};
pub(crate) use stack::Visit;
pub(crate) use step::Step;
pub(crate) use traversal::{Arrival, Traversal};
