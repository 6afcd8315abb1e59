//! The choice between solving a case in this process and sending it to a worker.

use std::sync::Arc;

use super::pool::Workers;
use crate::harness::input::Case;
use crate::harness::output::{Attempt, Format, Report, solve_and_write, write_attempt};
use crate::harness::puzzle::Solver;

/// Where cases are solved. All clones share the workers.
#[derive(Clone, Debug)]
pub enum Runner {
    Local,
    Isolated(Arc<Workers>),
}

impl Runner {
    pub fn attempt(&self, solver: &mut Solver, case: &Case<'_>) -> Attempt {
        match self {
            Self::Local => Attempt::new(solver, case),
            Self::Isolated(workers) => workers.attempt(solver, case),
        }
    }

    /// Solves `case`, appends what is printed for it to `output`, and adds it to `report`.
    #[inline]
    pub fn solve_and_write(
        &self,
        solver: &mut Solver,
        case: &Case<'_>,
        format: Format,
        output: &mut String,
        report: &mut Report,
    ) {
        let Self::Isolated(workers) = self else {
            return solve_and_write(solver, case, format, output, report);
        };
        let (attempt, layout) = (workers.attempt(solver, case), &solver.puzzle().layout);
        if format != Format::Text {
            return write_attempt(attempt, case, layout, format, false, output, report);
        }
        // `write_attempt` would put the layout's blank line before the first case too.
        layout.frame(case.number == 1, output, |output| *output += &attempt.text);
        attempt.report(case, report);
    }

    /// Ends any idle workers, and waits until they are gone.
    pub fn close(&self) {
        if let Self::Isolated(workers) = self {
            workers.close();
        }
    }
}
