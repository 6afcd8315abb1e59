//! The algorithms, one a file, and what they share. Nothing here does I/O.

mod algorithm;
mod budget;
mod control;
mod guide;
mod observer;
mod outcome;
mod path;
#[cfg(feature = "petgraph")]
mod recorder;
mod run;
mod searcher;

mod beam;
mod best_first;
mod bfs;
mod bidirectional;
mod deepening;
mod dfs;
mod order;
#[cfg(feature = "parallel")]
mod par_bfs;
#[cfg(feature = "parallel")]
mod par_ida_star;
#[cfg(feature = "parallel")]
mod piece;
#[cfg(feature = "parallel")]
mod shards;
mod walk;

mod census;
mod distances;
mod optimal_paths;
mod reachable;
mod shortest_paths;
mod tight_graph;

pub use algorithm::{Algorithm, Enumerates, Explores, Solves};
pub use beam::Beam;
pub use bfs::Bfs;
pub use bidirectional::Bidirectional;
pub(crate) use budget::Meter;
pub use budget::{Budget, Cancel};
pub use census::Census;
pub use deepening::{IdaStar, Iddfs};
pub use dfs::Dfs;
pub use distances::Distances;
pub use observer::Observer;
pub use optimal_paths::OptimalPaths;
pub use order::{AStar, Dijkstra, Greedy, WeightedAStar};
pub use outcome::{Outcome, Stats, Stop};
#[cfg(feature = "parallel")]
pub use par_bfs::ParBfs;
#[cfg(feature = "parallel")]
pub use par_ida_star::ParIdaStar;
pub use path::Path;
pub use reachable::{Reachable, Reached};
#[cfg(feature = "petgraph")]
pub use recorder::GraphRecorder;
pub use run::Run;
pub use searcher::Searcher;
pub use shortest_paths::ShortestPaths;
#[cfg(feature = "harness")]
pub(crate) use walk::Walker;
pub use walk::{Walk, WalkEnd, Walked};
