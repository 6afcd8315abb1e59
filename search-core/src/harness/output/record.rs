//! One case as a JSON record, or as a row of CSV.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::value::RawValue;

use super::attempt::{Attempt, Status};
use crate::engine::Stats;
use crate::harness::input::Case;
use crate::harness::parse::{Message, Severity, escaped};
use crate::model::Reason;

pub const CSV_HEADER: &str = "file,case,line,status,text,expanded,generated,duplicates,seconds\n";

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
    },
}

#[derive(Debug, Serialize)]
struct Fault {
    message: String,
    line: u64,
    column: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
}

pub fn write_json(case: &Case<'_>, attempt: &Attempt, seconds: Option<f64>, output: &mut String) {
    let Attempt { status, ref text, ref answer, stats, reason, ref best, .. } = *attempt;
    let body = match &attempt.error {
        None => {
            Body::Searched { text, answer: answer.as_deref(), stats, reason, best: best.as_deref() }
        }
        Some(error) => {
            let Message { text, hint, place, .. } =
                case.message(Severity::Error, &error.diagnostic(case));
            let (line, column) = place.map_or((case.line, 1), |place| (place.line, place.column));
            Body::Failed { error: Fault { message: text, line, column, hint } }
        }
    };
    let record =
        Record { file: case.file, case: case.number, line: case.line, status, body, seconds };
    let json = serde_json::to_string(&record).expect("a record has only strings for keys");
    output.extend([&json, "\n"]);
}

pub fn write_csv(case: &Case<'_>, attempt: &Attempt, seconds: Option<f64>, output: &mut String) {
    let (file, Stats { expanded, generated, duplicates }) = (escaped(case.file), attempt.stats);
    let about = (inert(&file), case.number, case.line, attempt.status, inert(&attempt.text));
    let mut row = Vec::new();
    csv::WriterBuilder::new()
        .buffer_capacity(256)
        .from_writer(&mut row)
        .serialize((about, expanded, generated, duplicates, seconds))
        .expect("a row has only plain fields");
    *output += &String::from_utf8_lossy(&row);
}

/// `text`, behind an apostrophe if a spreadsheet would run it as a formula or drop an apostrophe.
fn inert(text: &str) -> Cow<'_, str> {
    let is_negative_number = text.starts_with('-') && text.parse().is_ok_and(f64::is_finite);
    let is_active =
        text.starts_with(['\'', '\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_active && !is_negative_number { format!("'{text}").into() } else { text.into() }
}
