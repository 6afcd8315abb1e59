//! Searches that expand the most promising node of an open list.

mod bidirectional;
mod frontier;
mod priority;
mod search;
mod variants;

pub use bidirectional::BidirectionalDijkstra;
pub(crate) use frontier::{Closed, Frontier};
pub(crate) use priority::Cheapest;
pub(crate) use search::BestFirst;
pub use variants::{AStar, Dijkstra, Greedy, WeightedAStar};
