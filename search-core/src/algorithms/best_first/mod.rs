//! Searches that expand the most promising node of an open list.

mod bidirectional;
mod label;
mod priority;
mod search;
mod variants;

pub use bidirectional::BidirectionalDijkstra;
pub(crate) use label::Label;
pub(crate) use priority::Cheapest;
pub(crate) use search::BestFirst;
pub use variants::{AStar, Dijkstra, Greedy, WeightedAStar};
