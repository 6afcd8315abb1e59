//! The promises that an audit can check.

use std::fmt;

/// A promise that a model makes. Checks run, and sort, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Check {
    /// Equal states have equal hashes, and a clone equals its original.
    EqAndHash,
    /// A state has the same moves, in the same order, on every call.
    Determinism,
    /// Every step cost is finite, and zero or more, and their sums fit their type.
    Costs,
    /// Every estimate is finite, and zero or more, and can be added to the cost so far. An
    /// [updated](crate::Heuristic::estimate_after) one equals a fresh one.
    Estimates,
    /// The estimate at a goal is zero.
    ZeroAtGoal,
    /// No estimate is above the cost of a path to a goal.
    Admissibility,
    /// No move lowers the estimate by more than it costs.
    Consistency,
    /// Every dense index is in range, and two states share one exactly if they are equal.
    DenseIndex,
    /// Predecessors list every move that successors do, at the same cost, and no other.
    Predecessors,
    /// The listed goals are exactly the terminal states.
    Goals,
    /// Every step of an [`Objective`](crate::Objective) is finite, and every score fits its type,
    /// also with the state's bound added.
    Scores,
    /// No path to a goal beats a state's [bound](crate::Objective::score_bound), and an updated bound
    /// equals a fresh one.
    Bound,
    /// A state that [dominates](crate::Dominance) another does as well from there on.
    Dominance,
    /// [`undo`](crate::InPlace::undo) restores the state, and so does an action that
    /// [`reverses`](crate::InPlace::reverses) another.
    Undo,
    /// A model that [is acyclic](crate::Successors::is_acyclic) has no cycle.
    Acyclicity,
    /// No cycle improves the score of an [`Objective`](crate::Objective). [`Cabs`](crate::Cabs) relies
    /// on this, and so does [`BranchAndBound`](crate::BranchAndBound) with dominance. If there is a
    /// limit on depth, such a cycle is only a warning.
    ImprovingCycles,
    /// The search uses the model's [`Dominance`](crate::Dominance). This is a warning, and it
    /// appears in a report only if the relation is not used.
    ///
    /// The audit knows of a relation if the searcher was made by
    /// [`with_dominance`](crate::Searcher::with_dominance), or if the model
    /// [says that it has one](crate::Successors::has_dominance). Searchers that have no
    /// `with_dominance`, such as [`IdaStar`](crate::IdaStar), never give this warning.
    DominanceInUse,
}

impl Check {
    /// Whether a failure of `earlier` leaves this check with nothing to add but echoes of it.
    pub(super) fn rests_on(self, earlier: Self) -> bool {
        match earlier {
            Self::EqAndHash | Self::Determinism => true,
            Self::Costs | Self::Estimates => {
                matches!(self, Self::ZeroAtGoal | Self::Admissibility | Self::Consistency)
            }
            Self::Admissibility => self == Self::Consistency,
            Self::Scores => matches!(self, Self::Bound | Self::Dominance),
            _ => false,
        }
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::EqAndHash => "Eq and Hash agree",
            Self::Determinism => "moves are the same on every call",
            Self::Costs => "costs are valid",
            Self::Estimates => "estimates are valid",
            Self::ZeroAtGoal => "the heuristic is zero at goals",
            Self::Admissibility => "the heuristic never overestimates",
            Self::Consistency => "the heuristic is consistent",
            Self::DenseIndex => "dense indices are unique and in range",
            Self::Predecessors => "predecessors mirror successors",
            Self::Goals => "listed goals are the terminal states",
            Self::Scores => "scores are valid",
            Self::Bound => "the bound is optimistic",
            Self::Dominance => "dominance is sound",
            Self::Undo => "undoing a move restores the state",
            Self::Acyclicity => "no path comes back to a state",
            Self::ImprovingCycles => "no cycle improves the score",
            Self::DominanceInUse => "the search uses the model's dominance",
        })
    }
}

/// How much a [`Finding`](super::Finding) matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// A search may be slower than it need be.
    Warning,
    /// A search may fail, or give a wrong answer.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}
