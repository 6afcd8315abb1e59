//! What is written: answers, records, explanations, messages and progress.

mod answer;
mod console;
mod digest;
mod explanation;
mod progress;
mod record;
mod render;
mod report;

pub use answer::{Format, write_answer};
pub use console::Console;
pub use digest::Digest;
pub use explanation::{Explanation, View};
pub use progress::{Progress, TICK};
pub use report::{Report, Tally};
