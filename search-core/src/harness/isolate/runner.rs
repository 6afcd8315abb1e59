//! The choice between solving a case in this process and sending it to a worker.

use std::sync::Arc;

use super::pool::Workers;
use crate::harness::input::Case;
use crate::harness::output::{Attempt, Format, Report, solve_and_write, write_attempt};
use crate::harness::puzzle::{Puzzle, Solver};

/// Solves the cases of one thread. All clones share the workers.
#[derive(Debug)]
pub enum Runner<P> {
    Local(Box<Solver<P>>),
    Isolated(Arc<Workers>),
}

impl<P: Puzzle> Runner<P> {
    pub fn attempt(&mut self, case: &Case<'_>) -> Attempt {
        match self {
            Self::Local(solver) => Attempt::new(solver, case),
            Self::Isolated(workers) => workers.attempt(case),
        }
    }

    /// Solves `case`, appends what is printed for it to `output`, and adds it to `report`.
    #[inline]
    pub fn solve_and_write(
        &mut self,
        case: &Case<'_>,
        format: Format,
        output: &mut String,
        report: &mut Report,
    ) {
        match self {
            Self::Local(solver) => solve_and_write(solver, case, format, output, report),
            // `write_attempt` would put the layout's blank line before the first case too.
            Self::Isolated(workers) if format == Format::Text => {
                let attempt = workers.attempt(case);
                P::LAYOUT.frame(case.number == 1, output, |output| *output += &attempt.text);
                attempt.report(case, report);
            }
            Self::Isolated(workers) => {
                write_attempt::<P>(workers.attempt(case), case, format, false, output, report);
            }
        }
    }

    /// Ends any idle workers, and waits until they are gone.
    pub fn close(&self) {
        if let Self::Isolated(workers) = self {
            workers.close();
        }
    }
}

impl<P: Puzzle> Clone for Runner<P> {
    fn clone(&self) -> Self {
        match self {
            Self::Local(solver) => Self::Local(solver.clone()),
            Self::Isolated(workers) => Self::Isolated(workers.clone()),
        }
    }
}
