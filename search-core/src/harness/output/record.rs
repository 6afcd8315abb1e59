//! The JSON record of one case.

use serde::Serialize;
use serde_value::Value;

use crate::harness::input::Case;
use crate::harness::parse::{Message, Severity};
use crate::harness::puzzle::{Best, Failure};
use crate::{Reason, Stats};

#[derive(Debug, Serialize)]
pub struct Record<'a, A> {
    pub file: &'a str,
    pub case: u64,
    pub line: u64,
    #[serde(flatten)]
    pub status: Status<'a, A>,
}

#[derive(Debug, Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Status<'a, A> {
    Solved {
        text: &'a str,
        answer: &'a A,
        stats: Stats,
    },
    Unsolvable {
        text: &'a str,
        answer: (),
        stats: Stats,
    },
    Stopped {
        text: &'a str,
        answer: (),
        stats: Stats,
        reason: Reason,
        #[serde(skip_serializing_if = "Option::is_none")]
        best: Option<&'a Best>,
    },
    Error {
        error: Fault,
    },
}

#[derive(Debug, Serialize)]
pub struct Fault {
    message: String,
    line: u64,
    column: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
}

impl<A: Serialize> Record<'_, A> {
    pub fn to_json(&self) -> serde_json::Result<String> {
        let json = serde_json::to_string(self)?;
        // A float that JSON lacks is written as null, with no error.
        if let Status::Solved { answer, .. } = &self.status
            && json.contains("null")
            && serde_value::to_value(answer).is_ok_and(|answer| !is_finite(&answer))
        {
            return Err(serde::ser::Error::custom("JSON has no NaN and no infinity"));
        }
        Ok(json)
    }
}

impl Fault {
    pub fn new(case: &Case<'_>, failure: &Failure) -> Self {
        let Message { text, hint, place, .. } =
            case.message(Severity::Error, &failure.diagnostic());
        let (line, column) = place.map_or((case.line, 1), |place| (place.line, place.column));
        Self { message: text, line, column, hint }
    }
}

fn is_finite(value: &Value) -> bool {
    match value {
        Value::F32(float) => float.is_finite(),
        Value::F64(float) => float.is_finite(),
        Value::Option(Some(inner)) | Value::Newtype(inner) => is_finite(inner),
        Value::Seq(items) => items.iter().all(is_finite),
        Value::Map(entries) => entries.values().all(is_finite),
        _ => true,
    }
}
