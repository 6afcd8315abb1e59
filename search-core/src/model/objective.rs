//! The best score, highest or lowest.

use super::capabilities::{Heuristic, StepCost};
use super::cost::{Cost, SignedSum};

/// Whether the best score is the lowest or the highest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias("direction", "optimization_mode"))]
pub enum Sense {
    /// The lowest.
    #[default]
    Minimize,
    /// The highest.
    Maximize,
}

impl Sense {
    #[inline]
    pub(crate) fn is_better<C: Cost>(self, score: C, other: C) -> bool {
        match self {
            Self::Minimize => score < other,
            Self::Maximize => score > other,
        }
    }

    /// The exact order of two sums.
    #[inline(always)]
    pub(crate) fn is_ahead<C: Cost>(self, score: SignedSum<C>, other: SignedSum<C>) -> bool {
        match self {
            Self::Minimize => score.is_below(other),
            Self::Maximize => other.is_below(score),
        }
    }

    /// Whether `score` is better than `other` and does not tie with it.
    #[inline(always)]
    pub(crate) fn is_clearly_ahead<C: Cost>(
        self,
        score: SignedSum<C>,
        other: SignedSum<C>,
    ) -> bool {
        match self {
            Self::Minimize => score.is_clearly_below(other),
            Self::Maximize => other.is_clearly_below(score),
        }
    }

    /// An integer that is lower for a better score.
    #[inline]
    pub(crate) fn rank<C: Cost>(self, score: C) -> u64 {
        match self {
            Self::Minimize => score.signed_key(),
            Self::Maximize => !score.signed_key(),
        }
    }
}

/// Makes the sum of a path's [`StepCost`]s a score to minimise or maximise. Steps may have either
/// sign. [`Cabs`](crate::Cabs) has an example.
///
/// A model with a [`Heuristic`] implements this trait already. It minimises, and its estimate is the
/// bound.
#[diagnostic::on_unimplemented(
    message = "this search looks for the best score, and `{Self}` does not implement `Objective`",
    note = "implement `Objective` or `Heuristic`, or call `.minimize()` or `.maximize()` on a model made from closures"
)]
#[doc(alias("score", "reward", "optimize", "maximize", "minimize"))]
pub trait Objective: StepCost {
    /// Which scores are better.
    fn score_sense(&self) -> Sense;

    /// The best that the steps from `state` to a goal might add to the score, if that is known.
    ///
    /// The bound must be *optimistic*: no path from `state` may do better. The tighter it is, the more
    /// a search prunes. Without a bound, a search tries everything, and a stopped search cannot say how
    /// far its solution is from the optimum.
    #[doc(alias("dual_bound", "relaxation"))]
    #[allow(unused_variables)]
    fn score_bound(&self, state: &Self::State) -> Option<Self::Cost> {
        None
    }

    /// A quicker way to get the bound after `action`, by updating `bound`, the bound of `from`.
    /// [`BranchAndBound`](crate::BranchAndBound) uses it, unless scores are floats, whose rounding
    /// errors would add up.
    ///
    /// The result must equal the [`score_bound`](Self::score_bound) of the new state. Return `None` to
    /// make the search call `score_bound` instead.
    #[doc(alias = "incremental")]
    #[allow(unused_variables)]
    fn score_bound_after(
        &self,
        from: &Self::State,
        action: &Self::Action,
        bound: Self::Cost,
    ) -> Option<Self::Cost> {
        None
    }
}

#[diagnostic::do_not_recommend]
impl<M: Heuristic> Objective for M {
    fn score_sense(&self) -> Sense {
        Sense::Minimize
    }

    #[inline]
    fn score_bound(&self, state: &M::State) -> Option<M::Cost> {
        Some(self.estimate(state))
    }

    #[inline]
    fn score_bound_after(
        &self,
        from: &M::State,
        action: &M::Action,
        bound: M::Cost,
    ) -> Option<M::Cost> {
        self.estimate_after(from, action, bound)
    }
}
