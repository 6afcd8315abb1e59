//! Models made from closures or from a graph.

mod builder;
#[cfg(feature = "petgraph")]
mod from_graph;
mod from_moves;
mod layers;
mod objective;

pub use builder::{Adapter, from_fn, from_step};
#[cfg(feature = "petgraph")]
pub use from_graph::from_graph;
pub use from_moves::from_moves;
pub(crate) use layers::Indexed;
