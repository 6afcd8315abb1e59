//! Builds a table for any costs, by Dial's algorithm, backwards from the goals.
//!
//! The table is its own closed list, so the search keeps nothing else but its frontier.

use super::progress::Progress;
use super::table::PatternDatabase;
use crate::limits::{Budget, Meter};
use crate::model::{Arithmetic, DenseIndex, Error, Goals, Predecessors, StepCost, Successors};
use crate::store::memory::{owned_bytes, vec_bytes};

impl PatternDatabase {
    /// The table of `pattern`, with an entry for each [`DenseIndex`].
    ///
    /// # Errors
    ///
    /// If the pattern gives a cost or an index that cannot be right, or the table is too large.
    pub fn new<P>(pattern: &P) -> Result<Self, Error>
    where
        P: Predecessors + Goals + StepCost + DenseIndex,
    {
        Self::with_budget(pattern, &Budget::new())
    }

    /// The table of `pattern`, built within a `budget`.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), or [`Error::Stopped`] if the states, time or memory of the `budget`
    /// run out, or it is cancelled.
    pub fn with_budget<P>(pattern: &P, budget: &Budget) -> Result<Self, Error>
    where
        P: Predecessors + Goals + StepCost + DenseIndex,
    {
        let entries = pattern.index_bound();
        P::Cost::require_number()?;
        let (mut meter, mut expanded) = (Meter::new(budget, None, 0), 0);
        meter.check(expanded, || entries)?;
        let mut table = Self::unreached(entries)?;
        let (mut frontier, mut progress) = (Frontier::new(), Progress::begin(entries));
        for goal in pattern.goals() {
            if table.lower(pattern.index(&goal), 0)? {
                frontier.push(pattern, 0, goal);
            }
        }
        for cost in 0..u8::MAX {
            while let Some(state) = frontier.pop(pattern, cost) {
                if table.get(pattern.index(&state)) < cost.into() {
                    continue;
                }
                meter.check(expanded, || entries + frontier.bytes())?;
                expanded += 1;
                progress.add(1);
                for (action, before) in pattern.predecessors(&state) {
                    let cost = cost.saturating_add(whole_cost(pattern, &before, &action, &state)?);
                    if table.lower(pattern.index(&before), cost)? {
                        frontier.push(pattern, cost, before);
                    }
                }
            }
        }
        Ok(table)
    }
}

/// The cost of a move as a table counts it: rounded down, and at most 255.
#[inline]
pub(super) fn whole_cost<P: StepCost>(
    pattern: &P,
    from: &P::State,
    action: &P::Action,
    to: &P::State,
) -> Result<u8, Error> {
    Ok(pattern.step_cost(from, action, to).checked()?.to_f64() as u8)
}

/// A stack of states for each cost.
struct Frontier<S> {
    buckets: Vec<Vec<S>>,
    /// No later bucket has been used.
    highest: usize,
    /// The heap memory of the states.
    owned: usize,
}

impl<S> Frontier<S> {
    fn new() -> Self {
        Self { buckets: (0..u8::MAX).map(|_| Vec::new()).collect(), highest: 0, owned: 0 }
    }

    #[inline]
    fn push(&mut self, pattern: &impl Successors<State = S>, cost: u8, state: S) {
        self.highest = self.highest.max(cost.into());
        self.owned += owned_bytes(pattern, &state);
        self.buckets[usize::from(cost)].push(state);
    }

    /// A bucket keeps its memory until it is empty.
    #[inline]
    fn pop(&mut self, pattern: &impl Successors<State = S>, cost: u8) -> Option<S> {
        let bucket = &mut self.buckets[usize::from(cost)];
        let state = bucket.pop();
        match &state {
            Some(state) => self.owned = self.owned.saturating_sub(owned_bytes(pattern, state)),
            None => *bucket = Vec::new(),
        }
        state
    }

    fn bytes(&self) -> usize {
        let bytes =
            |bucket: &Vec<S>| vec_bytes::<S>(bucket.len()).max(bucket.capacity() * size_of::<S>());
        self.owned + self.buckets[..=self.highest].iter().map(bytes).sum::<usize>()
    }
}
