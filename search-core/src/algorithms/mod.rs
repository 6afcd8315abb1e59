//! The searches for one path, grouped by the order in which they visit states.

pub(crate) mod best_first;
mod best_score;
pub(crate) mod breadth_first;
pub(crate) mod compact;
pub(crate) mod depth_first;
#[cfg(feature = "parallel")]
mod parallel;
mod walk;

pub use best_first::{AStar, BidirectionalDijkstra, Dijkstra, Greedy, WeightedAStar};
pub use best_score::{BranchAndBound, Cabs};
pub use breadth_first::{Beam, Bfs, Bidirectional};
pub use compact::CompactBfs;
pub use depth_first::{Backtracking, Dfs, IdaStar, Iddfs};
#[cfg(feature = "parallel")]
pub use parallel::{ParBfs, ParIdaStar};
pub use walk::{Walk, WalkCycle, WalkEnd, Walked};
