//! Limits on states, depth, time and memory, and the meter that enforces them.

mod budget;
mod deadline;
mod meter;

pub(crate) use budget::Allowance;
pub use budget::{Budget, Cancel};
pub(crate) use meter::Meter;
