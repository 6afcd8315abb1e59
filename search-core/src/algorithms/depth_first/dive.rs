//! A first attempt for the many small depth-first searches that never have to back up.
//!
//! Following first moves needs no table of visited states. If it reaches a goal, it cannot have gone
//! round a cycle, so it has found the path that the full search would find. A search of seven moves,
//! such as Marcus makes for each case, then takes half as many instructions.

use crate::engine::{Control, Stats};
use crate::model::{Path, State, Termination};
use crate::store::memory::clear_with_room;

/// The most expansions that a dive may waste.
const LONGEST_DIVE: u32 = 32;

/// The path of a dive that has succeeded, or else empty vectors.
#[derive(Clone, Debug)]
pub struct Dive<S, A> {
    states: Vec<S>,
    actions: Vec<A>,
}

impl<S: State, A: Clone> Dive<S, A> {
    #[inline(always)]
    pub fn clear(&mut self) {
        clear_with_room(&mut self.states);
        self.actions.clear();
    }

    /// Follows first moves from `start`, and tells whether they reach a goal. A dive that fails
    /// must leave no trace. So this gives `false` at once if there is an observer, or if a limit
    /// might stop the dive.
    #[inline(always)]
    pub fn run<M, O>(&mut self, model: &M, start: &S, control: &mut Control<'_, u32, O>) -> bool
    where
        M: Termination<State = S, Action = A>,
    {
        if control.is_observed()
            || !control.ledger.meter.is_far_from_limits(LONGEST_DIVE.into())
            || control.check_path(LONGEST_DIVE as usize, LONGEST_DIVE).is_err()
        {
            return false;
        }
        let (mut at, mut generated, mut duplicates) = (start.clone(), 0, 0);
        while !model.is_terminal(&at) {
            // The compiler unrolls one pass over all the moves, but not `next` and then `count`.
            let mut first = None;
            model.successors(&at).into_iter().for_each(|step| {
                let is_known =
                    !model.is_acyclic() && (step.1 == at || self.states.contains(&step.1));
                duplicates += u64::from(is_known);
                first.get_or_insert(step);
                generated += 1;
            });
            let Some((action, next)) = first.filter(|_| self.actions.len() < LONGEST_DIVE as usize)
            else {
                self.clear();
                return false;
            };
            self.actions.push(action);
            self.states.push(std::mem::replace(&mut at, next));
        }
        self.states.push(at);
        control.record(Stats { expanded: self.actions.len() as u64, generated, duplicates });
        true
    }

    #[inline(always)]
    pub fn has_succeeded(&self) -> bool {
        !self.states.is_empty()
    }

    /// The path of a dive that [has succeeded](Self::has_succeeded).
    #[inline(always)]
    pub fn path(&self) -> Path<S, A> {
        Path::from_parts(self.states.clone(), self.actions.clone(), self.actions.len() as u32)
    }
}

impl<S, A> Default for Dive<S, A> {
    fn default() -> Self {
        Self { states: Vec::new(), actions: Vec::new() }
    }
}
