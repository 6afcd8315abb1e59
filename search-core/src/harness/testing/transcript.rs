//! Solving without a process around it.

use std::io::Read;
use std::ops::ControlFlow;

use crate::harness::batch::Batch;
use crate::harness::input::{Reader, Strictness};
use crate::harness::output::{Digest, Format, solve_and_write};
use crate::harness::puzzle::{Limits, Mode, Program, Puzzle, Solver};

/// What the program would print for one input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Transcript {
    /// Standard output: the answer to each case.
    pub answers: String,
    /// Standard error, without colour. The file is called `<input>`.
    pub messages: String,
    /// Whether the exit code would be 0.
    pub is_success: bool,
}

/// Solves every case of `input` on this thread, as the program would. For tests and fuzzing.
pub fn solve<P: Puzzle>(puzzle: P, mut input: impl Read) -> Transcript {
    transcribe(puzzle.into_program(), &mut input)
}

fn transcribe(program: Program, input: &mut dyn Read) -> Transcript {
    const NAME: &str = "<input>";
    let mut solver = Solver::new(program, Limits::default(), Mode::Solve);
    let reader =
        Ok(Reader::new(input, solver.puzzle().framing, Strictness::Lenient, solver.probe()));
    let Batch { output, report } = Batch::of_file(NAME, reader, |case, batch| {
        solve_and_write(&mut solver, case, Format::Text, &mut batch.output, &mut batch.report);
        ControlFlow::Continue(())
    });
    Transcript {
        answers: output,
        messages: Digest::plain(NAME, &report),
        is_success: report.tally.errors == 0,
    }
}
