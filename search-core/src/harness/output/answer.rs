//! Solves one case, and gives its text.

use std::fmt::Display;

use crate::harness::input::Case;
use crate::harness::parse::Diagnostic;
use crate::harness::puzzle::{Failure, Puzzle, Solver};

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

#[cold]
pub fn unwritable(cause: impl Display) -> Failure {
    let error = Diagnostic::at("", format!("the answer to this case cannot be written: {cause}"));
    error.hint("this is a fault in the program").into()
}
