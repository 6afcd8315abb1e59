//! What is written: answers, records, explanations, messages and progress.

pub mod answer;
pub mod console;
pub mod digest;
pub mod explanation;
pub mod progress;
mod record;
mod render;
pub mod report;
