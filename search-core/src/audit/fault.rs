//! The ways in which a model can be wrong, and the words for each.

use std::fmt::{self, Debug};

use super::check::Severity;
use super::scoring::Tally;

/// What is wrong with the last state or move of a path. Costs are kept as text or as a [`Tally`], so
/// that a report's type does not depend on the model's cost.
#[derive(Clone, Debug)]
pub enum Fault<S, A> {
    CloneDiffers,
    HashDiffers { equal: S },
    MovesDiffer,
    NotUndone { left: S },
    NotReversed { action: A, reached: S },
    Cycle { round: Vec<A> },
    StaleEstimate { updated: String, fresh: String },
    BrokenLaw { example: String },
    ScoreNotNumeric,
    InvalidCost { cost: String },
    CostOverflow { so_far: String, cost: String },
    InvalidEstimate { estimate: String },
    EstimateOverflow { so_far: String, estimate: String },
    NotZeroAtGoal { estimate: String },
    Overestimate { estimate: String, cost: String, onward: Vec<A> },
    Inconsistent { before: String, after: String, cost: String },
    IndexOutOfRange { index: usize, bound: usize },
    LookupOutOfRange { index: usize, entries: usize },
    IndexShared { index: usize, other: S },
    IndexDiffers { index: usize, equal: S, its_index: usize },
    NotUnpacked { packed: S, unpacked: S },
    KeyDiffers { equal: S },
    OneWayMove,
    MissingPredecessor,
    FalsePredecessor { claimed: S, action: A },
    PredecessorCost { before: S, forward: Tally, backward: Tally },
    UnlistedGoal,
    FalseGoal,
    InvalidScore { score: Tally },
    ScoreOverflow { before: Tally, score: Tally },
    BoundOverflow { before: Tally, bound: Tally },
    ImprovingCycle { round: Vec<A>, score: Tally, severity: Severity },
    InvalidBound { bound: String },
    BoundBeaten { bound: String, score: Tally, onward: Vec<A> },
    BoundDiffers { updated: String, fresh: String },
    NotSelfDominant,
    Unmatched { dominator: S, score: Tally, onward: Vec<A>, instead: Option<(Tally, usize)> },
    NeedsRedundantMove { cost: String },
    LowerBoundsDiffer { highest: String, estimate: String },
    DominanceOff,
    DominanceUnsupported,
    Asymmetric { form: S, asymmetry: Asymmetry },
}

/// What differs between a state and its canonical form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asymmetry {
    Form,
    Goal,
    Moves,
    Predecessors,
    Costs,
    Estimate,
}

impl Asymmetry {
    fn describe(self) -> &'static str {
        match self {
            Self::Form => "that state has another canonical form",
            Self::Goal => "only one of them is a goal",
            Self::Moves => "their moves do not lead to the same forms",
            Self::Predecessors => "their predecessors do not have the same forms",
            Self::Costs => "their moves differ in cost",
            Self::Estimate => "their estimates or bounds differ",
        }
    }
}

impl<S, A> Fault<S, A> {
    pub fn severity(&self) -> Severity {
        match self {
            Self::Inconsistent { .. }
            | Self::LookupOutOfRange { .. }
            | Self::DominanceOff
            | Self::DominanceUnsupported => Severity::Warning,
            Self::Asymmetric { asymmetry: Asymmetry::Estimate, .. } => Severity::Warning,
            Self::ImprovingCycle { severity, .. } => *severity,
            _ => Severity::Error,
        }
    }
}

