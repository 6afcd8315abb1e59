//! Exact costs in a simpler puzzle, as estimates for the real one.

mod file;
mod progress;
mod queue;
mod scan;
mod staleness;
mod table;

#[cfg(feature = "harness")]
pub use file::MAGIC;
#[cfg(feature = "harness")]
pub use progress::Progress;
pub use table::PatternDatabase;
