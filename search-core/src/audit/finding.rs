//! A broken promise, with the path that shows it.

use std::fmt::{self, Debug};

use super::check::{Check, Severity};
use super::fault::{Actions, Fault};
use crate::model::{Direction, Path};

/// One fault of a model. Its `Display` gives the fault, the path to it and the remedy, a line each.
#[derive(Clone, Debug)]
pub struct Finding<S, A> {
    pub(super) check: Check,
    pub(super) evidence: Evidence<S, A>,
}

impl<S, A> Finding<S, A> {
    /// The check that failed.
    pub fn check(&self) -> Check {
        self.check
    }

    /// Whether answers may be wrong, or searches only slower.
    pub fn severity(&self) -> Severity {
        self.evidence.fault.severity()
    }

    /// A path with the fewest moves from a start to the faulty state, or through the faulty move.
    /// Its cost is its length. For a sum that overflows, it is a path that has that sum.
    ///
    /// If the audit met the fault only on its way back from the listed goals, the path leads from
    /// the faulty state to a goal instead.
    pub fn path(&self) -> &Path<S, A> {
        &self.evidence.path
    }
}

impl<S: Debug, A: Debug> fmt::Display for Finding<S, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Evidence { path, direction, fault } = &self.evidence;
        let (start, end, actions) = (path.start(), path.end(), Actions(path.actions()));
        let (from, state) = match direction {
            Direction::Forward => (&path.states()[path.len().saturating_sub(1)], end),
            Direction::Backward => (start, start),
        };
        let (problem, remedy) = fault.words(from, state);
        let path = match (direction, path.is_empty()) {
            (Direction::Forward, true) => format!("no moves, since {start:?} is a start"),
            (Direction::Forward, false) => format!("{actions} from the start {start:?}"),
            (Direction::Backward, true) => format!("no moves, since {end:?} is a listed goal"),
            (Direction::Backward, false) => format!("{actions} from there to the goal {end:?}"),
        };
        writeln!(f, "{}: {problem}", self.severity())?;
        if self.check != Check::DominanceInUse {
            writeln!(f, "  path: {path}")?;
        }
        write!(f, "  help: {remedy}")
    }
}

/// A fault, and where it is.
#[derive(Clone, Debug)]
pub struct Evidence<S, A> {
    path: Path<S, A>,
    direction: Direction,
    fault: Fault<S, A>,
}

impl<S: Clone, A: Clone> Evidence<S, A> {
    /// `trail` leads from a root to the fault, so a backward trail is reversed to follow its actions.
    pub fn new(trail: Path<S, A>, direction: Direction, fault: Fault<S, A>) -> Self {
        let path = match direction {
            Direction::Forward => trail,
            Direction::Backward => Path::from_parts(
                trail.states().iter().rev().cloned().collect(),
                trail.actions().iter().rev().cloned().collect(),
                trail.cost(),
            ),
        };
        Self { path, direction, fault }
    }

    /// The evidence with the shorter path. In a tie, it is `first`.
    pub fn nearer(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        first.into_iter().chain(second).min_by_key(|evidence| evidence.path.len())
    }
}
