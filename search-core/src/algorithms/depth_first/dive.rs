//! A shortcut for the many small depth-first searches that never back up.
//!
//! Following first moves needs no table: a dive that reaches a goal cannot have looped, so it is
//! the path that the full search would find. That halves the instructions of a search of seven
//! moves, such as Marcus makes for each case.

use crate::engine::{Counts, Stats};
use crate::model::{Path, State, Termination};
use crate::store::memory::clear_with_room;

/// The most expansions that a dive may waste.
const LONGEST_DIVE: usize = 32;

/// Room for the path, kept from one dive to the next.
#[derive(Clone, Debug)]
pub struct Dive<S, A> {
    states: Vec<S>,
    actions: Vec<A>,
}

impl<S, A> Default for Dive<S, A> {
    fn default() -> Self {
        Self { states: Vec::new(), actions: Vec::new() }
    }
}

impl<S: State, A: Clone> Dive<S, A> {
    /// Follows first moves from `start`, and gives the path if they reach a goal.
    #[inline(always)]
    pub fn run<M>(&mut self, model: &M, start: &S, counts: Counts<'_>) -> Option<Path<S, A>>
    where
        M: Termination<State = S, Action = A>,
    {
        let (mut at, mut generated) = (start.clone(), 0);
        clear_with_room(&mut self.states);
        self.actions.clear();
        while !model.is_terminal(&at) {
            // One pass over all the moves unrolls, where `next` and then `count` would not.
            let mut first = None;
            model.successors(&at).into_iter().for_each(|step| {
                first.get_or_insert(step);
                generated += 1;
            });
            let (action, next) = first.filter(|_| self.actions.len() < LONGEST_DIVE)?;
            self.actions.push(action);
            self.states.push(std::mem::replace(&mut at, next));
        }
        self.states.push(at);
        let moves = self.actions.len() as u32;
        *counts.0 = Stats { expanded: moves.into(), generated, duplicates: 0 };
        Some(Path::from_parts(self.states.clone(), self.actions.clone(), moves))
    }
}
