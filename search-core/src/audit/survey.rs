//! Everything that an audit has explored, for the checks to read.

use std::collections::HashSet;

use foldhash::fast::FixedState;

use super::check::{Check, Severity};
use super::clock::Clock;
use super::finding::Evidence;
use super::scoring::Scoring;
use super::space::{Lister, Reserve, Space};
use super::terms::Terms;
use crate::limits::Budget;
use crate::model::{Direction, Reason, Successors};
use crate::store::{NodeId, Numbering};

/// The optional traits that shape an exploration, as plain functions. A field keeps its default
/// until a method of `Audit` adds the trait.
pub struct Rules<M: Successors> {
    pub terms: Terms<M>,
    pub goals: Option<fn(&M) -> Vec<M::State>>,
    pub predecessors: Option<Lister<M>>,
    pub numbering: Option<Numbering<M>>,
    pub scoring: Scoring<M>,
    /// Whether two moves cost the same.
    pub costs_agree: Option<MoveTest<M>>,
    /// Whether two states have the same estimate, or the same bound on the score.
    pub estimates_agree: Option<StateTest<M>>,
    /// How much a cycle that improves the score matters, if there is no limit on depth.
    pub improving_cycles: Severity,
}

impl<M: Successors> Default for Rules<M> {
    fn default() -> Self {
        Self {
            terms: Terms::default(),
            goals: None,
            predecessors: None,
            numbering: None,
            scoring: Scoring::MOVES,
            costs_agree: None,
            estimates_agree: None,
            improving_cycles: Severity::Warning,
        }
    }
}

impl<M: Successors> Rules<M> {
    /// How many spaces a survey explores.
    pub fn directions(&self) -> usize {
        if self.predecessors.is_some() && self.goals.is_some() { 2 } else { 1 }
    }

    /// Whether the audit knows enough about the model for `check` to test anything.
    pub fn can_check(&self, check: Check) -> bool {
        match check {
            Check::ImprovingCycles => self.terms.is_score,
            Check::Goals => self.terms.is_terminal.is_some(),
            Check::ZeroAtGoal | Check::Admissibility | Check::Bound | Check::Dominance => {
                self.terms.is_terminal.is_some() || self.goals.is_some()
            }
            _ => true,
        }
    }

    fn ends_at(&self, model: &M, listed: &HashSet<M::State, FixedState>, state: &M::State) -> bool {
        self.terms.is_terminal.map_or_else(|| listed.contains(state), |test| test(model, state))
    }
}

/// The explored states, and what the audit knows about the model.
pub struct Survey<'a, M: Successors> {
    pub model: &'a M,
    pub rules: &'a Rules<M>,
    pub clock: &'a Clock,
    listed_goals: HashSet<M::State, FixedState>,
    /// The states that the starts lead to.
    pub forward: Space<'a, M>,
    /// The states that lead to the listed goals. A search from both ends meets these states even if no start
    /// leads to them.
    backward: Option<Space<'a, M>>,
    /// The number of different states in both directions.
    len: usize,
    /// The memory that a check may take.
    pub spare_bytes: usize,
    max_depth: Option<usize>,
}

impl<'a, M: Successors> Survey<'a, M> {
    pub fn new(
        model: &'a M,
        rules: &'a Rules<M>,
        starts: impl IntoIterator<Item = M::State>,
        budget: &Budget,
        reserve: Reserve,
        clock: &'a Clock,
    ) -> Self {
        let max_memory = budget.max_memory;
        let share = max_memory.map(|bytes| bytes / rules.directions());
        let budget = &Budget { max_memory: share, ..budget.clone() };
        let goals = rules.goals.map(|list| list(model));
        let listed_goals = goals.iter().flatten().cloned().collect();
        let successors: Lister<M> = |model, state| Vec::from_iter(model.successors(state));

        let mut forward = Space::new(model, Direction::Forward, successors, clock);
        forward
            .explore(starts, budget, reserve, |state| rules.ends_at(model, &listed_goals, state));
        let backward = rules.predecessors.zip(goals).map(|(predecessors, goals)| {
            let mut backward = Space::new(model, Direction::Backward, predecessors, clock);
            backward.explore(goals, budget, reserve, |_| false);
            backward
        });
        let used = forward.bytes() + backward.as_ref().map_or(0, Space::bytes);
        let spare_bytes = max_memory.unwrap_or(usize::MAX).saturating_sub(used);
        let len =
            forward.len() + backward.as_ref().map_or(0, |space| space.count_outside(&forward));
        let max_depth = budget.max_depth;
        Self { model, rules, clock, listed_goals, forward, backward, len, spare_bytes, max_depth }
    }

    pub fn spaces(&self) -> impl Iterator<Item = &Space<'a, M>> {
        std::iter::once(&self.forward).chain(&self.backward)
    }

    pub fn stop_reason(&self) -> Option<Reason> {
        self.spaces().find_map(Space::stop_reason)
    }

    /// Whether a search ends at `state` without asking for its moves.
    pub fn ends_at(&self, state: &M::State) -> bool {
        self.rules.ends_at(self.model, &self.listed_goals, state)
    }

    pub fn is_goal(&self, state: &M::State) -> bool {
        self.ends_at(state) || self.rules.terms.is_goal(self.model, state)
    }

    /// The goals that the starts lead to.
    pub fn goals(&self) -> impl Iterator<Item = NodeId> {
        self.forward.states().filter(|(_, state)| self.is_goal(state)).map(|(id, _)| id)
    }

    /// With a limit on depth a best path exists despite the cycle, and `Cabs` finds it.
    pub fn severity_of_improving_cycles(&self) -> Severity {
        if self.max_depth.is_some() { Severity::Warning } else { self.rules.improving_cycles }
    }

    pub fn is_listed(&self, state: &M::State) -> bool {
        self.listed_goals.contains(state)
    }

    /// The result of a check of every state that the starts lead to.
    pub fn conclude_forward(&self, evidence: Option<EvidenceOf<M>>) -> InspectionOf<M> {
        let is_exhaustive = self.forward.stop_reason().is_none();
        Inspection { evidence, states: self.forward.len(), is_exhaustive }
    }

    /// Runs a check on the space in each direction.
    pub fn inspect_both_ways<'s>(
        &'s self,
        inspect: impl FnMut(&'s Space<'a, M>) -> Option<EvidenceOf<M>>,
    ) -> InspectionOf<M> {
        let evidence = self.spaces().find_map(inspect);
        Inspection { evidence, states: self.len, is_exhaustive: self.stop_reason().is_none() }
    }
}

/// The source, the action and the target of a move.
pub type MoveRef<'a, M> =
    (&'a <M as Successors>::State, &'a <M as Successors>::Action, &'a <M as Successors>::State);

pub type MoveTest<M> = fn(&M, [MoveRef<'_, M>; 2]) -> bool;

pub type StateTest<M> = fn(&M, &<M as Successors>::State, &<M as Successors>::State) -> bool;

/// The function that runs one check.
pub type Inspector<M> = fn(&Survey<'_, M>) -> InspectionOf<M>;

pub type InspectionOf<M> = Inspection<<M as Successors>::State, <M as Successors>::Action>;

pub type EvidenceOf<M> = Evidence<<M as Successors>::State, <M as Successors>::Action>;

/// The result of one check.
pub struct Inspection<S, A> {
    pub evidence: Option<Evidence<S, A>>,
    pub states: usize,
    /// Whether the check covered everything, so that finding no fault is a proof.
    pub is_exhaustive: bool,
}
