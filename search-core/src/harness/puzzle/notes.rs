//! The settings that a command gives a `Context`, and the notes that it gets back for each case.

use std::ffi::OsString;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

use super::layout::Part;
use crate::engine::Stats;
use crate::harness::analysis::Analyst;
use crate::harness::explain::{Auditor, Detail, Trace};
use crate::harness::parse::Diagnostic;

pub const UNSOLVABLE: &str = "unsolvable";

/// The budget of each case, and how the case is to be solved.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Limits {
    pub max_states: Option<u64>,
    pub timeout: Option<Duration>,
    pub max_memory: Option<usize>,
    pub spill_dir: Option<Folder>,
    /// An index into the puzzle's `ALGORITHMS`.
    pub algorithm: usize,
    /// The only part to work out, if the answer has parts.
    pub part: Option<Part>,
}

/// A folder that the command line names. Its path is kept until the process ends, so that limits are `Copy`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(from = "OsString", into = "OsString")]
pub struct Folder(pub &'static Path);

impl From<OsString> for Folder {
    fn from(path: OsString) -> Self {
        Self(Box::leak(PathBuf::from(path).into_boxed_path()))
    }
}

impl From<Folder> for OsString {
    fn from(Folder(path): Folder) -> Self {
        path.into()
    }
}

/// What is done with each search, besides running it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Solve,
    Trace(Detail),
    Audit,
    /// The first search for a path is analysed, and not run.
    Analyze,
}

/// Everything that solving a case produces, besides the answer.
#[derive(Debug, Default)]
pub struct Notes {
    pub stats: Stats,
    pub warnings: Vec<Diagnostic>,
    /// The time spent in set-up, which does not count as the case's own.
    pub set_up: Duration,
    /// The text to print instead of the puzzle's `UNSOLVABLE`.
    pub unsolvable: Option<String>,
    /// The best answer that an anytime search had found when it was stopped.
    pub best: Option<Box<Best>>,
    /// The parts of the answer that are finished, in order.
    pub parts: Vec<FinishedPart>,
    /// Empty except in [`Mode::Trace`].
    pub trace: Trace,
    /// Empty except in [`Mode::Audit`].
    pub auditor: Auditor,
    /// Empty except in [`Mode::Analyze`].
    pub analyst: Analyst,
}

impl Notes {
    /// The finished parts, each on a new line.
    pub fn text_of_parts(&self) -> String {
        Vec::from_iter(self.parts.iter().map(|part| &*part.text)).join("\n")
    }

    #[inline(always)]
    pub(super) fn clear(&mut self, mode: Mode) {
        if mode != Mode::Solve {
            self.trace =
                Trace::new(if let Mode::Trace(detail) = mode { detail } else { Detail::Nothing });
            self.auditor = Auditor::default();
            self.analyst = Analyst::default();
        }
        self.warnings.clear();
        self.parts.clear();
        self.stats = Stats::default();
        self.set_up = Duration::ZERO;
        self.unsolvable = None;
        self.best = None;
    }
}

/// One part of an answer. It is kept even if a later part fails.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FinishedPart {
    pub text: String,
    /// The JSON of the answer up to this part, if another part follows.
    pub answer_so_far: Option<Box<RawValue>>,
}

/// The best answer to a stopped case, and how much better one might be.
#[derive(Debug, Serialize)]
pub struct Best {
    pub text: String,
    /// Not a `Value`, which cannot hold a 128-bit integer.
    answer: Option<Box<RawValue>>,
    score: Value,
    bound: Value,
    gap: Option<f64>,
}

impl Best {
    pub(super) fn new<C: Display>(
        answer: &(impl Display + Serialize),
        score: C,
        bound: Option<C>,
        gap: Option<f64>,
    ) -> Box<Self> {
        // A cost need not be `Serialize`, so use its text. That is nearly always a JSON number.
        let json = |cost: C| {
            cost.to_string().parse().map_or_else(|_| cost.to_string().into(), Value::Number)
        };
        let (text, answer) = (answer.to_string(), to_raw_value(answer).ok());
        Box::new(Self {
            text,
            answer,
            score: json(score),
            bound: bound.map_or(Value::Null, json),
            gap,
        })
    }
}

/// The text that is printed after the word `stopped`.
impl Display for Best {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "(score {}", self.score)?;
        if let Some(gap) = self.gap {
            write!(f, ", bound {}, gap {:.2}%", self.bound, 100.0 * gap)?;
        }
        let text = self.text.trim_end();
        write!(f, "){}{text}", if text.contains('\n') { '\n' } else { ' ' })
    }
}

#[cfg(test)]
mod tests {
    use super::Best;

    #[test]
    fn a_best_answer_may_be_a_128_bit_integer() {
        let json = serde_json::to_string(&Best::new(&(1_u128 << 64), 1, None, None)).unwrap();
        assert!(json.contains(r#""answer":18446744073709551616,"#), "{json}");
    }
}
