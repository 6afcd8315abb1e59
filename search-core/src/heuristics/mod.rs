//! Estimates that are built by searching. Each is admissible and consistent.

mod landmarks;
mod network;
mod patterns;

pub use landmarks::Landmarks;
pub use patterns::PatternDatabase;
#[cfg(feature = "harness")]
pub(crate) use patterns::{MAGIC as TABLE_MAGIC, Progress};
