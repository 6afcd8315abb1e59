//! Answers one case, as text or as a JSON record.

use std::fmt::Display;

use super::record::{Fault, Record, Status};
use super::report::Report;
use crate::harness::input::Case;
use crate::harness::panics;
use crate::harness::parse::{Diagnostic, Severity};
use crate::harness::puzzle::{Failure, Puzzle, Solver};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
}

/// Solves `case`, appends what is printed for it to `output`, and adds it to `report`.
#[inline]
pub fn write_answer<P: Puzzle>(
    solver: &mut Solver<P>,
    case: &Case<'_>,
    format: Format,
    output: &mut String,
    report: &mut Report,
) {
    let result = match format {
        Format::Text => {
            P::LAYOUT.frame(case.number == 1, output, |output| write_text(solver, case, output))
        }
        Format::Json => write_record(solver, case, output),
    };
    report.add_case(case, solver.notes(), Severity::Warning, &result);
}

/// Solves `case`, and appends its heading and its answer or placeholder, with no last line end.
#[inline]
pub fn write_text<P: Puzzle>(
    solver: &mut Solver<P>,
    case: &Case<'_>,
    output: &mut String,
) -> Result<Option<P::Answer>, Failure> {
    let start = output.len();
    P::LAYOUT.write_heading(case.number, output);
    let body = output.len();
    let result = solver.run(case, |puzzle, case, cx| {
        let answer = puzzle.solve(case, cx)?;
        match &answer {
            Some(answer) => P::print(answer, output),
            None => output.push_str(cx.notes.unsolvable.as_deref().unwrap_or(P::UNSOLVABLE)),
        }
        if P::LAYOUT.is_one_line
            && memchr::memchr2(b'\n', b'\r', &output.as_bytes()[body..]).is_some()
        {
            return Err(unwritable("it is more than one line"));
        }
        Ok(answer)
    });
    if let Err(failure) = &result {
        output.truncate(body);
        output.push_str(if failure.stop().is_some() { "stopped" } else { "error" });
        if let Some(best) = solver.notes().best.as_ref().filter(|_| failure.stop().is_some()) {
            let best = format!(" {best}");
            output.push_str(&if P::LAYOUT.is_one_line { best.replace('\n', " ") } else { best });
        }
    }
    if !P::LAYOUT.is_one_line && output[start..].ends_with('\n') {
        output.pop();
    }
    result
}

fn write_record<P: Puzzle>(
    solver: &mut Solver<P>,
    case: &Case<'_>,
    output: &mut String,
) -> Result<Option<P::Answer>, Failure> {
    let start = output.len();
    let mut result = write_text(solver, case, output);
    let (text, stats) = (&output.split_off(start), solver.notes().stats);
    // An answer that cannot be written becomes a failure, which always can.
    loop {
        let status = match &result {
            Ok(Some(answer)) => Status::Solved { text, answer, stats },
            Ok(None) => Status::Unsolvable { text, answer: (), stats },
            Err(failure) => match failure.stop() {
                Some(reason) => Status::Stopped {
                    text,
                    answer: (),
                    stats,
                    reason,
                    best: solver.notes().best.as_deref(),
                },
                None => Status::Error { error: Fault::new(case, failure) },
            },
        };
        let record = Record { file: case.file, case: case.number, line: case.line, status };
        match panics::catch(|| record.to_json()) {
            Ok(Ok(json)) => break output.extend([&json, "\n"]),
            Ok(Err(cause)) => result = Err(unwritable(cause)),
            Err(panic) => result = Err(panic.into()),
        }
    }
    result
}

#[cold]
fn unwritable(cause: impl Display) -> Failure {
    let error = Diagnostic::at("", format!("the answer to this case cannot be written: {cause}"));
    error.hint("this is a fault in the program").into()
}
