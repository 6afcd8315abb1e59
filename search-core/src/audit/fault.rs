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
    /// The difference, and the remedy.
    fn words(self) -> (&'static str, &'static str) {
        let usual = "use only symmetries that keep the moves, costs and goals, or a search may give a wrong answer";
        match self {
            Self::Form => (
                "that state has another canonical form",
                "map all mirror images to the same one, such as the least of them",
            ),
            Self::Goal => ("only one of them is a goal", usual),
            Self::Moves => ("their moves do not lead to the same forms", usual),
            Self::Predecessors => ("their predecessors do not have the same forms", usual),
            Self::Costs => ("their moves differ in cost", usual),
            Self::Estimate => (
                "their estimates or bounds differ",
                "take the tightest value over all mirror images, or a search may expand more states",
            ),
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
    /// Says what is wrong at `state`, which the path reached from `from`, and gives the remedy.
    pub fn words(&self, from: &S, state: &S) -> (String, &'static str) {
        match self {
            Self::CloneDiffers => (
                format!("a clone of {state:?} is not equal to it"),
                "make `clone` copy every field that `eq` compares, and keep NaN out of states",
            ),
            Self::HashDiffers { equal } => (
                format!("{state:?} equals {equal:?}, but their hashes differ"),
                "hash only what `eq` compares, or derive both; a search now visits equal states twice",
            ),
            Self::MovesDiffer => (
                format!("the moves of {state:?} differ from call to call"),
                "list moves from the state alone: no random numbers, counters or `HashMap` order",
            ),
            Self::NotUndone { left } => (
                format!("undoing the move from {from:?} to {state:?} leaves {left:?}"),
                "make `undo` restore all that `apply` changes; keep what it overwrites in the action",
            ),
            Self::NotReversed { action, reached } => (
                format!(
                    "{action:?} is said to reverse the move from {from:?} to {state:?}, \
                     but leads to {reached:?}"
                ),
                "make `reverses` true only of an action that restores the state",
            ),
            Self::Cycle { round } => (
                format!("{} leads from {state:?} back to it", Actions(round)),
                "make `is_acyclic` false, or a depth-first search may never end",
            ),
            Self::StaleEstimate { updated, fresh } => (
                format!(
                    "the move from {from:?} to {state:?} updates the estimate to {updated}, \
                     but a fresh one is {fresh}"
                ),
                "make `estimate_after` agree with `estimate`, or return `None` for such a move",
            ),
            Self::BrokenLaw { example } => (
                format!("the cost type breaks a law: {example}"),
                "obey the laws of `CustomCost`; if a bottleneck comes before a sum, search once for each",
            ),
            Self::ScoreNotNumeric => (
                "the cost type cannot be a score".into(),
                "use a float, or an integer of up to 64 bits",
            ),
            Self::InvalidCost { cost } => (
                format!("the move from {from:?} to {state:?} costs {cost}"),
                "make every cost finite, and zero or more; leave out a move that is impossible",
            ),
            Self::CostOverflow { so_far, cost } => (
                format!(
                    "the move from {from:?} to {state:?} adds {cost} to a cost of {so_far}, which overflows"
                ),
                "use a wider type for costs; leave out a move that is impossible",
            ),
            Self::EstimateOverflow { so_far, estimate } => (
                format!(
                    "the estimate at {state:?} adds {estimate} to a cost of {so_far}, which overflows"
                ),
                "use a wider type for costs; leave out moves to states that cannot reach a goal",
            ),
            Self::InvalidEstimate { estimate } => (
                format!("the estimate at {state:?} is {estimate}"),
                "make every estimate finite, and zero or more; leave out moves to states that cannot reach a goal",
            ),
            Self::NotZeroAtGoal { estimate } => (
                format!("{state:?} is a goal, but its estimate is {estimate}"),
                "return zero from `estimate` at every goal",
            ),
            Self::Overestimate { estimate, cost, onward } => (
                format!(
                    "the estimate at {state:?} is {estimate}, but {} reaches a goal from there for {cost}",
                    Actions(onward)
                ),
                "lower the estimate, or a search may return a path that is not the cheapest",
            ),
            Self::Inconsistent { before, after, cost } => (
                format!(
                    "the estimate falls from {before} at {from:?} to {after} at {state:?}, \
                     but the move costs only {cost}"
                ),
                "let no move lower the estimate by more than it costs, or A* may expand states again",
            ),
            Self::IndexOutOfRange { index, bound } => (
                format!("{state:?} has the index {index}, which is not below {bound}"),
                "make `index_bound` larger than every index",
            ),
            Self::LookupOutOfRange { index, entries } => (
                format!(
                    "{state:?} is looked up at the index {index}, in a pattern database of {entries} entries"
                ),
                "compute the index as it was computed when the table was built; this lookup gives 0",
            ),
            Self::IndexShared { index, other } => (
                format!("{state:?} and {other:?} differ, but both have the index {index}"),
                "make `index` depend on all that `eq` compares, or a dense search skips states",
            ),
            Self::IndexDiffers { index, equal, its_index } => (
                format!(
                    "{state:?} equals {equal:?}, but their indices are {index} and {its_index}"
                ),
                "make `index` depend only on what `eq` compares",
            ),
            Self::NotUnpacked { packed, unpacked } => (
                format!("the key of {packed:?} unpacks to {unpacked:?}"),
                "pack all that `eq` compares, into a key that has room for it",
            ),
            Self::KeyDiffers { equal } => (
                format!("{state:?} equals {equal:?}, but their keys differ"),
                "make the key depend only on what `eq` compares",
            ),
            Self::OneWayMove => (
                format!("{from:?} has a move to {state:?}, but no move leads back"),
                "do not call the model reversible, or a census counts states twice",
            ),
            Self::MissingPredecessor => (
                format!("{from:?} has a move to {state:?}, but is not among its predecessors"),
                "make `predecessors` undo every move of `successors`",
            ),
            Self::FalsePredecessor { claimed, action } => (
                format!(
                    "{claimed:?} is listed as a predecessor of {state:?}, by {action:?}, \
                     but has no move to it"
                ),
                "make `predecessors` obey every condition that `successors` does",
            ),
            Self::PredecessorCost { before, forward, backward } => (
                format!(
                    "the move from {before:?} to {state:?} costs {forward}, but {backward} as a predecessor"
                ),
                "give each predecessor the action that leads from it, as `successors` does",
            ),
            Self::UnlistedGoal => (
                format!("{state:?} is terminal, but is not a listed goal"),
                "make `goals` list exactly the states where a search ends",
            ),
            Self::FalseGoal => (
                format!("{state:?} is a listed goal, but is not terminal"),
                "make `goals` list exactly the states where a search ends",
            ),
            Self::InvalidScore { score } => (
                format!("the move from {from:?} to {state:?} scores {score}"),
                "make every step finite; leave out a move that is impossible",
            ),
            Self::ScoreOverflow { before, score } => (
                format!(
                    "the score overflows when the move from {from:?} to {state:?} adds {score} \
                     to a score of {before}"
                ),
                "use a wider type for scores; leave out a move that is impossible",
            ),
            Self::BoundOverflow { before, bound } => (
                format!(
                    "the score overflows when the bound at {state:?} adds {bound} to a score of {before}"
                ),
                "use a wider type for scores, or return `None` where there is no useful bound",
            ),
            Self::ImprovingCycle { round, score, .. } => (
                format!(
                    "{} leads from {state:?} back to it for {score}, so each round improves the score",
                    Actions(round)
                ),
                "give `Cabs` a `max_depth`, or use `BranchAndBound::new()`, whose paths repeat no state",
            ),
            Self::NeedsRedundantMove { cost } => (
                format!("{state:?} can be reached for {cost}, but only with a redundant move"),
                "if two moves can be made in either order, call only one of the orders redundant",
            ),
            Self::LowerBoundsDiffer { highest, estimate } => (
                format!(
                    "the highest of the lower bounds at {state:?} is {highest}, but the estimate is {estimate}"
                ),
                "make `estimate` the maximum of `lower_bounds`",
            ),
            Self::DominanceOff => (
                "the model has a dominance relation, but this searcher ignores it".into(),
                "make the searcher with `with_dominance()` too, so that it drops dominated states",
            ),
            Self::DominanceUnsupported => (
                "this kind of search never uses the model's dominance relation".into(),
                "to drop dominated states, search with `Bfs`, `Dijkstra`, `AStar`, `Beam`, `Cabs` or `BranchAndBound`",
            ),
            Self::InvalidBound { bound } => (
                format!("the bound at {state:?} is {bound}"),
                "make every bound finite, or `None`; leave out moves to states that cannot reach a goal",
            ),
            Self::BoundBeaten { bound, onward, .. } if onward.is_empty() => (
                format!("{state:?} is a goal, but its bound is {bound}"),
                "make the bound more optimistic, or a search may prune the best solution",
            ),
            Self::BoundBeaten { bound, score, onward } => (
                format!(
                    "the bound at {state:?} is {bound}, but {} reaches a goal from there for {score}",
                    Actions(onward)
                ),
                "make the bound more optimistic, or a search may prune the best solution",
            ),
            Self::BoundDiffers { updated, fresh } => (
                format!(
                    "the move from {from:?} updates the bound to {updated}, but at {state:?} it is {fresh}"
                ),
                "make `score_bound_after` give what `score_bound` does, or `None`",
            ),
            Self::Asymmetric { form, asymmetry } => {
                let (difference, remedy) = asymmetry.words();
                (format!("the canonical form of {state:?} is {form:?}, but {difference}"), remedy)
            }
            Self::NotSelfDominant => (
                format!("{state:?} does not dominate itself"),
                "compare with `<=` or `>=`, not `<` or `>`, or a search keeps equal states twice",
            ),
            Self::Unmatched { dominator, score, onward, instead } => {
                let own = match instead {
                    None => "no goal at all".into(),
                    Some((score, 1)) => format!("{score}, in 1 move"),
                    Some((score, moves)) => format!("{score}, in {moves} moves"),
                };
                let onward = Actions(onward);
                (
                    format!(
                        "{dominator:?} dominates {state:?}, from where {onward} reaches a goal for {score}, \
                         but its own best is {own}"
                    ),
                    "put all that can matter later in `key` or `dominates`, or a search may drop the best solution",
                )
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
