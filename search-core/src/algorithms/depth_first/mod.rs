//! Searches that follow one path at a time.

mod dfs;
pub(crate) mod iterative_deepening;

pub use dfs::Dfs;
pub use iterative_deepening::{IdaStar, Iddfs};
