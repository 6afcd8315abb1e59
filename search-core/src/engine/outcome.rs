//! What a search gives back.

use std::fmt;

use crate::model::{Cost, Path, Reason};

/// How a search for a path ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[must_use = "the search may have given up"]
pub enum Outcome<S, A, C = u32> {
    /// This path leads from a start to a goal.
    Found(Path<S, A, C>),
    /// There is no path: the search has tried everything. A [`Walk`](crate::Walk) tries only first
    /// moves.
    Exhausted,
    /// The search gave up, so there may or may not be a path.
    Stopped(Stop<S, A, C>),
}

impl<S, A, C> Outcome<S, A, C> {
    /// The path, if one was found.
    pub fn found(self) -> Option<Path<S, A, C>> {
        match self {
            Self::Found(path) => Some(path),
            Self::Exhausted | Self::Stopped(_) => None,
        }
    }
}

/// Why a search gave up, and what it had by then.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Stop<S, A, C = u32> {
    pub(super) reason: Reason,
    pub(super) best: Option<Path<S, A, C>>,
    pub(super) lower_bound: Option<C>,
}

impl<S, A, C: Cost> Stop<S, A, C> {
    /// The limit that it met.
    pub fn reason(&self) -> Reason {
        self.reason
    }

    /// The path to the most promising state: the one with the lowest estimate, or, with no
    /// heuristic, the one that the search had got to.
    pub fn best(&self) -> Option<&Path<S, A, C>> {
        self.best.as_ref()
    }

    /// A cost that no path to a goal can beat. Only optimal searches prove one.
    pub fn lower_bound(&self) -> Option<C> {
        self.lower_bound
    }
}

impl<S, A, C: Cost> fmt::Display for Stop<S, A, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.reason.fmt(f)?;
        self.lower_bound.map_or(Ok(()), |bound| write!(f, "; a path costs at least {bound}"))
    }
}
