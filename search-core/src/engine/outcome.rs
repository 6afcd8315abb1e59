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

/// Why a search gave up, and what it had found by then.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stop<S, A, C = u32> {
    pub(super) reason: Reason,
    pub(super) best: Option<Path<S, A, C>>,
    pub(super) lower_bound: Option<C>,
    pub(super) upper_bound: Option<C>,
    /// Whether `best` ends at a goal.
    pub(super) has_solution: bool,
}

impl<S, A, C: Cost> Stop<S, A, C> {
    /// The limit that the search met.
    pub fn reason(&self) -> Reason {
        self.reason
    }

    /// The path to the most promising state, which is the state with the lowest estimate. A search
    /// with no heuristic gives the path to one of the last states that it reached, and an anytime
    /// search gives its [`solution`](Self::solution).
    pub fn best(&self) -> Option<&Path<S, A, C>> {
        self.best.as_ref()
    }

    /// A cost that no path to a goal can beat. Only optimal searches that minimise prove one.
    pub fn lower_bound(&self) -> Option<C> {
        self.lower_bound
    }

    /// The best path to a goal that an anytime search had found.
    #[doc(alias("incumbent", "primal_bound"))]
    pub fn solution(&self) -> Option<&Path<S, A, C>> {
        self.best.as_ref().filter(|_| self.has_solution)
    }

    /// A score that no solution can beat: the [`lower_bound`](Self::lower_bound), or an upper
    /// bound if the search maximises.
    #[doc(alias("dual_bound", "upper_bound"))]
    pub fn bound(&self) -> Option<C> {
        self.lower_bound.or(self.upper_bound)
    }

    /// How far the [`solution`](Self::solution) is from the [`bound`](Self::bound), as a share of
    /// the larger of their absolute values. For 90 and 100 it is 0.1.
    pub fn gap(&self) -> Option<f64> {
        C::require_number().ok()?;
        let (score, bound) = (self.solution()?.cost().to_f64(), self.bound()?.to_f64());
        Some((score - bound).abs() / score.abs().max(bound.abs()).max(f64::MIN_POSITIVE))
    }
}

impl<S, A, C: Cost> fmt::Display for Stop<S, A, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.reason.fmt(f)?;
        if let Some(solution) = self.solution() {
            write!(f, "; the best so far is {}", solution.cost())?;
        }
        match (self.lower_bound, self.upper_bound) {
            (Some(bound), _) => write!(f, "; a path costs at least {bound}"),
            (_, Some(bound)) => write!(f, "; a path scores at most {bound}"),
            (None, None) => Ok(()),
        }
    }
}
