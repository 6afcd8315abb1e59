//! The messages between the parent and a worker. Each is one line of JSON.
//!
//! The parent writes to the worker's standard input: first the [`Settings`], and then a [`Request`]
//! for each case.
//!
//! The worker writes each [`Reply`] to the pipe that was its standard output when it started. Whatever
//! the puzzle prints goes through a third pipe.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::harness::output::Attempt;
use crate::harness::puzzle::{FinishedPart, Limits};
use crate::model::Reason;

/// A worker is started with the parent's arguments, followed by this one. An environment variable
/// would also reach the programs that a puzzle starts.
pub const WORKER_FLAG: &str = "--isolated-worker";

#[derive(Debug, Serialize, Deserialize)]
pub struct Settings {
    pub limits: Limits,
    /// How many threads a parallel search may use.
    pub threads: usize,
}

/// A case to solve. The texts are as the file has them, and the worker tidies them.
#[derive(Debug, Serialize, Deserialize)]
pub struct Request<'a> {
    pub number: u64,
    pub text: Cow<'a, str>,
    /// The header of the case's file, unless the worker already has it from the previous case.
    pub new_header: Option<Cow<'a, str>>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    /// The worker has started. If it dies before this reply, no case is to blame.
    Ready,
    Part(FinishedPart),
    Finished(Box<Attempt>),
    /// The case passed a hard limit, and the worker is exiting.
    OverLimit(Reason),
}
