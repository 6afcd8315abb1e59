//! What is written: answers, records, explanations, messages and progress.

mod answer;
mod attempt;
mod console;
mod digest;
mod escape;
mod explanation;
mod format;
mod progress;
mod record;
mod render;
mod report;

pub use attempt::{Attempt, Status};
pub use console::Console;
pub use digest::Digest;
pub use escape::{push_json, spreadsheet_text};
pub use explanation::Explanation;
pub use format::{Format, solve_and_write, write_attempt};
pub use progress::{Longest, Progress};
pub use record::{CSV_HEADER, Cause, Fault, push_csv};
pub use report::{Report, Tally};
