//! Sudoku: counts the solutions of each puzzle.
//!
//! A puzzle is a line of 81 cells, or nine lines of nine, with `.` or `0` for an empty cell. Titles
//! such as `Grid 01` are skipped. So are lines drawn between the cells, and other columns.
//!
//! The program finds every solution that it counts, which takes very long for a nearly empty board.
//! `--limit N` ends the count at N. Use `--limit 2` to learn whether a solution is unique.
//!
//! ```sh
//! cargo run --release --features harness --example sudoku -- PUZZLES --limit 2
//! ```

mod format;
mod model;
#[cfg(test)]
mod tests;

use std::num::NonZeroUsize;
use std::process::ExitCode;

use search_core::Backtracking;
use search_core::harness::{self, Context, Extras, Failure, Framing, Puzzle};

use crate::model::{Board, Rules};

#[derive(Clone, Default)]
struct Sudoku {
    /// The count ends here.
    limit: Option<NonZeroUsize>,
}

impl Puzzle for Sudoku {
    const NAME: &str = "sudoku";
    const ABOUT: &str = "Counts the solutions of Sudoku puzzles";
    const FRAMING: Framing = format::FRAMING;

    type Answer = u64;

    fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<u64>, Failure> {
        // Clues that clash leave no start, and so no solution.
        let start = Board::with_clues(format::parse(case)?);
        let mut backtracking = Backtracking::new();
        let run = cx.start(&mut backtracking, &Rules, start);
        let count = match self.limit {
            None => run.count_solutions(),
            Some(limit) => run.solutions().take(limit.get()).map(|found| found.map(|_| 1)).sum(),
        };
        Ok(Some(count?))
    }

    fn extras() -> Extras<Self> {
        let help = "Stop counting at N solutions; 2 tells whether a solution is unique";
        Extras::<Self>::new().option("limit", "N", help, |sudoku, limit| {
            sudoku.limit = Some(limit.parse()?);
            Ok(())
        })
    }
}

fn main() -> ExitCode {
    harness::main(Sudoku::default())
}
