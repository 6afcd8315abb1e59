//! Choosing checks, and running them.

use std::collections::BTreeMap;
use std::fmt;

use super::check::{Check, Severity};
use super::checks;
use super::clock::Clock;
use super::fault::Fault;
use super::report::Report;
use super::rounding::agree;
use super::scoring::Scoring;
use super::space::Reserve;
use super::survey::{Inspector, MoveRef, Rules, Survey};
use super::terms::Terms;
use crate::limits::Budget;
use crate::model::{
    DenseIndex, Dominance, Goals, Heuristic, Objective, Packing, Predecessors, StepCost,
    Successors, Termination,
};
use crate::store::{Dense, Pareto, Relation, Store};

const DEFAULT_STATES: u64 = 100_000;

/// A choice of checks for one model. Each optional trait has a method that adds its checks.
///
/// [`Check::EqAndHash`] and [`Check::Determinism`] always run. [`Check::Undo`] runs if the model moves
/// in place, [`Check::Acyclicity`] if it says that it is acyclic, and [`Check::Symmetry`] if it has a
/// canonical form.
///
/// ```
/// use search_core::audit::{Audit, Check};
/// use search_core::from_fn;
///
/// let shop = from_fn(|&items: &u8| [("buy", items + 1)])
///     .with_goal(|&items| items == 5)
///     .with_cost(|&items, _, _| 2 - i32::from(items));
///
/// let report = Audit::new(&shop).costs().run([0]);
/// let finding = &report.findings()[0];
/// assert_eq!((finding.check(), finding.path().len()), (Check::Costs, 4));
/// ```
#[must_use]
pub struct Audit<'a, M: Successors> {
    pub(crate) model: &'a M,
    pub(crate) rules: Rules<M>,
    inspectors: BTreeMap<Check, Inspector<M>>,
    budget: Budget,
}

