//! Questions other than one path. Each is a method of [`Run`](crate::Run).

mod census;
mod compact;
mod distances;
mod held;
mod partial;
mod path_query;
mod paths;
mod reachable;
mod solutions;
mod support;

pub use census::Census;
pub use distances::Distances;
pub use path_query::PathQuery;
pub use paths::{OptimalPaths, ShortestPaths};
pub use reachable::{Reachable, Reached};
pub use support::{Enumerates, Explores};
