//! Questions other than one path. Each is a method of [`Run`](crate::Run).

mod census;
mod distances;
mod optimal_paths;
mod reachable;
mod shortest_paths;
mod solutions;
mod support;
mod tight_graph;

pub use census::Census;
pub use distances::Distances;
pub use optimal_paths::OptimalPaths;
pub use reachable::{Reachable, Reached};
pub use shortest_paths::ShortestPaths;
pub use support::{Enumerates, Explores};
