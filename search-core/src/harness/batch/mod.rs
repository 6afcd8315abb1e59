//! Takes a command's work through every case, with results in input order and in bounded memory.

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
