//! What a problem is: three core traits, one small trait for each further capability, and paths.

mod adapter;
mod capabilities;
pub(crate) mod cost;
mod direction;
mod dominance;
mod error;
mod in_place;
mod key;
mod look;
mod objective;
mod packing;
mod path;
mod problem;
mod reversed;
mod scope;
mod state;
mod within_moves;

pub(crate) use adapter::Indexed;
#[cfg(feature = "petgraph")]
pub use adapter::from_graph;
pub use adapter::{Adapter, from_fn, from_moves, from_step};
pub(crate) use capabilities::highest;
pub use capabilities::{DenseIndex, Goals, Heuristic, Predecessors, StepCost, UnitCost};
pub(crate) use cost::{Arithmetic, SignedSum, Sum, Total};
pub use cost::{Bottleneck, Capacity, Cost, CustomCost, Elapsed, Lexicographic};
pub(crate) use direction::Direction;
pub use dominance::Dominance;
pub use error::{Error, Reason, SpillError};
pub use in_place::InPlace;
pub(crate) use key::Coded;
pub use key::Key;
#[cfg(feature = "harness")]
pub(crate) use look::Cells;
pub use look::{Colour, Look};
pub(crate) use look::{Map, Origin};
pub use objective::{Objective, Sense};
pub use packing::Packing;
pub use path::Path;
pub(crate) use problem::{PREFETCHED_NODES, require_every_state};
pub use problem::{Successors, Termination};
pub use reversed::{Reversed, reversed};
pub(crate) use scope::Scope;
pub use state::State;
pub(crate) use state::distinct;
pub use within_moves::{WithinMoves, within_moves};
