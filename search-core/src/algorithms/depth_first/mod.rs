//! Searches that follow one path at a time.

mod ancestors;
pub(crate) mod backtracking;
mod dfs;
mod dive;
mod edge;
pub(crate) mod iterative_deepening;
pub(crate) mod round;
mod sweep;
pub(crate) mod traversal;
mod untried;
pub(crate) mod visit;

pub use backtracking::Backtracking;
pub use dfs::Dfs;
pub(crate) use edge::Edge;
pub use iterative_deepening::{IdaStar, Iddfs};
pub(crate) use traversal::Traversal;
