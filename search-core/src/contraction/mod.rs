//! Contraction: a smaller model, without the states at which nothing is decided.
//!
//! A *leg* leads from one kept state to the next. `corridors` and `regions` are the two ways to find
//! legs, and the predicate's type chooses between them. `model` finds legs as a search asks for them.
//! `table` finds them all at once, and numbers the kept states.

mod corridors;
mod leg;
mod longest;
mod model;
mod predicate;
mod regions;
mod table;

pub use leg::Leg;
pub use longest::Longest;
pub use model::{Contraction, contract};
pub use predicate::{Junctions, Keep, junctions};
pub use table::LegTable;