impl<S: Debug, A: Debug> Fault<S, A> {
    /// Says what is wrong at `state`, which the path reached from `from`.
    pub fn describe(&self, f: &mut fmt::Formatter<'_>, from: &S, state: &S) -> fmt::Result {
        match self {
            Self::CloneDiffers => write!(f, "a clone of {state:?} is not equal to it"),
            Self::HashDiffers { equal } => {
                write!(f, "{state:?} equals {equal:?}, but their hashes differ")
            }
            Self::MovesDiffer => write!(f, "the moves of {state:?} differ from call to call"),
            Self::NotUndone { left } => {
                write!(f, "undoing the move from {from:?} to {state:?} leaves {left:?}")
            }
            Self::NotReversed { action, reached } => write!(
                f,
                "{action:?} is said to reverse the move from {from:?} to {state:?}, \
                 but leads to {reached:?}"
            ),
            Self::Cycle { round } => {
                write!(f, "{} leads from {state:?} back to it", Actions(round))
            }
            Self::StaleEstimate { updated, fresh } => write!(
                f,
                "the move from {from:?} to {state:?} updates the estimate to {updated}, \
                 but a fresh one is {fresh}"
            ),
            Self::BrokenLaw { example } => write!(f, "the cost type breaks a law: {example}"),
            Self::ScoreNotNumeric => write!(f, "the cost type cannot be a score"),
            Self::InvalidCost { cost } => {
                write!(f, "the move from {from:?} to {state:?} costs {cost}")
            }
            Self::CostOverflow { so_far, cost } => write!(
                f,
                "the move from {from:?} to {state:?} adds {cost} to a cost of {so_far}, which overflows"
            ),
            Self::EstimateOverflow { so_far, estimate } => write!(
                f,
                "the estimate at {state:?} adds {estimate} to a cost of {so_far}, which overflows"
            ),
            Self::InvalidEstimate { estimate } => {
                write!(f, "the estimate at {state:?} is {estimate}")
            }
            Self::NotZeroAtGoal { estimate } => {
                write!(f, "{state:?} is a goal, but its estimate is {estimate}")
            }
            Self::Overestimate { estimate, cost, onward } => write!(
                f,
                "the estimate at {state:?} is {estimate}, but {} reaches a goal from there for {cost}",
                Actions(onward)
            ),
            Self::Inconsistent { before, after, cost } => write!(
                f,
                "the estimate falls from {before} at {from:?} to {after} at {state:?}, \
                 but the move costs only {cost}"
            ),
            Self::IndexOutOfRange { index, bound } => {
                write!(f, "{state:?} has the index {index}, which is not below {bound}")
            }
            Self::LookupOutOfRange { index, entries } => write!(
                f,
                "{state:?} is looked up at the index {index}, in a pattern database of {entries} entries"
            ),
            Self::IndexShared { index, other } => {
                write!(f, "{state:?} and {other:?} differ, but both have the index {index}")
            }
            Self::IndexDiffers { index, equal, its_index } => write!(
                f,
                "{state:?} equals {equal:?}, but their indices are {index} and {its_index}"
            ),
            Self::NotUnpacked { packed, unpacked } => {
                write!(f, "the key of {packed:?} unpacks to {unpacked:?}")
            }
            Self::KeyDiffers { equal } => {
                write!(f, "{state:?} equals {equal:?}, but their keys differ")
            }
            Self::OneWayMove => {
                write!(f, "{from:?} has a move to {state:?}, but no move leads back")
            }
            Self::MissingPredecessor => {
                write!(f, "{from:?} has a move to {state:?}, but is not among its predecessors")
            }
            Self::FalsePredecessor { claimed, action } => write!(
                f,
                "{claimed:?} is listed as a predecessor of {state:?}, by {action:?}, \
                 but has no move to it"
            ),
            Self::PredecessorCost { before, forward, backward } => write!(
                f,
                "the move from {before:?} to {state:?} costs {forward}, but {backward} as a predecessor"
            ),
            Self::UnlistedGoal => write!(f, "{state:?} is terminal, but is not a listed goal"),
            Self::FalseGoal => write!(f, "{state:?} is a listed goal, but is not terminal"),
            Self::InvalidScore { score } => {
                write!(f, "the move from {from:?} to {state:?} scores {score}")
            }
            Self::ScoreOverflow { before, score } => write!(
                f,
                "the score overflows when the move from {from:?} to {state:?} adds {score} \
                 to a score of {before}"
            ),
            Self::BoundOverflow { before, bound } => write!(
                f,
                "the score overflows when the bound at {state:?} adds {bound} to a score of {before}"
            ),
            Self::ImprovingCycle { round, score, .. } => write!(
                f,
                "{} leads from {state:?} back to it for {score}, so each round improves the score",
                Actions(round)
            ),
            Self::NeedsRedundantMove { cost } => {
                write!(f, "{state:?} can be reached for {cost}, but only with a redundant move")
            }
            Self::LowerBoundsDiffer { highest, estimate } => write!(
                f,
                "the highest of the lower bounds at {state:?} is {highest}, but the estimate is {estimate}"
            ),
            Self::DominanceOff => {
                write!(f, "the model has a dominance relation, but this searcher ignores it")
            }
            Self::DominanceUnsupported => {
                write!(f, "this kind of search never uses the model's dominance relation")
            }
            Self::InvalidBound { bound } => write!(f, "the bound at {state:?} is {bound}"),
            Self::BoundBeaten { bound, onward, .. } if onward.is_empty() => {
                write!(f, "{state:?} is a goal, but its bound is {bound}")
            }
            Self::BoundBeaten { bound, score, onward } => write!(
                f,
                "the bound at {state:?} is {bound}, but {} reaches a goal from there for {score}",
                Actions(onward)
            ),
            Self::BoundDiffers { updated, fresh } => write!(
                f,
                "the move from {from:?} updates the bound to {updated}, but at {state:?} it is {fresh}"
            ),
            Self::Asymmetric { form, asymmetry } => {
                write!(
                    f,
                    "the canonical form of {state:?} is {form:?}, but {}",
                    asymmetry.describe()
                )
            }
            Self::NotSelfDominant => write!(f, "{state:?} does not dominate itself"),
            Self::Unmatched { dominator, score, onward, instead } => {
                write!(
                    f,
                    "{dominator:?} dominates {state:?}, from where {} reaches a goal for {score}, \
                     but its own best is ",
                    Actions(onward)
                )?;
                match instead {
                    None => write!(f, "no goal at all"),
                    Some((score, 1)) => write!(f, "{score}, in 1 move"),
                    Some((score, moves)) => write!(f, "{score}, in {moves} moves"),
                }
            }
        }
    }

