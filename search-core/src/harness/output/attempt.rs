//! The whole result of one case, in a form that can be stored and later written in any format.

use std::ops::Range;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::answer::{unwritable, write_placeholder, write_text};
use super::finite::is_finite;
use super::report::Report;
use crate::engine::Stats;
use crate::harness::input::Case;
use crate::harness::panics;
use crate::harness::parse::{Diagnostic, Severity};
use crate::harness::puzzle::{Failure, Layout, Notes, Part, Puzzle, Solver};
use crate::model::Reason;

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
    /// A stopped case has an answer only if it finished the first of two parts.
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
    /// Whether the error came from outside the case, as when its worker process is killed. Such an
    /// attempt is not logged, so a resumed run solves the case again.
    #[serde(skip)]
    pub is_accident: bool,
}

impl Attempt {
    pub fn new<P: Puzzle>(solver: &mut Solver<P>, case: &Case<'_>) -> Self {
        let (started, mut text) = (Instant::now(), String::new());
        let result = write_text(solver, case, &mut text, |answer| answer);
        let notes = solver.notes();
        let seconds = started.elapsed().saturating_sub(notes.set_up).as_nanos() as f64 / 1e9;

        let reason = result.as_ref().err().and_then(Failure::stop);
        let (status, answer) = match result {
            Ok(Some(answer)) => (Status::Solved, to_json(&answer).map(Some)),
            Ok(None) => (Status::Unsolvable, Ok(None)),
            Err(_) if reason.is_some() => {
                (Status::Stopped, Ok(notes.parts.first.clone().filter(|_| P::LAYOUT.has_parts)))
            }
            Err(failure) => (Status::Error, Err(failure)),
        };
        Self {
            status,
            text,
            error: answer.as_ref().err().map(|failure| Remark::new(case, &failure.diagnostic())),
            answer: answer.unwrap_or_default(),
            stats: notes.stats,
            reason,
            best: reason.and(notes.best.as_ref()).and_then(|best| to_raw_value(best).ok()),
            seconds,
            warnings: notes.warnings.iter().map(|warning| Remark::new(case, warning)).collect(),
            is_accident: false,
        }
    }

    /// The attempt of a case whose worker process sent no result.
    pub fn failed(
        case: &Case<'_>,
        layout: Layout,
        part: Option<Part>,
        failure: &Failure,
        time: Duration,
    ) -> Self {
        let (reason, mut text) = (failure.stop(), String::new());
        let mut notes = Notes::default();
        notes.parts.only = part;
        layout.write_heading(case.number, &mut text);
        write_placeholder(failure, &notes, layout, &mut text);
        Self {
            status: if reason.is_some() { Status::Stopped } else { Status::Error },
            text,
            answer: None,
            stats: Stats::default(),
            reason,
            best: None,
            seconds: time.as_secs_f64(),
            error: reason.is_none().then(|| Remark::new(case, &failure.diagnostic())),
            warnings: Vec::new(),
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

fn to_json(answer: &impl Serialize) -> Result<Box<RawValue>, Failure> {
    panics::catch(|| {
        let json = to_raw_value(answer).map_err(unwritable)?;
        // NaN and the infinities are written as null, so an answer with no null has none of them.
        if json.get().contains("null") && !is_finite(answer).map_err(unwritable)? {
            return Err(unwritable("JSON has no NaN and no infinity"));
        }
        Ok(json)
    })?
}

#[cfg(test)]
mod tests {
    use super::to_json;

    #[test]
    fn nan_is_refused_beside_a_128_bit_integer_and_none_is_not() {
        assert!(to_json(&(1_u128, f64::NAN)).is_err());
        let json = to_json(&(1_u128 << 64, None::<f64>)).unwrap();
        assert_eq!(json.get(), "[18446744073709551616,null]");
    }
}
