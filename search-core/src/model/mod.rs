//! What a problem is: three core traits, one small trait for each further capability, and paths.

mod adapter;
mod capabilities;
mod cost;
mod error;
#[cfg(feature = "petgraph")]
mod graph;
mod path;
mod problem;

pub use adapter::{Adapter, from_fn};
pub use capabilities::{DenseIndex, Goals, Heuristic, Predecessors, StepCost, UnitCost};
pub(crate) use cost::Arithmetic;
pub use cost::Cost;
pub use error::{Error, Reason};
#[cfg(feature = "petgraph")]
pub use graph::from_graph;
pub use path::Path;
pub use problem::{State, Successors, Termination};
