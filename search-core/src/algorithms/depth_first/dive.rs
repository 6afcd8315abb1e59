//! A shortcut for the many small depth-first searches that never back up.
//!
//! Following first moves needs no table: a dive that reaches a goal cannot have looped, so it is
//! the path that the full search would find. That halves the instructions of a search of seven
//! moves, such as Marcus makes for each case.

use crate::engine::Stats;
use crate::model::{Path, State, Termination};
use crate::store::memory::clear_with_room;

/// The most expansions that a dive may waste.
pub const LONGEST_DIVE: u64 = 32;

/// The path of the last dive, or nothing if that reached no goal.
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
    #[inline]
    pub fn clear(&mut self) {
        clear_with_room(&mut self.states);
        self.actions.clear();
    }

    /// Follows first moves from `start`. If that reaches a goal, gives what the search would count.
    #[inline(always)]
    pub fn run<M>(&mut self, model: &M, start: &S) -> Option<Stats>
    where
        M: Termination<State = S, Action = A>,
    {
        let (mut at, mut stats) = (start.clone(), Stats::default());
        while !model.is_terminal(&at) {
            // One pass over all the moves unrolls, where `next` and then `count` would not.
            let (mut first, mut generated) = (None, 0);
            model.successors(&at).into_iter().for_each(|step| {
                first.get_or_insert(step);
                generated += 1;
            });
            let Some((action, next)) = first.filter(|_| stats.expanded < LONGEST_DIVE) else {
                self.clear();
                return None;
            };
            stats += Stats { expanded: 1, generated, duplicates: 0 };
            self.actions.push(action);
            self.states.push(std::mem::replace(&mut at, next));
        }
        self.states.push(at);
        Some(stats)
    }

    #[inline(always)]
    pub fn path(&self) -> Option<Path<S, A>> {
        let cost = self.states.len().checked_sub(1)? as u32;
        Some(Path::from_parts(self.states.clone(), self.actions.clone(), cost))
    }
}
