//! What an analysis finds out, or why it finds nothing.

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::harness::explain::{Sketch, Step};
use crate::model::{Error, Reason};

/// The serde form is the fields of a JSON record, which the manual defines.
///
/// If `stop` is set, `states` and `goals` count only the states that were met, and any other field
/// that is `None` is not known.
#[derive(Debug, Default, Serialize)]
pub struct Findings {
    pub states: u64,
    pub goals: u64,
    pub optimum: Option<Figure>,
    pub solutions: Option<Solutions>,
    pub unwinnable: Option<u64>,
    pub first_trap: Option<usize>,
    pub hardest: Option<Figure>,
    #[serde(skip)]
    pub stop: Option<Reason>,
    #[serde(skip)]
    pub details: Details,
}

/// What is shown only for a single case.
#[derive(Clone, Debug, Default)]
pub struct Details {
    /// A shortest path to a state that cannot be won. Of a long path, only the last steps are kept.
    pub way_into_trap: Vec<Step>,
    /// The hardest state, and a goal to compare its look with.
    pub hardest_and_goal: Option<[Sketch; 2]>,
    pub bands: Vec<Band>,
}

/// The states within a range of distances from a goal.
#[derive(Clone, Debug)]
pub struct Band {
    pub distances: String,
    pub states: usize,
}

/// The text of a cost. In JSON it is a number, unless the cost is of another kind.
#[derive(Clone, Debug)]
pub struct Figure(pub String);

impl Serialize for Figure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // The raw text keeps every digit of a 128-bit integer.
        let is_number = self.0.parse::<serde_json::Number>().is_ok();
        match RawValue::from_string(self.0.clone()) {
            Ok(number) if is_number => number.serialize(serializer),
            _ => self.0.serialize(serializer),
        }
    }
}

/// The number of optimal solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solutions {
    Exactly(u64),
    /// More than 64 bits can count.
    TooMany,
    /// An optimal solution can go round a cycle of moves that cost nothing.
    Infinite,
}

impl Display for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(count) => count.fmt(f),
            Self::TooMany => f.pad("too many"),
            Self::Infinite => f.pad("infinite"),
        }
    }
}

impl Serialize for Solutions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Exactly(count) => count.serialize(serializer),
            Self::TooMany | Self::Infinite => serializer.collect_str(self),
        }
    }
}

/// Why a case cannot be analysed.
#[derive(Clone, Copy, Debug)]
pub enum Refusal {
    NoSearch,
    Maximizes,
    /// A path can be optimal although its first part is not, as with a `Bottleneck`.
    CostNotStrict,
    SkipsStates,
    /// The algorithm's `checks` do not name the goal or the costs.
    UnknownRules,
    Failed(Error),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoSearch => {
                "the puzzle answered it without searching for a path through its context"
            }
            Self::Maximizes => {
                "its search looks for the highest score, and not for the lowest cost"
            }
            Self::CostNotStrict => "its costs do not add up along a path",
            Self::SkipsStates => {
                "its model skips states; use the whole model if `cx.is_analyzing()`"
            }
            Self::UnknownRules => "its algorithm's `checks` do not name the goal and the costs",
            Self::Failed(error) => return Display::fmt(error, f),
        })
    }
}
