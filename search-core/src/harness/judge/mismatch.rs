//! A case whose output is not the expected one.

use std::fmt::{self, Display};
use std::io;

use super::answer_file::AnswerFile;
use super::checker::{Refusal, accepts};
use crate::harness::input::Case;
use crate::harness::parse::clipped;
use crate::harness::puzzle::Solver;

const MOST_LINES: usize = 12;
const LONGEST_LINE: usize = 300;

#[derive(Debug)]
pub struct Mismatch {
    /// `None` if the answer file has ended.
    pub expected: Option<String>,
    pub actual: String,
    pub refusal: Refusal,
}

impl Mismatch {
    /// Compares the whole output for `case` with the next answer in `answers`. If a `solver` is
    /// given, the puzzle's checker may accept a different answer.
    pub fn find(
        solver: Option<&mut Solver>,
        case: &Case<'_>,
        output: &str,
        answers: &mut AnswerFile,
    ) -> io::Result<Option<Self>> {
        let actual = answers.comparable(output);
        let expected = answers.next_answer(case.number, Some(&actual))?;
        Ok(Self::between(solver, case, actual, expected))
    }

    pub fn between(
        solver: Option<&mut Solver>,
        case: &Case<'_>,
        actual: String,
        expected: Option<String>,
    ) -> Option<Self> {
        if expected.as_ref() == Some(&actual) {
            return None;
        }
        let verdict = solver.map_or(Err(Refusal::Differs), |solver| {
            let text = |output| solver.puzzle().layout.unframe(case.number == 1, output);
            match (text(&actual), expected.as_deref().and_then(text)) {
                (Some(answer), Some(expected)) if answer != expected => {
                    accepts(solver, case, answer, expected)
                }
                _ => Err(Refusal::Differs),
            }
        });
        verdict.err().map(|refusal| Self { expected, actual, refusal })
    }

    /// The checker's reason, if it gave one.
    pub fn reason(&self) -> Option<String> {
        match &self.refusal {
            Refusal::Differs => None,
            Refusal::Wrong(reason) => Some(reason.clone()),
            Refusal::BadExpectation(reason) => {
                Some(format!("the expected answer is wrong: {reason}"))
            }
        }
    }

    pub fn blames_expectation(&self) -> bool {
        self.expected.is_none() || matches!(self.refusal, Refusal::BadExpectation(_))
    }
}

/// Shows both outputs, starting just above their first difference, and the reason.
impl Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let expected = self.expected.as_deref().unwrap_or("(the answer file has ended)");
        let lines = [expected, &self.actual].map(|text| text.split_inclusive('\n'));
        let has_many_lines = lines.clone().into_iter().any(|lines| lines.count() > 1);
        let [wanted, given] = lines;
        let same = wanted.zip(given).take_while(|(wanted, given)| wanted == given).count();
        let skipped = same.saturating_sub(MOST_LINES / 2);
        f.write_str(&excerpt("expected", expected, skipped))?;
        f.write_str(&excerpt("actual", &self.actual, skipped))?;
        let place = has_many_lines.then(|| format!("they differ in their line {}", same + 1));
        self.reason().or(place).map_or(Ok(()), |reason| writeln!(f, "    reason:   {reason}"))
    }
}

/// A few lines of `text`, after the first `skipped`, in a column beside `label`.
pub fn excerpt(label: &str, text: &str, skipped: usize) -> String {
    let shown = text.split_terminator('\n').skip(skipped).take(MOST_LINES + 1);
    let mut lines = Vec::from_iter(shown.map(|line| clipped(line, LONGEST_LINE)));
    lines.iter_mut().skip(MOST_LINES).for_each(|line| *line = "…".into());
    lines.splice(..0, (skipped > 0).then(|| "…".into()));
    format!("    {:10}{}\n", format!("{label}:"), lines.join("\n              "))
}
