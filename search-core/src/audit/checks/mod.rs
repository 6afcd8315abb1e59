//! The checks, a file for each trait. Each reads a survey, and stops at its nearest fault.

mod costs;
mod dense_index;
mod determinism;
mod dominance;
mod eq_and_hash;
mod goals;
mod heuristic;
mod in_place;
mod objective;
mod predecessors;

pub use costs::{added_estimates, costs, estimates};
pub use dense_index::dense_index;
pub use determinism::determinism;
pub use dominance::dominance;
pub use eq_and_hash::eq_and_hash;
pub use goals::goals;
pub use heuristic::{admissibility, consistency, zero_at_goal};
pub use in_place::{acyclicity, undo};
pub use objective::{bound, scores};
pub use predecessors::predecessors;
