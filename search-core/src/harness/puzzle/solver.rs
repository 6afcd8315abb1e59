//! Runs a puzzle's code on one case at a time.

use super::context::{Context, Limits, Mode, Notes};
use super::definition::Puzzle;
use super::failure::Failure;
use crate::harness::input::Case;
use crate::harness::panics;

/// One thread's puzzle, and the only way from a command to its code.
#[derive(Debug)]
pub struct Solver<P> {
    puzzle: P,
    /// Replaces `puzzle` after a panic, which may have left it in any state.
    pristine: P,
    context: Context,
}

impl<P: Puzzle> Solver<P> {
    pub fn new(puzzle: P, limits: Limits, mode: Mode) -> Self {
        Self { pristine: puzzle.clone(), puzzle, context: Context::new(limits, mode) }
    }

    /// Runs `code` on the text of `case` with a whole budget, and turns a panic into a failure.
    #[inline]
    pub fn run<T>(
        &mut self,
        case: &Case<'_>,
        code: impl FnOnce(&mut P, &str, &mut Context) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        self.context.begin_case();
        panics::catch(|| code(&mut self.puzzle, case.text, &mut self.context)).unwrap_or_else(
            |panic| {
                self.puzzle = self.pristine.clone();
                Err(panic.into())
            },
        )
    }

    /// What the latest [`run`](Self::run) noted.
    pub fn notes(&self) -> &Notes {
        &self.context.notes
    }
}

impl<P: Puzzle> Clone for Solver<P> {
    fn clone(&self) -> Self {
        let pristine = self.pristine.clone();
        Self { puzzle: pristine.clone(), pristine, context: self.context.fresh() }
    }
}
