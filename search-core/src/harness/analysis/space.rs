//! A model whose states are numbered as they are met.

use std::fmt::Debug;
use std::hash::{Hash, Hasher};

use super::findings::Refusal;
use crate::audit::Terms;
use crate::harness::explain::{Sketch, label};
use crate::model::{Error, Successors};
use crate::store::{Hashed, Index, NodeId, StateHasher};

/// The number of a state. The starts come first.
pub type Id = u32;

/// What the allocator adds to each allocation, roughly.
const ALLOCATION_BYTES: usize = 16;

#[derive(Clone, Copy, Debug)]
pub struct Move<C> {
    /// Its place among the moves of its state.
    pub index: u32,
    pub cost: C,
}

/// A model of any type, whose costs are of the type `C`.
pub trait Space<C> {
    /// For each state that has been met, whether it is a goal.
    fn goals(&self) -> &[bool];

    fn moves(&mut self, from: Id) -> Result<Vec<(Move<C>, Id)>, Refusal>;

    /// The memory that it takes to keep this state.
    fn bytes(&self, state: Id) -> usize;

    fn sketch(&self, state: Id) -> Sketch;

    fn describe_move(&self, from: Id, index: u32) -> String;
}

type StepCost<'a, S, A, C> = &'a dyn Fn(&S, &A, &S) -> Result<C, Refusal>;

pub struct Numbered<'a, M: Successors, C> {
    model: &'a M,
    terms: &'a Terms<M>,
    cost: StepCost<'a, M::State, M::Action, C>,
    states: Vec<M::State>,
    goals: Vec<bool>,
    index: Hashed,
    hasher: StateHasher,
}

impl<'a, M: Successors, C> Numbered<'a, M, C> {
    pub fn new(
        model: &'a M,
        terms: &'a Terms<M>,
        starts: &[M::State],
        cost: StepCost<'a, M::State, M::Action, C>,
    ) -> Result<Self, Error> {
        let (states, goals, index, hasher) = Default::default();
        let mut space = Self { model, terms, cost, states, goals, index, hasher };
        space.index.reset()?;
        for start in starts {
            space.number(start.clone())?;
        }
        Ok(space)
    }

    fn number(&mut self, state: M::State) -> Result<Id, Error> {
        let key = self.hasher.short_hash(&state) as usize;
        match self.index.find(key, |id| self.states[id.index()] == state) {
            Ok(known) => Ok(known.index() as Id),
            Err(_) if self.states.len() >= NodeId::LIMIT => Err(Error::TableTooLarge),
            Err(slot) => {
                self.index.assign(slot, NodeId::new(self.states.len()));
                self.goals.push(self.terms.is_goal(self.model, &state));
                self.states.push(state);
                Ok(self.states.len() as Id - 1)
            }
        }
    }
}

impl<M: Successors<State: Debug, Action: Debug>, C> Space<C> for Numbered<'_, M, C> {
    fn goals(&self) -> &[bool] {
        &self.goals
    }

    fn moves(&mut self, from: Id) -> Result<Vec<(Move<C>, Id)>, Refusal> {
        let listed = Vec::from_iter(self.model.successors(&self.states[from as usize]));
        let mut moves = Vec::with_capacity(listed.len());
        for (action, to) in listed {
            let cost = (self.cost)(&self.states[from as usize], &action, &to)?;
            moves.push((Move { index: moves.len() as u32, cost }, self.number(to)?));
        }
        Ok(moves)
    }

    fn bytes(&self, state: Id) -> usize {
        let state = &self.states[state as usize];
        // The default limit on memory must hold even if the model has no `heap_size`. The bytes that
        // a state hashes are a fair guess at what it owns.
        let owned = match self.model.heap_size(state) {
            0 if std::mem::needs_drop::<M::State>() => hashed_bytes(state) + ALLOCATION_BYTES,
            owned => owned,
        };
        // The list and the index both grow by doubling.
        2 * (size_of::<M::State>() + size_of::<u64>()) + owned
    }

    fn sketch(&self, state: Id) -> Sketch {
        let state = &self.states[state as usize];
        Sketch { label: label(state), look: self.model.look(state) }
    }

    fn describe_move(&self, from: Id, index: u32) -> String {
        let moves = Vec::from_iter(self.model.successors(&self.states[from as usize]));
        moves.get(index as usize).map_or(String::new(), |(action, _)| label(action))
    }
}

fn hashed_bytes(value: &impl Hash) -> usize {
    struct Counter(usize);

    impl Hasher for Counter {
        fn write(&mut self, bytes: &[u8]) {
            self.0 += bytes.len();
        }

        fn finish(&self) -> u64 {
            self.0 as u64
        }
    }

    let mut counter = Counter(0);
    value.hash(&mut counter);
    counter.0
}
