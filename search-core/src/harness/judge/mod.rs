//! Whether answers agree with known ones.

mod answer_file;
mod checker;
mod mismatch;

pub use answer_file::{AnswerFile, Precision};
pub use checker::{Refusal, accepts};
pub use mismatch::{Mismatch, excerpt};
