//! The JSON record of one case.

use serde::Serialize;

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
    Solved { text: &'a str, answer: &'a A, stats: Stats },
    Unsolvable { text: &'a str, answer: (), stats: Stats },
    Stopped { text: &'a str, answer: (), stats: Stats, reason: Reason },
    Error { error: Fault<'a> },
}

#[derive(Debug, Serialize)]
pub struct Fault<'a> {
    pub message: &'a str,
    pub line: u64,
    pub column: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<&'a str>,
}
