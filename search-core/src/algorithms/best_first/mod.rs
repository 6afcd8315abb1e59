//! Searches that expand the most promising node of an open list.

mod label;
mod priority;
mod search;
mod variants;

pub(crate) use label::Label;
pub(crate) use priority::Cheapest;
pub(crate) use search::BestFirst;
pub use variants::{AStar, Dijkstra, Greedy, WeightedAStar};