impl<'a, M: Successors> Audit<'a, M> {
    /// An audit that, like a search, never looks beyond a goal.
    pub fn new(model: &'a M) -> Self
    where
        M: Termination,
    {
        let mut audit = Self::without_termination(model);
        audit.rules.terms = Terms::new(model);
        audit
    }

    /// An audit of a model that has no [`Termination`], or is explored without it, as in a
    /// [census](crate::Run::census). If you add [`goals`](Self::goals), the listed states are the goals.
    pub fn without_termination(model: &'a M) -> Self {
        let mut inspectors = BTreeMap::<_, Inspector<M>>::new();
        inspectors.insert(Check::EqAndHash, checks::eq_and_hash);
        inspectors.insert(Check::Determinism, checks::determinism);
        if model.as_in_place().is_some() {
            inspectors.insert(Check::Undo, checks::undo);
        }
        if model.is_acyclic() {
            inspectors.insert(Check::Acyclicity, checks::acyclicity);
        }
        if model.canonical_form().is_some() {
            inspectors.insert(Check::Symmetry, checks::symmetry);
        }
        Self { model, rules: Rules::default(), inspectors, budget: Budget::new() }
    }

    /// Adds [`Check::Costs`].
    pub fn costs(mut self) -> Self
    where
        M: StepCost,
    {
        self.rules.scoring = Scoring::of_costs(self.rules.scoring.sense);
        self.rules.costs_agree = Some(costs_agree);
        self.rules.terms.add_costs();
        self.with(Check::Costs, checks::costs)
    }

    /// Adds [`Check::Costs`] and [`Check::Estimates`], for a search that does not need
    /// admissible estimates.
    pub fn estimates(mut self) -> Self
    where
        M: Heuristic,
    {
        self.rules.estimates_agree =
            Some(|model, a, b| agree(model.estimate(a), model.estimate(b)));
        self.rules.terms.add_estimates();
        self.costs().with(Check::Estimates, checks::estimates)
    }

    /// Adds [`Check::Costs`], [`Check::Estimates`], [`Check::ZeroAtGoal`],
    /// [`Check::Admissibility`] and [`Check::Consistency`].
    pub fn heuristic(self) -> Self
    where
        M: Heuristic,
    {
        self.estimates()
            .with(Check::Estimates, checks::added_estimates)
            .with(Check::ZeroAtGoal, checks::zero_at_goal)
            .with(Check::Admissibility, checks::admissibility)
            .with(Check::Consistency, checks::consistency)
    }

    /// Adds [`Check::Scores`] and [`Check::Bound`].
    pub fn objective(mut self) -> Self
    where
        M: Objective,
    {
        self.rules.scoring = Scoring::of_costs(self.model.score_sense());
        self.rules.costs_agree = Some(costs_agree);
        self.rules.estimates_agree =
            Some(|model, a, b| match (model.score_bound(a), model.score_bound(b)) {
                (Some(a), Some(b)) => agree(a, b),
                (a, b) => a == b,
            });
        self.rules.terms.add_objective();
        self.with(Check::Scores, checks::scores).with(Check::Bound, checks::bound)
    }

    /// Adds [`Check::Dominance`]. It compares paths by their score if the audit has
    /// [`objective`](Self::objective), by their cost if it has [`costs`](Self::costs), and otherwise
    /// by their number of moves.
    ///
    /// With `objective`, it also adds [`Check::ImprovingCycles`], as a warning.
    pub fn dominance(self) -> Self
    where
        M: Dominance,
    {
        self.with(Check::Dominance, checks::dominance::<M, Pareto>)
            .with(Check::ImprovingCycles, checks::improving_cycles)
    }

    /// Adds the checks for a search that drops a state if it has seen one related to it by `T`.
    pub(crate) fn relation<T: Relation<M>>(self) -> Self {
        if T::IS_DOMINANCE {
            self.with(Check::Dominance, checks::dominance::<M, T>).no_improving_cycles()
        } else if self.model.has_dominance() {
            self.with(Check::DominanceInUse, |survey| {
                checks::unused_dominance(survey, Fault::DominanceOff)
            })
        } else {
            self
        }
    }

    /// Adds [`Check::ImprovingCycles`], for a search that fails on such a cycle.
    pub(crate) fn no_improving_cycles(mut self) -> Self {
        self.rules.improving_cycles = Severity::Error;
        self.with(Check::ImprovingCycles, checks::improving_cycles)
    }

    /// Adds [`Check::RedundantMoves`], for a search that counts moves.
    pub(crate) fn redundant_steps(self) -> Self {
        self.with(Check::RedundantMoves, |survey| checks::redundant_moves(survey, |_, _, _| 1u32))
    }

    /// Adds [`Check::RedundantMoves`], for a search that adds up costs.
    pub(crate) fn redundant_costly_steps(self) -> Self
    where
        M: StepCost,
    {
        self.with(Check::RedundantMoves, |survey| {
            checks::redundant_moves(survey, |from, action, to| {
                survey.model.step_cost(from, action, to)
            })
        })
    }

    /// Adds [`Check::DenseIndex`].
    pub fn dense_index(self) -> Self
    where
        M: DenseIndex,
    {
        self.numbering::<Dense>()
    }

    /// Adds the checks for a search that keeps its states in the store `T`.
    pub(crate) fn store<T: Store<M>>(self) -> Self {
        self.numbering::<T>().relation::<T::Relation>()
    }

    /// Like [`store`](Self::store), for a search that never drops a dominated state.
    pub(crate) fn store_without_dominance<T: Store<M>>(self) -> Self {
        if !self.model.has_dominance() {
            return self.numbering::<T>();
        }
        self.numbering::<T>().with(Check::DominanceInUse, |survey| {
            checks::unused_dominance(survey, Fault::DominanceUnsupported)
        })
    }

    /// Adds [`Check::DenseIndex`] if the store `T` numbers its states.
    fn numbering<T: Store<M>>(mut self) -> Self {
        self.rules.numbering = T::NUMBERING;
        if T::NUMBERING.is_some() {
            self.with(Check::DenseIndex, checks::dense_index)
        } else {
            self
        }
    }

    /// Adds [`Check::Packing`], and [`Check::Reversibility`] if the model says that it is reversible.
    pub fn packing(self) -> Self
    where
        M: Packing,
    {
        let is_reversible = self.model.is_reversible();
        let audit = self.with(Check::Packing, checks::packing);
        if is_reversible { audit.with(Check::Reversibility, checks::reversibility) } else { audit }
    }

    /// Adds [`Check::Predecessors`]. With [`goals`](Self::goals), the audit also explores
    /// backwards from the goals, with a budget of states of its own.
    pub fn predecessors(mut self) -> Self
    where
        M: Predecessors,
    {
        self.rules.predecessors = Some(|model, state| Vec::from_iter(model.predecessors(state)));
        self.with(Check::Predecessors, checks::predecessors)
    }

    /// Adds [`Check::Goals`], if the audit has a [`Termination`] to compare the list with.
    pub fn goals(mut self) -> Self
    where
        M: Goals,
    {
        self.rules.goals = Some(|model| Vec::from_iter(model.goals()));
        self.with(Check::Goals, checks::goals)
    }

    /// Limits the audit. It explores at most 100,000 states, unless the budget sets
    /// [`max_states`](Budget::max_states). The checks then run on the explored states. The limits on
    /// time and memory cover both the exploration and the checks.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Explores the model from `starts`, and runs the checks.
    pub fn run(&self, starts: impl IntoIterator<Item = M::State>) -> Report<M::State, M::Action> {
        let states = self.budget.max_states.unwrap_or(DEFAULT_STATES);
        let budget = self.budget.clone().max_states(states);
        let checks = self.inspectors.iter().filter(|(check, _)| self.rules.can_check(**check));
        let clock = Clock::new(&budget, self.rules.directions() + checks.clone().count());
        let survey = Survey::new(self.model, &self.rules, starts, &budget, self.reserve(), &clock);
        let mut report = Report::new(survey.stop_reason());
        for (&check, inspect) in checks {
            report.record(check, &clock, || inspect(&survey));
        }
        report
    }

    /// The memory to keep free for the checks. Those that compare paths store every move, and
    /// several routes for each state.
    fn reserve(&self) -> Reserve {
        let action = size_of::<M::Action>();
        if [Check::Bound, Check::Dominance].iter().any(|check| self.inspectors.contains_key(check))
        {
            Reserve { per_state: 464, per_move: 160 }
        } else if self.inspectors.contains_key(&Check::Costs) {
            Reserve { per_state: 160 + 2 * action, per_move: 64 + 2 * action }
        } else {
            Reserve { per_state: 64, per_move: 0 }
        }
    }

    fn with(mut self, check: Check, inspector: Inspector<M>) -> Self {
        self.inspectors.insert(check, inspector);
        self
    }
}

fn costs_agree<M: StepCost>(model: &M, moves: [MoveRef<'_, M>; 2]) -> bool {
    let [a, b] = moves.map(|(from, action, to)| model.step_cost(from, action, to));
    agree(a, b)
}

impl<M: Successors> fmt::Debug for Audit<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Audit")
            .field("checks", &self.inspectors.keys())
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}
