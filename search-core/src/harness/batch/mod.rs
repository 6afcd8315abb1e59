//! Runs a command's work on every case in parallel. Results come out in input order, and memory
//! stays bounded.

mod pipeline;
mod schedule;
mod selection;
mod task;
mod work;
mod writer;

pub use pipeline::{Plan, STACK_BYTES, run};
pub use selection::{CaseList, Selection, Shard};
pub use work::{Batch, Output};
pub use writer::Sink;
