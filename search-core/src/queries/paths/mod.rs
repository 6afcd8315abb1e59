//! Lists of paths. A search records the graph that it explores, and the paths are read from that.

mod counting;
mod detour;
mod marks;
mod optimal_graph;
mod optimal_paths;
mod search_graph;
mod shortest_paths;
mod yen;

pub use optimal_paths::OptimalPaths;
pub use shortest_paths::ShortestPaths;
