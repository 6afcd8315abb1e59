//! The promises that an audit can check.

use std::fmt;

/// A promise that a model makes. Checks run, and sort, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Check {
    /// Equal states have equal hashes, and a clone equals its original.
    ///
    /// Every pair among the nearest 4,096 states is compared. Later states are compared only with
    /// their neighbours, so in a larger space the check is sampled.
    EqAndHash,
    /// A state has the same moves, in the same order, on every call.
    Determinism,
    /// Every step cost is finite and not negative, and the cost of a path fits its type.
    ///
    /// An overflow is a fault only if a best-first search would reach it. If it lies beyond the
    /// cheapest goal, the check is sampled.
    ///
    /// The laws of a [`CustomCost`](crate::CustomCost) are tested on up to 32 of the moves' costs,
    /// and up to 32 of their combinations. So for such a cost the check is always sampled.
    Costs,
    /// Every estimate is finite and not negative, and can be added to the cost so far without
    /// overflow. [`estimate_after`](crate::Heuristic::estimate_after) and
    /// [`lower_bounds`](crate::Heuristic::lower_bounds) agree with `estimate`.
    ///
    /// It is a warning if an estimate reads past the end of a [`PatternDatabase`](crate::PatternDatabase).
    Estimates,
    /// The estimate at a goal is zero.
    ZeroAtGoal,
    /// No estimate is above the cost of a path to a goal.
    ///
    /// Integers are compared exactly. A float estimate may be too high by the rounding error of adding
    /// up the whole path through its state in plain floats, and always by one part in 10¹².
    Admissibility,
    /// No move lowers the estimate by more than it costs.
    Consistency,
    /// Every dense index is in range, and two states share one exactly if they are equal.
    DenseIndex,
    /// Predecessors list every move that successors do, at the same cost, and no other.
    ///
    /// Actions are not compared, so they need no `PartialEq`. A predecessor with the right state and
    /// the wrong action passes, unless the action changes the move's cost.
    Predecessors,
    /// The listed goals are exactly the terminal states.
    Goals,
    /// Every step of an [`Objective`](crate::Objective) is finite, and every score fits its type,
    /// also with the state's bound added.
    ///
    /// The check is sampled if only a long detour through a space with cycles could overflow.
    Scores,
    /// No path to a goal beats a state's [bound](crate::Objective::score_bound), and
    /// [`score_bound_after`](crate::Objective::score_bound_after) agrees with `score_bound`.
    ///
    /// Integers are compared exactly. A float bound may be off by the rounding error of the best path
    /// through its state, or of the best solution. The check is sampled if a cycle improves the score.
    ///
    /// It is a warning if a bound reads past the end of a [`PatternDatabase`](crate::PatternDatabase).
    Bound,
    /// A state that [dominates](crate::Dominance) another has a path to a goal that is at least as
    /// good as the other's best. If the two paths tie, it needs no more moves.
    ///
    /// A fault is reported only if everything after the dominating state was explored. Each state
    /// is compared with at most 1,000 others of the same key.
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
    /// A state and its [canonical form](crate::Successors::canonical_form) have the same form, and
    /// are both goals or neither. Their moves match one to one: they cost the same, and lead to states
    /// with the same forms.
    ///
    /// It is a warning if their estimates or bounds differ. A search sees only the form's value, which
    /// gives the right answer if it is admissible.
    Symmetry,
    /// Every state has a cheapest path with no [redundant](crate::Successors::is_redundant) move on it.
    /// This appears in a report only if the search skips such moves, and the model has some. The
    /// path must visit no state twice, and must be a cheapest path to each state on it.
    RedundantMoves,
    /// A state that is [packed](crate::Packing) and unpacked is the same state, and equal states have the same key.
    Packing,
    /// In a model that [is reversible](crate::Packing::is_reversible), every move can be taken back by one
    /// move. States that lie only beyond a goal are checked by an audit
    /// [without goals](super::Audit::without_termination).
    Reversibility,
}

impl Check {
    /// Whether this check is skipped once `earlier` has failed, since it would report the same fault.
    pub(super) fn depends_on(self, earlier: Self) -> bool {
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
            Self::RedundantMoves => "redundant moves are never needed",
            Self::DominanceInUse => "the search uses the model's dominance",
            Self::Packing => "keys unpack to their states",
            Self::Reversibility => "every move can be taken back",
            Self::Symmetry => "a state and its canonical form are alike",
        })
    }
}

/// How much a [`Finding`](super::Finding) matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// A search may be slower than necessary.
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
