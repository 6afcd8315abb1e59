//! Writes a case in the format that was asked for.

use super::answer::write_text;
use super::attempt::{Attempt, Status};
use super::record::{write_csv, write_json};
use super::report::Report;
use crate::harness::input::Case;
use crate::harness::parse::Severity;
use crate::harness::puzzle::{Layout, Solver};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
}

/// Solves `case`, appends what is printed for it to `output`, and adds it to `report`.
#[inline]
pub fn solve_and_write(
    solver: &mut Solver,
    case: &Case<'_>,
    format: Format,
    output: &mut String,
    report: &mut Report,
) {
    let layout = solver.puzzle().layout;
    if format != Format::Text {
        return write_attempt(
            Attempt::new(solver, case),
            case,
            &layout,
            format,
            false,
            output,
            report,
        );
    }
    let result =
        layout.frame(case.number == 1, output, |output| write_text(solver, case, output, None));
    report.add_case(case, solver.notes(), Severity::Warning, &result);
}

/// Like [`solve_and_write`], for a case that is already solved.
///
/// If the layout has a blank line between cases, that line is written before every case. A run may
/// skip cases, so only the caller knows which case comes first and must lose the line.
pub fn write_attempt(
    mut attempt: Attempt,
    case: &Case<'_>,
    layout: &Layout,
    format: Format,
    shows_time: bool,
    output: &mut String,
    report: &mut Report,
) {
    let seconds = shows_time.then_some(attempt.seconds);
    if format == Format::Json && attempt.error.is_some() {
        attempt.status = Status::Error;
    }
    match format {
        Format::Text => layout.frame(false, output, |output| output.push_str(&attempt.text)),
        Format::Json => write_json(case, &attempt, seconds, output),
        Format::Csv => write_csv(case, &attempt, seconds, output),
    }
    attempt.report(case, report);
}
