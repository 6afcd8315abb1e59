//! Running a puzzle from a test, with no process around it.

#[cfg(feature = "snapshots")]
pub mod snapshots;
mod transcript;

pub use transcript::{Transcript, solve};
