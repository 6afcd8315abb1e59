//! Many cases on many threads, with results in input order and in bounded memory.

mod pipeline;
mod progress;
mod record;
mod schedule;
mod solver;
mod tally;
mod writer;

pub(super) use pipeline::{Plan, run};
pub(super) use solver::{Solver, Task, describe};
pub(super) use tally::{Batch, Tally};
pub(super) use writer::Sink;
