//! The whole result of one case, in a form that can be stored and later written in any format.

use std::ops::Range;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::answer::{write_placeholder, write_text};
use super::report::Report;
use crate::engine::Stats;
use crate::harness::input::Case;
use crate::harness::parse::{Diagnostic, Severity};
use crate::harness::puzzle::{Failure, FinishedPart, Notes, Solvability, Solver};
use crate::model::{Error, Reason};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Solved,
    Unsolvable,
    Stopped,
    Error,
}

/// The result of one case. Logs store its serde form, so any new field must be optional.
#[derive(Debug, Serialize, Deserialize)]
pub struct Attempt {
    pub status: Status,
    /// The heading, and the answer or its placeholder.
    pub text: String,
    /// A case that was stopped or failed has an answer only if it finished the first of two parts.
    pub answer: Option<Box<RawValue>>,
    pub stats: Stats,
    /// The limit that stopped the case.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    /// The best solution that an anytime search had when it was stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<Box<RawValue>>,
    pub seconds: f64,
    /// Why the status is `Error`. With another status, why JSON cannot hold the answer: the case is
    /// then an error only in that format.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Remark>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<Remark>,
    /// Whether the error came from outside the case, as when its worker process is killed or the
    /// machine has too little memory. Such an attempt is not logged, so a resumed run tries again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_accident: bool,
}

impl Attempt {
    pub fn new(solver: &mut Solver, case: &Case<'_>) -> Self {
        let (started, mut text, mut json) = (Instant::now(), String::new(), Ok(None));
        let result = write_text(solver, case, &mut text, Some(&mut json));
        let (notes, time) = (solver.notes(), started.elapsed());
        let status = match result {
            Ok(Solvability::Solved) => Status::Solved,
            Ok(Solvability::Unsolvable) => Status::Unsolvable,
            Err(failure) => return Self::of_failure(solver, case, text, notes, &failure, time),
        };
        Self {
            error: json.as_ref().err().map(|failure| Remark::new(case, &failure.diagnostic())),
            answer: json.unwrap_or_default(),
            ..Self::without_answer(case, status, text, notes, time)
        }
    }

    /// The attempt of a case whose worker process died, after it had finished these `parts`.
    pub fn cut_short(
        solver: &Solver,
        case: &Case<'_>,
        parts: Vec<FinishedPart>,
        failure: &Failure,
        time: Duration,
    ) -> Self {
        let (notes, mut text) = (Notes { parts, ..Notes::default() }, String::new());
        let layout = &solver.puzzle().layout;
        layout.write_heading(case.number, &mut text);
        write_placeholder(failure, &notes, layout, solver.limits().part, &mut text);
        Self::of_failure(solver, case, text, &notes, failure, time)
    }

    fn of_failure(
        solver: &Solver,
        case: &Case<'_>,
        text: String,
        notes: &Notes,
        failure: &Failure,
        time: Duration,
    ) -> Self {
        let reason = failure.stop();
        let status = if reason.is_some() { Status::Stopped } else { Status::Error };
        let first_part = notes.parts.first().filter(|_| solver.puzzle().layout.has_parts);
        Self {
            answer: first_part.and_then(|part| part.answer_so_far.clone()),
            reason,
            best: reason.and(notes.best.as_ref()).and_then(|best| to_raw_value(best).ok()),
            error: reason.is_none().then(|| Remark::new(case, &failure.diagnostic())),
            is_accident: matches!(failure, Failure::Search(Error::TableTooLarge | Error::Spill(_))),
            ..Self::without_answer(case, status, text, notes, time)
        }
    }

    fn without_answer(
        case: &Case<'_>,
        status: Status,
        text: String,
        notes: &Notes,
        time: Duration,
    ) -> Self {
        Self {
            status,
            text,
            answer: None,
            stats: notes.stats,
            reason: None,
            best: None,
            seconds: time.saturating_sub(notes.set_up).as_nanos() as f64 / 1e9,
            error: None,
            warnings: notes.warnings.iter().map(|warning| Remark::new(case, warning)).collect(),
            is_accident: false,
        }
    }

    /// Adds the case and its messages to `report`.
    pub fn report(&self, case: &Case<'_>, report: &mut Report) {
        for warning in &self.warnings {
            report.add_diagnostic(case, Severity::Warning, &warning.diagnostic(case));
        }
        report.tally.stats += self.stats;
        match (self.status, self.reason, &self.error) {
            (_, Some(reason), _) => report.add_failure(case, &reason.into()),
            (Status::Error, _, Some(error)) => {
                report.add_failure(case, &error.diagnostic(case).into())
            }
            (Status::Unsolvable, ..) => report.tally.unsolvable += 1,
            _ => report.tally.solved += 1,
        }
    }
}

/// A [`Diagnostic`] that can be stored. Its place is relative to the case, so it stays right if the
/// case moves to other lines of the file.
#[derive(Debug, Serialize, Deserialize)]
pub struct Remark {
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
    /// The bytes that it points at, in the case's tidy text or in the header's.
    #[serde(skip_serializing_if = "Option::is_none")]
    in_case: Option<Range<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    in_header: Option<Range<usize>>,
}

impl Remark {
    fn new(case: &Case<'_>, diagnostic: &Diagnostic) -> Self {
        Self {
            message: diagnostic.to_string(),
            hint: diagnostic.advice().map(Into::into),
            in_case: diagnostic.span_in(case.text),
            in_header: case.header.and_then(|header| diagnostic.span_in(&header.contents.text)),
        }
    }

    pub fn diagnostic(&self, case: &Case<'_>) -> Diagnostic {
        let in_header = || case.header?.contents.text.get(self.in_header.clone()?);
        let part = in_header().or_else(|| case.text.get(self.in_case.clone()?));
        self.hint.iter().fold(Diagnostic::at(part.unwrap_or(""), &self.message), Diagnostic::hint)
    }
}
