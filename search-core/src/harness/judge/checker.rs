//! Asks a puzzle whether an answer is as good as the expected one.

use crate::harness::input::Case;
use crate::harness::parse::{Diagnostic, clipped, words};
use crate::harness::puzzle::{Checker, Failure, Solver};

/// Why an answer was not accepted.
#[derive(Debug)]
pub enum Refusal {
    /// The texts differ, and no checker applies to them.
    Differs,
    Wrong(String),
    /// The expected answer fails the checker itself.
    BadExpectation(String),
}

/// Decides whether `answer` is as good as `expected` for `case`. Each text is a heading and an
/// answer, without the final line end.
pub fn accepts(
    solver: &mut Solver,
    case: &Case<'_>,
    answer: &str,
    expected: &str,
) -> Result<(), Refusal> {
    if answer == expected {
        return Ok(());
    }
    let puzzle = solver.puzzle().clone();
    let checker = puzzle.hooks.checker.as_ref().ok_or(Refusal::Differs)?;
    let mut heading = String::new();
    puzzle.layout.write_heading(case.number, &mut heading);
    let [Some(answer), Some(expected)] = [answer, expected].map(|text| {
        let body = text.strip_prefix(&heading).or((text == heading.trim_end()).then_some(""));
        body.filter(|&body| body != puzzle.unsolvable)
    }) else {
        return Err(Refusal::Differs);
    };
    let mut check = |answer| {
        let verdict = solver.run(case, |code, case, _| match checker {
            Checker::Own(check) => check(code, case, answer, expected),
            Checker::Tolerance { absolute, relative } => {
                is_close(answer, expected, *absolute, *relative)
            }
        });
        verdict.map_err(|failure| clipped(&failure.to_string(), 400))
    };
    check(expected).map_err(Refusal::BadExpectation)?;
    check(answer).map_err(Refusal::Wrong)
}

fn is_close(answer: &str, expected: &str, absolute: f64, relative: f64) -> Result<(), Failure> {
    let padded = |text| words(text).chain([""]);
    for (word, wanted) in
        padded(answer).zip(padded(expected)).filter(|(word, wanted)| word != wanted)
    {
        let error = match (word.parse::<f64>(), wanted.parse::<f64>()) {
            (Ok(number), Ok(exact)) if exact.is_finite() => {
                // Decimals are not exact in binary, and 1.01 must count as within 0.01 of 1.
                let slack = 2.0 * f64::EPSILON * exact.abs().max(absolute);
                if (number - exact).abs() <= absolute.max(relative * exact.abs()) + slack {
                    continue;
                }
                Diagnostic::at(word, format!("{word} is too far from {wanted}"))
            }
            _ if wanted.is_empty() => Diagnostic::expected("nothing more", word),
            _ => Diagnostic::expected(&format!("`{wanted}`"), word),
        };
        return Err(error.into());
    }
    Ok(())
}