    pub fn remedy(&self) -> &'static str {
        match self {
            Self::CloneDiffers => {
                "make `clone` copy every field that `eq` compares, and keep NaN out of states"
            }
            Self::HashDiffers { .. } => {
                "hash only what `eq` compares, or derive both; a search now visits equal states twice"
            }
            Self::NotUndone { .. } => {
                "make `undo` restore all that `apply` changes; keep what it overwrites in the action"
            }
            Self::NotReversed { .. } => {
                "make `reverses` true only of an action that restores the state"
            }
            Self::Cycle { .. } => "make `is_acyclic` false, or a depth-first search may never end",
            Self::StaleEstimate { .. } => {
                "make `estimate_after` agree with `estimate`, or return `None` for such a move"
            }
            Self::MovesDiffer => {
                "list moves from the state alone: no random numbers, counters or `HashMap` order"
            }
            Self::BrokenLaw { .. } => {
                "obey the laws of `CustomCost`; if a bottleneck comes before a sum, search once for each"
            }
            Self::ScoreNotNumeric => "use a float, or an integer of up to 64 bits",
            Self::InvalidCost { .. } => {
                "make every cost finite, and zero or more; leave out a move that is impossible"
            }
            Self::CostOverflow { .. } => {
                "use a wider type for costs; leave out a move that is impossible"
            }
            Self::EstimateOverflow { .. } => {
                "use a wider type for costs; leave out moves to states that cannot reach a goal"
            }
            Self::InvalidEstimate { .. } => {
                "make every estimate finite, and zero or more; leave out moves to states that cannot reach a goal"
            }
            Self::NotZeroAtGoal { .. } => "return zero from `estimate` at every goal",
            Self::Overestimate { .. } => {
                "lower the estimate, or a search may return a path that is not the cheapest"
            }
            Self::Inconsistent { .. } => {
                "let no move lower the estimate by more than it costs, or A* may expand states again"
            }
            Self::IndexOutOfRange { .. } => "make `index_bound` larger than every index",
            Self::LookupOutOfRange { .. } => {
                "compute the index as it was computed when the table was built; this lookup gives 0"
            }
            Self::IndexShared { .. } => {
                "make `index` depend on all that `eq` compares, or a dense search skips states"
            }
            Self::IndexDiffers { .. } => "make `index` depend only on what `eq` compares",
            Self::NotUnpacked { .. } => {
                "pack all that `eq` compares, into a key that has room for it"
            }
            Self::KeyDiffers { .. } => "make the key depend only on what `eq` compares",
            Self::OneWayMove => "do not call the model reversible, or a census counts states twice",
            Self::MissingPredecessor => "make `predecessors` undo every move of `successors`",
            Self::FalsePredecessor { .. } => {
                "make `predecessors` obey every condition that `successors` does"
            }
            Self::PredecessorCost { .. } => {
                "give each predecessor the action that leads from it, as `successors` does"
            }
            Self::UnlistedGoal | Self::FalseGoal => {
                "make `goals` list exactly the states where a search ends"
            }
            Self::InvalidScore { .. } => {
                "make every step finite; leave out a move that is impossible"
            }
            Self::ScoreOverflow { .. } => {
                "use a wider type for scores; leave out a move that is impossible"
            }
            Self::BoundOverflow { .. } => {
                "use a wider type for scores, or return `None` where there is no useful bound"
            }
            Self::ImprovingCycle { .. } => {
                "give `Cabs` a `max_depth`, or use `BranchAndBound::new()`, whose paths repeat no state"
            }
            Self::NeedsRedundantMove { .. } => {
                "if two moves can be made in either order, call only one of the orders redundant"
            }
            Self::LowerBoundsDiffer { .. } => "make `estimate` the maximum of `lower_bounds`",
            Self::DominanceOff => {
                "make the searcher with `with_dominance()` too, so that it drops dominated states"
            }
            Self::DominanceUnsupported => {
                "to drop dominated states, search with `Bfs`, `Dijkstra`, `AStar`, `Beam`, `Cabs` or `BranchAndBound`"
            }
            Self::InvalidBound { .. } => {
                "make every bound finite, or `None`; leave out moves to states that cannot reach a goal"
            }
            Self::BoundBeaten { .. } => {
                "make the bound more optimistic, or a search may prune the best solution"
            }
            Self::BoundDiffers { .. } => {
                "make `score_bound_after` give what `score_bound` does, or `None`"
            }
            Self::Asymmetric { asymmetry: Asymmetry::Form, .. } => {
                "map all mirror images to the same one, such as the least of them"
            }
            Self::Asymmetric { asymmetry: Asymmetry::Estimate, .. } => {
                "take the tightest value over all mirror images, or a search may expand more states"
            }
            Self::Asymmetric { .. } => {
                "use only symmetries that keep the moves, costs and goals, or a search may give a wrong answer"
            }
            Self::NotSelfDominant => {
                "compare with `<=` or `>=`, not `<` or `>`, or a search keeps equal states twice"
            }
            Self::Unmatched { .. } => {
                "put all that can matter later in `key` or `dominates`, or a search may drop the best solution"
            }
        }
    }
}

/// A list of actions, without its middle if it is long.
pub struct Actions<'a, A>(pub &'a [A]);

impl<A: Debug> fmt::Display for Actions<'_, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const EACH_END: usize = 20;
        let Self(actions) = *self;
        let hidden = actions.len().saturating_sub(2 * EACH_END);
        if hidden <= 1 {
            return write!(f, "{actions:?}");
        }
        let (first, last) = (&actions[..EACH_END], &actions[EACH_END + hidden..]);
        write!(f, "{first:?}, {hidden} more, then {last:?}")
    }
}
