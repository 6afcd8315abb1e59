//! Searches that expand the most promising node of an open list.

mod priority;
mod search;
mod variants;

pub(crate) use priority::Cheapest;
pub(crate) use search::{BestFirst, Label};
pub use variants::{AStar, Dijkstra, Greedy, WeightedAStar};
