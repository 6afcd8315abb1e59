//! Estimates that are built by searching. Each is admissible and consistent.

mod landmarks;
mod network;
mod pattern_database;

pub use landmarks::Landmarks;
pub use pattern_database::PatternDatabase;
