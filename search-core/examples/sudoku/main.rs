//! Sudoku: a puzzle a line in, its number of solutions out.
//!
//! A puzzle is 81 cells in reading order, with `.` or `0` for an empty one. What follows a `:`, as
//! in tdoku's test files, is ignored.
//!
//! ```sh
//! cargo run --release --features harness --example sudoku -- PUZZLES
//! ```

mod model;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use search_core::Backtracking;
use search_core::harness::{self, Alphabet, Context, Diagnostic, Failure, Framing, Puzzle};

use crate::model::{Board, CELLS, Placement, Rules};

const CELL: Alphabet = Alphabet::new("cell", "0-9.");

#[derive(Clone)]
struct Sudoku;

impl Puzzle for Sudoku {
    const NAME: &str = "sudoku";
    const ABOUT: &str = "Counts the solutions of Sudoku puzzles";
    const FRAMING: Framing = Framing::lines().comments("#");

    type Answer = u64;

    fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<u64>, Failure> {
        // Clues that clash leave no start, and so no solution.
        let start = Board::with_clues(parse(case)?);
        Ok(Some(cx.start(&mut Backtracking::new(), &Rules, start).count_solutions()?))
    }
}

fn parse(line: &str) -> Result<impl Iterator<Item = Placement>, Diagnostic> {
    let cells = line.split_once(':').map_or(line, |(cells, _)| cells).trim_end();
    CELL.check(cells)?;
    if cells.len() != CELLS {
        let message = format!("a puzzle has {CELLS} cells, and this has {}", cells.len());
        return Err(Diagnostic::at(cells, message));
    }
    let clues = (0..).zip(cells.bytes()).filter(|(_, symbol)| (b'1'..=b'9').contains(symbol));
    Ok(clues.map(|(cell, symbol)| Placement { cell, digit: symbol - b'0' }))
}

fn main() -> ExitCode {
    harness::main(Sudoku)
}
