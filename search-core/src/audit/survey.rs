//! Everything that an audit has explored, for the checks to read.

use std::collections::HashSet;

use foldhash::fast::FixedState;

use super::Check;
use super::scoring::Scoring;
use super::space::{Direction, Lister, Space};
use crate::limits::Budget;
use crate::model::{Reason, Successors};
use crate::store::Numbering;

/// The optional traits that shape an exploration, as far as the audit was told of them.
pub struct Rules<M: Successors> {
    pub is_terminal: Option<fn(&M, &M::State) -> bool>,
    pub dead_ends_are_terminal: bool,
    pub goals: Option<fn(&M) -> Vec<M::State>>,
    pub predecessors: Option<Lister<M>>,
    pub numbering: Option<Numbering<M>>,
    pub scoring: Scoring<M>,
}

impl<M: Successors> Default for Rules<M> {
    fn default() -> Self {
        Self {
            is_terminal: None,
            dead_ends_are_terminal: false,
            goals: None,
            predecessors: None,
            numbering: None,
            scoring: Scoring::MOVES,
        }
    }
}

impl<M: Successors> Rules<M> {
    /// Whether `check` would be more than an empty proof.
    pub fn give_meaning_to(&self, check: Check) -> bool {
        match check {
            Check::Goals => self.is_terminal.is_some(),
            Check::ZeroAtGoal | Check::Admissibility | Check::Bound | Check::Dominance => {
                self.is_terminal.is_some() || self.goals.is_some()
            }
            _ => true,
        }
    }

    fn ends_at(&self, model: &M, listed: &HashSet<M::State, FixedState>, state: &M::State) -> bool {
        self.is_terminal.map_or_else(|| listed.contains(state), |test| test(model, state))
    }
}

pub struct Survey<'a, M: Successors> {
    pub model: &'a M,
    pub rules: &'a Rules<M>,
    listed_goals: HashSet<M::State, FixedState>,
    /// What the starts lead to.
    pub forward: Space<'a, M>,
    /// What leads to the listed goals. A search from both ends meets these states even if no start
    /// leads to them.
    backward: Option<Space<'a, M>>,
}

impl<'a, M: Successors> Survey<'a, M> {
    pub fn new(
        model: &'a M,
        rules: &'a Rules<M>,
        starts: impl IntoIterator<Item = M::State>,
        budget: &Budget,
    ) -> Self {
        let goals = rules.goals.map(|list| list(model));
        let listed_goals = goals.iter().flatten().cloned().collect();
        let successors: Lister<M> = |model, state| Vec::from_iter(model.successors(state));

        let mut forward = Space::new(model, Direction::Forward, successors);
        forward.explore(starts, budget, |state| rules.ends_at(model, &listed_goals, state));
        let backward = rules.predecessors.zip(goals).map(|(predecessors, goals)| {
            let mut backward = Space::new(model, Direction::Backward, predecessors);
            backward.explore(goals, budget, |_| false);
            backward
        });
        Self { model, rules, listed_goals, forward, backward }
    }

    pub fn spaces(&self) -> impl Iterator<Item = &Space<'a, M>> {
        std::iter::once(&self.forward).chain(&self.backward)
    }

    pub fn stop_reason(&self) -> Option<Reason> {
        self.spaces().find_map(Space::stop_reason)
    }

    /// The number of different states in both directions.
    pub fn len(&self) -> usize {
        let behind = self.backward.iter().flat_map(|space| space.states());
        self.forward.len() + behind.filter(|(_, state)| self.forward.find(state).is_none()).count()
    }

    /// Whether a search ends at `state` without asking for its moves.
    pub fn ends_at(&self, state: &M::State) -> bool {
        self.rules.ends_at(self.model, &self.listed_goals, state)
    }

    pub fn is_goal(&self, state: &M::State) -> bool {
        self.ends_at(state)
            || self.rules.dead_ends_are_terminal
                && self.model.successors(state).into_iter().next().is_none()
    }

    pub fn is_listed(&self, state: &M::State) -> bool {
        self.listed_goals.contains(state)
    }
}
