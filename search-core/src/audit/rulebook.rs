//! A model as one algorithm sees it, with the model's type erased.
//!
//! Code that is generic over the algorithm does not know which traits the model has. But the algorithm
//! names those traits when it chooses its checks, so an [`Audit`] knows the goal and the costs.

use std::any::Any;

use super::builder::Audit;
use super::report::Report;
use crate::limits::Budget;
use crate::model::{Look, Sense, Successors};

pub trait Rulebook<S, A> {
    fn audit(&mut self, starts: &[S], budget: Budget) -> Report<S, A>;

    fn moves(&self, state: &S) -> Vec<(A, S)>;

    fn knows_goals(&self) -> bool;

    /// A dead end is a goal too, if the model says so.
    fn is_goal(&self, state: &S) -> bool;

    /// Stores the cost of a move in `slot`, if that is an `Option` of the cost's type.
    fn step_cost(&self, from: &S, action: &A, to: &S, slot: &mut dyn Any);

    fn sense(&self) -> Sense;

    fn skips_states(&self) -> bool;

    fn heap_size(&self, state: &S) -> usize;

    fn look(&self, state: &S) -> Option<Look>;
}

impl<M: Successors> Rulebook<M::State, M::Action> for Audit<'_, M> {
    fn audit(&mut self, starts: &[M::State], budget: Budget) -> Report<M::State, M::Action> {
        self.budget = budget;
        self.run(starts.iter().cloned())
    }

    fn moves(&self, state: &M::State) -> Vec<(M::Action, M::State)> {
        Vec::from_iter(self.model.successors(state))
    }

    fn knows_goals(&self) -> bool {
        self.rules.is_terminal.is_some()
    }

    fn is_goal(&self, state: &M::State) -> bool {
        self.rules.is_terminal.is_some_and(|is_terminal| is_terminal(self.model, state))
            || self.rules.dead_ends_are_terminal && self.moves(state).is_empty()
    }

    fn step_cost(&self, from: &M::State, action: &M::Action, to: &M::State, slot: &mut dyn Any) {
        if let Some(store) = self.terms.cost {
            store(self.model, from, action, to, slot);
        }
    }

    fn sense(&self) -> Sense {
        self.rules.scoring.sense
    }

    fn skips_states(&self) -> bool {
        self.model.skips_states()
    }

    fn heap_size(&self, state: &M::State) -> usize {
        self.model.heap_size(state)
    }

    fn look(&self, state: &M::State) -> Option<Look> {
        self.model.look(state)
    }
}
