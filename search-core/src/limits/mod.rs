//! Limits on states, depth, time and memory, and the meter that enforces them.

mod budget;
mod deadline;
mod meter;

// On `wasm32-unknown-unknown` the standard clock panics, so the time comes from JavaScript.
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub(crate) use std::time::Instant;
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub(crate) use web_time::Instant;

pub(crate) use budget::Allowance;
pub use budget::{Budget, Cancel};
pub(crate) use meter::Meter;
