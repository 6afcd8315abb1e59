//! Tells whether a table still belongs to a pattern.
//!
//! A right table has 0 at each goal. Every other entry is the least, over the state's moves, of the
//! move's cost plus the next state's entry. That rule needs only a state and its neighbours, so it
//! can be checked on a sample in a fraction of the time that building the table takes.

use std::collections::HashSet;

use super::queue::whole_cost;
use super::table::PatternDatabase;
use crate::model::{DenseIndex, Goals, Predecessors, StepCost};

/// How many entries above 0 are checked.
const SAMPLE: usize = 10_000;
/// The sample is made of random walks of this length, each from a state that an earlier one found.
const WALK: usize = 100;

impl<const BITS: u32> PatternDatabase<BITS> {
    /// Whether this is the table of `pattern`. [`load_or_build`](Self::load_or_build) calls this.
    ///
    /// It compares the size and the goals, and checks 10,000 other entries against their
    /// neighbours. The sample is the same on every call. So a smaller table is checked in full, but
    /// in a larger one a change to only a few states may go unnoticed.
    pub fn is_table_of<P>(&self, pattern: &P) -> bool
    where
        P: Predecessors + Goals + StepCost + DenseIndex,
    {
        let mut sample = Sample { table: self, pattern, seen: HashSet::new(), open: Vec::new() };
        self.entries == pattern.index_bound() && sample.check().is_some()
    }

    fn count(&self, is_counted: impl Fn(u8) -> bool) -> usize {
        let in_byte = |byte: u8, entries: usize| {
            (0..entries as u32).filter(|at| is_counted(byte >> (at * BITS) & Self::MAX)).count()
        };
        let (full, rest) = self.bytes.split_at(self.entries / Self::PER_BYTE);
        let in_full: usize = full.iter().map(|&byte| in_byte(byte, Self::PER_BYTE)).sum();
        in_full + rest.first().map_or(0, |&byte| in_byte(byte, 1))
    }
}

/// Explores the pattern backwards from its goals. Each method returns `None` if the table is wrong.
struct Sample<'a, P: Predecessors, const BITS: u32> {
    table: &'a PatternDatabase<BITS>,
    pattern: &'a P,
    /// The indices of the states that have been found.
    seen: HashSet<usize>,
    /// The states that have been found, and not yet checked.
    open: Vec<P::State>,
}

impl<P, const BITS: u32> Sample<'_, P, BITS>
where
    P: Predecessors + Goals + StepCost + DenseIndex,
{
    const MAX: u8 = PatternDatabase::<BITS>::MAX;

    fn check(&mut self) -> Option<()> {
        let zeros = self.check_zeros()?;
        zeros.iter().for_each(|state| self.open_predecessors(state));

        let (mut below_max, mut random, mut just_found) = (zeros.len(), 0_u64, 0);
        for step in 0..SAMPLE {
            if self.open.is_empty() {
                // Every state that is near enough to a goal has been found.
                return (below_max == self.table.count(|entry| entry < Self::MAX)).then_some(());
            }
            let walk_ends = just_found == 0 || step % WALK == 0;
            let choices = if walk_ends { self.open.len() } else { just_found };
            // Knuth's linear congruential generator. Only its high bits are good.
            random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let picked = self.open.len() - 1 - (random >> 33) as usize % choices;
            let state = self.open.swap_remove(picked);
            let older = self.open.len();
            if self.check_against_successors(&state)? < Self::MAX {
                below_max += 1;
                self.open_predecessors(&state);
            }
            just_found = self.open.len() - older;
        }
        Some(())
    }

    /// Checks that the entries of 0 are exactly the goals and the states that reach one by free
    /// moves. Returns those states.
    fn check_zeros(&mut self) -> Option<Vec<P::State>> {
        let (pattern, mut zeros) = (self.pattern, Vec::new());
        pattern.goals().into_iter().for_each(|goal| self.open(goal));
        while let Some(state) = self.open.pop() {
            self.entry(&state).filter(|&entry| entry == 0)?;
            for (action, before) in pattern.predecessors(&state) {
                if whole_cost(pattern, &before, &action, &state).ok()? == 0 {
                    self.open(before);
                }
            }
            zeros.push(state);
        }
        (zeros.len() == self.table.count(|entry| entry == 0)).then_some(zeros)
    }

    /// Checks the entry of a state that is no goal, and returns the entry.
    fn check_against_successors(&self, state: &P::State) -> Option<u8> {
        let mut least = Self::MAX;
        for (action, after) in self.pattern.successors(state) {
            let cost = whole_cost(self.pattern, state, &action, &after).ok()?;
            // A move may leave the indexed states, if it cannot lead to a goal.
            least = least.min(cost.saturating_add(self.entry(&after).unwrap_or(Self::MAX)));
        }
        self.entry(state).filter(|&entry| entry == least)
    }

    fn entry(&self, state: &P::State) -> Option<u8> {
        let index = self.pattern.index(state);
        (index < self.table.entries).then(|| self.table.get(index) as u8)
    }

    fn open_predecessors(&mut self, state: &P::State) {
        let pattern = self.pattern;
        pattern.predecessors(state).into_iter().for_each(|(_, before)| self.open(before));
    }

    fn open(&mut self, state: P::State) {
        if self.seen.insert(self.pattern.index(&state)) {
            self.open.push(state);
        }
    }
}
