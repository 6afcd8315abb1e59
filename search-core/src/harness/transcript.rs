//! Solving without a process around it.

use std::io::Read;

use super::Puzzle;
use super::batch::{Batch, Solver, Task};
use super::input::{Manner, Reader};
use super::report::{Digest, Style};

/// What the program would print for one input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Transcript {
    /// Standard output: a line for each case.
    pub answers: String,
    /// Standard error, without colour. The file is called `<input>`.
    pub messages: String,
    /// Whether the exit code would be 0.
    pub is_success: bool,
}

/// Solves every case of `input` on this thread, as the program would. For tests and fuzzing.
pub fn solve<P: Puzzle>(puzzle: P, input: impl Read) -> Transcript {
    const NAME: &str = "<input>";
    let mut solver = Solver::new(puzzle, Task::Text);
    let mut batch = Batch::default();
    for chunk in Reader::new(input, P::FRAMING, Manner::Lenient) {
        chunk.items.iter().for_each(|item| solver.take(NAME, &chunk.text, item, &mut batch));
    }
    let mut digest = Digest::new(Style::Plain);
    let messages = digest.add(NAME, &batch.messages) + &digest.close(NAME, &batch.tally);
    Transcript { answers: batch.output, messages, is_success: batch.tally.errors == 0 }
}
