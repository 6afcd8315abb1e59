//! Checks a puzzle's answers against the known ones during a snapshot test.

use std::fs::File;
use std::io;

use crate::harness::input::{Case, Input};
use crate::harness::judge::{AnswerFile, Mismatch, Precision};
use crate::harness::puzzle::{Description, Solver};

/// An input's `.ans` file.
pub struct Known {
    path: String,
    answers: io::Result<AnswerFile>,
}

impl Known {
    pub fn beside(input: &Input, puzzle: &Description) -> Option<Self> {
        let path =
            input.path().map(|path| path.with_extension("ans")).filter(|path| path.exists())?;
        let precision =
            if puzzle.hooks.checker.is_some() { Precision::Text } else { Precision::Bytes };
        let answers = File::open(&path).and_then(|file| AnswerFile::new(file, puzzle, precision));
        Some(Self { path: path.display().to_string(), answers })
    }

    pub fn fault(&mut self, solver: &mut Solver, case: &Case<'_>, answer: &str) -> Option<String> {
        let mut output = String::new();
        solver.puzzle().layout.frame(case.number == 1, &mut output, |text| *text += answer);
        let mismatch =
            match Mismatch::find(Some(solver), case, &output, self.answers.as_mut().ok()?) {
                Ok(mismatch) => mismatch?,
                Err(error) => return Some(format!("{} cannot be read: {error}", self.path)),
            };
        let reason = mismatch.reason().map(|reason| format!(": {reason}")).unwrap_or_default();
        let (expected, actual) = (mismatch.expected.unwrap_or_default(), mismatch.actual);
        Some(format!(
            "wrong answer to case {}: {} has {expected:?}, but the puzzle gives {actual:?}{reason}",
            case.number, self.path
        ))
    }

    pub fn surplus(self) -> Option<String> {
        match self.answers.and_then(|mut answers| answers.next_surplus()) {
            Ok(line) => Some(format!(
                "wrong answer after the last case: {} also has {:?}",
                self.path, line?
            )),
            Err(error) => Some(format!("{} cannot be read: {error}", self.path)),
        }
    }
}
