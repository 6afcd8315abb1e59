//! The checks, a file for each trait. Each reads a survey, and stops at its nearest fault.

mod bound;
mod cost_laws;
mod costs;
mod dense_index;
mod determinism;
mod dominance;
mod eq_and_hash;
mod goals;
mod heuristic;
mod in_place;
mod packing;
mod predecessors;
mod redundant_moves;
mod scores;
mod symmetry;

pub use bound::bound;
pub use costs::{added_estimates, costs, estimates};
pub use dense_index::dense_index;
pub use determinism::determinism;
pub use dominance::{dominance, unused_dominance};
pub use eq_and_hash::eq_and_hash;
pub use goals::goals;
pub use heuristic::{admissibility, consistency, zero_at_goal};
pub use in_place::{acyclicity, undo};
pub use packing::{packing, reversibility};
pub use predecessors::predecessors;
pub use redundant_moves::redundant_moves;
pub use scores::{improving_cycles, scores};
pub use symmetry::symmetry;
