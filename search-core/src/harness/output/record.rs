//! One case as a JSON record, or as a row of CSV.

use serde::Serialize;
use serde_json::value::RawValue;

use super::attempt::{Attempt, Status};
use super::escape::{push_json, spreadsheet_text};
use crate::engine::Stats;
use crate::harness::input::Case;
use crate::harness::parse::{Diagnostic, Message, Severity, escaped};
use crate::model::Reason;

pub const CSV_HEADER: &str =
    "file,case,line,status,text,expanded,generated,duplicates,seconds,reason\n";

#[derive(Debug, Serialize)]
struct Record<'a> {
    file: &'a str,
    case: u64,
    line: u64,
    status: Status,
    #[serde(flatten)]
    body: Body<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum Body<'a> {
    Searched {
        text: &'a str,
        answer: Option<&'a RawValue>,
        stats: Stats,
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<Reason>,
        #[serde(skip_serializing_if = "Option::is_none")]
        best: Option<&'a RawValue>,
    },
    Failed {
        error: Fault,
        /// The first part, if that was finished.
        #[serde(skip_serializing_if = "Option::is_none")]
        answer: Option<&'a RawValue>,
    },
}

/// An error, as a record gives it.
#[derive(Debug, Serialize)]
pub struct Fault {
    message: String,
    line: u64,
    column: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
}

impl Fault {
    pub fn new(case: &Case<'_>, error: &Diagnostic) -> Self {
        let Message { text, hint, place, .. } = case.message(Severity::Error, error);
        let (line, column) = place.map_or((case.line, 1), |place| (place.line, place.column));
        Self { message: text, line, column, hint }
    }
}

/// The last column of CSV: why a case has no answer.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Cause {
    Stopped(Reason),
    Error(String),
}

impl From<Fault> for Cause {
    fn from(fault: Fault) -> Self {
        Self::Error(spreadsheet_text(&fault.message))
    }
}

pub fn write_json(case: &Case<'_>, attempt: &Attempt, seconds: Option<f64>, output: &mut String) {
    let Attempt { status, ref text, ref answer, stats, reason, ref best, .. } = *attempt;
    let body = match &attempt.error {
        None => {
            Body::Searched { text, answer: answer.as_deref(), stats, reason, best: best.as_deref() }
        }
        Some(error) => Body::Failed {
            error: Fault::new(case, &error.diagnostic(case)),
            answer: answer.as_deref(),
        },
    };
    let record =
        Record { file: case.file, case: case.number, line: case.line, status, body, seconds };
    let json = serde_json::to_string(&record).expect("a record has only strings for keys");
    push_json(&json, output);
    output.push('\n');
}

pub fn write_csv(case: &Case<'_>, attempt: &Attempt, seconds: Option<f64>, output: &mut String) {
    let Attempt { status, stats: Stats { expanded, generated, duplicates }, .. } = *attempt;
    let (file, text) = (spreadsheet_text(&escaped(case.file)), spreadsheet_text(&attempt.text));
    let cause = match (status, &attempt.error) {
        (Status::Error, Some(error)) => Some(Fault::new(case, &error.diagnostic(case)).into()),
        _ => attempt.reason.map(Cause::Stopped),
    };
    let about = (file, case.number, case.line, status, text);
    push_csv((about, expanded, generated, duplicates, seconds, cause), output);
}

/// Appends one row. Any text in `fields` must already be safe for a spreadsheet.
pub fn push_csv(fields: impl Serialize, output: &mut String) {
    let mut row = Vec::new();
    csv::WriterBuilder::new()
        .buffer_capacity(256)
        .from_writer(&mut row)
        .serialize(fields)
        .expect("a row has only plain fields");
    *output += &String::from_utf8_lossy(&row);
}
