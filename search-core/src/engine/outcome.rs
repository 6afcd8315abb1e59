//! What a search gives back.

use std::fmt;
use std::sync::Arc;

use crate::model::{Cost, Path, Reason, Sense};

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
    /// The searcher may share it: see `Trail`.
    pub(super) best: Option<Arc<Path<S, A, C>>>,
    pub(super) bound: Option<(C, Sense)>,
    /// Whether `best` ends at a goal.
    pub(super) has_solution: bool,
}

impl<S, A, C> Stop<S, A, C> {
    pub(super) fn bound_for(&self, sense: Sense) -> Option<&C> {
        self.bound.as_ref().filter(|bound| bound.1 == sense).map(|bound| &bound.0)
    }
}

impl<S, A, C: Cost> Stop<S, A, C> {
    /// The limit that the search met.
    pub fn reason(&self) -> Reason {
        self.reason
    }

    /// The path to the most promising state, which is the state with the lowest estimate. A search
    /// with no heuristic gives the path to one of the last states that it reached, and an anytime
    /// search gives its [`solution`](Self::solution).
    ///
    /// After a timeout or a cancellation, the search spends at most 50 ms more on replaying the path. If
    /// that is too little, this is the beginning of the path, and [`Run::best`](crate::Run::best) is all of it.
    pub fn best(&self) -> Option<&Path<S, A, C>> {
        self.best.as_deref()
    }

    /// A cost that no path to a goal can beat. Only optimal searches that minimise prove one.
    pub fn lower_bound(&self) -> Option<C> {
        self.bound_for(Sense::Minimize).copied()
    }

    /// The best path to a goal that an anytime search had found.
    #[doc(alias("incumbent", "primal_bound"))]
    pub fn solution(&self) -> Option<&Path<S, A, C>> {
        self.best.as_deref().filter(|_| self.has_solution)
    }

    /// A score that no solution can beat: the [`lower_bound`](Self::lower_bound), or an upper
    /// bound if the search maximises.
    #[doc(alias("dual_bound", "upper_bound"))]
    pub fn bound(&self) -> Option<C> {
        self.bound.map(|(bound, _)| bound)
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
        match self.bound {
            Some((bound, Sense::Minimize)) => write!(f, "; a path costs at least {bound}"),
            Some((bound, Sense::Maximize)) => write!(f, "; a path scores at most {bound}"),
            None => Ok(()),
        }
    }
}
