//! Finds out whether a case is malformed, without solving it.

use super::definition::Puzzle;
use super::failure::Failure;
use super::notes::{Limits, Mode};
use super::solver::Solver;
use crate::harness::input::Case;

/// A puzzle has no separate function that parses a case. So this calls its `solve`, and takes the
/// code before the first search or set-up to be the parser.
#[derive(Debug)]
pub struct Parser<P> {
    solver: Solver<P>,
    /// Whether an earlier case ended by unwinding after it was parsed, as it does in `Context::set_up`.
    /// If the puzzle held a shared `Mutex` at that time, the `Mutex` is now poisoned. A later case may
    /// then panic although it is well formed, so later panics are not reported as faults.
    has_unwound: bool,
}

impl<P: Puzzle> Parser<P> {
    pub fn new(puzzle: P) -> Self {
        Self { solver: Solver::new(puzzle, Limits::default(), Mode::Parse), has_unwound: false }
    }

    /// Why `case` is malformed, if it is.
    pub fn fault(&mut self, case: &Case<'_>) -> Option<Failure> {
        let (mut has_begun, mut has_returned) = (false, false);
        let result = self.solver.run(case, |puzzle, text, cx| {
            has_begun = true;
            let result = puzzle.solve(text, cx);
            has_returned = true;
            result
        });
        let has_panicked = has_begun && !has_returned;
        if self.solver.is_past_parsing() || has_panicked && self.has_unwound {
            self.has_unwound |= has_panicked;
            return None;
        }
        result.err().filter(|failure| matches!(failure, Failure::Input(_)))
    }
}
