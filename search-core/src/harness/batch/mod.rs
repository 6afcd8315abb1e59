//! Takes a command's work through every case, with results in input order and in bounded memory.

pub mod pipeline;
mod schedule;
pub mod work;
pub mod writer;
