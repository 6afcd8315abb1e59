//! Exact costs in a simpler puzzle, as estimates for the real one.
//!
//! The table is filled by Dial's algorithm, backwards from the goals. It is its own closed list, so
//! all that the search keeps besides is its frontier.

use std::fmt;

use crate::limits::{Budget, Meter};
use crate::model::{Arithmetic, DenseIndex, Error, Goals, Predecessors, StepCost, Successors};
use crate::store::memory::{bytes_of, owned_bytes};

/// A table of the cost to a goal from each state of a *pattern*: a simpler puzzle that leaves out
/// part of the state, such as all but a few tiles. It takes a byte an entry.
///
/// If every real move is a move of the pattern, or leaves it as it is, and costs at least as much,
/// the table's entries are admissible and consistent estimates. So is the `max` of several tables.
/// So is their sum, if the patterns split the cost of each move among them, as when each counts
/// only the moves of its own tiles. An [`audit`](crate::audit) tells whether that holds.
///
/// An entry is 255 at most, also where no goal can be reached. A cost with a fraction is rounded
/// down, move by move.
///
/// J. C. Culberson and J. Schaeffer, "Pattern databases", 1998. R. E. Korf and A. Felner, "Disjoint
/// pattern database heuristics", 2002.
///
/// ```
/// use search_core::{AStar, Budget, PatternDatabase, from_fn};
///
/// // A lock of four wheels, each of which turns by 3 or back by 1. The pattern is one wheel.
/// let wheel = from_fn(|&digit: &usize| [3, 9].map(|turn| ((), (digit + turn) % 10)))
///     .with_predecessors(|&digit| [7, 1].map(|turn| ((), (digit + turn) % 10)))
///     .with_goal_states([0]);
/// let table = PatternDatabase::with_index(&wheel, 10, |&digit| digit, &Budget::new())?;
///
/// let lock = from_fn(|&digits: &[usize; 4]| {
///     (0..4).flat_map(move |at| [3, 9].map(|turn| {
///         let mut next = digits;
///         next[at] = (next[at] + turn) % 10;
///         ((at, turn), next)
///     }))
/// })
/// .with_goal(|digits| *digits == [0; 4])
/// .with_heuristic(|digits| digits.iter().map(|&digit| table.get(digit)).sum::<u32>());
///
/// let mut astar = AStar::new();
/// assert_eq!(astar.run(&lock, [7, 4, 2, 8])?.found().unwrap().cost(), 1 + 2 + 2 + 2);
/// assert_eq!(astar.stats().expanded, 7);
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias("pdb", "abstraction", "pruning_table"))]
pub struct PatternDatabase {
    costs: Vec<u8>,
}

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
        let index = |state: &P::State| pattern.index(state);
        Self::with_index(pattern, pattern.index_bound(), index, &Budget::new())
    }

    /// The table of `pattern`, whose states each have their own `index`, below `entries`.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), or [`Error::Stopped`] if the states, time or memory of the `budget`
    /// run out, or it is cancelled.
    pub fn with_index<P: Predecessors + Goals + StepCost>(
        pattern: &P,
        entries: usize,
        index: impl Fn(&P::State) -> usize,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let (mut meter, mut expanded) = (Meter::new(budget, None, 0), 0);
        meter.check(expanded, || entries)?;
        let mut table = Self::unreached(entries)?;
        let mut frontier = Frontier::new();
        for goal in pattern.goals() {
            if table.lower(index(&goal), 0)? {
                frontier.push(pattern, 0, goal);
            }
        }
        for cost in 0..u8::MAX {
            while let Some(state) = frontier.pop(pattern, cost) {
                if table.get(index(&state)) < cost.into() {
                    continue;
                }
                meter.check(expanded, || entries + frontier.bytes())?;
                expanded += 1;
                for (action, before) in pattern.predecessors(&state) {
                    let step = pattern.step_cost(&before, &action, &state).checked()?;
                    let cost = cost.saturating_add(step.to_f64() as u8);
                    if table.lower(index(&before), cost)? {
                        frontier.push(pattern, cost, before);
                    }
                }
            }
        }
        Ok(table)
    }

    /// The cost to a goal from the pattern's state with this `index`, or 0 if that is out of range.
    #[inline]
    pub fn get(&self, index: usize) -> u32 {
        self.costs.get(index).map_or(0, |&cost| cost.into())
    }

    /// A table of fewer `entries`, each the least of those that `merge` sends to it. It is still
    /// admissible, but may be inconsistent.
    ///
    /// # Errors
    ///
    /// If `merge` gives an index that is not below `entries`, or the table is too large.
    pub fn compress(&self, entries: usize, merge: impl Fn(usize) -> usize) -> Result<Self, Error> {
        let mut table = Self::unreached(entries)?;
        for (index, &cost) in self.costs.iter().enumerate().filter(|&(_, &cost)| cost < u8::MAX) {
            table.lower(merge(index), cost)?;
        }
        Ok(table)
    }

    fn unreached(entries: usize) -> Result<Self, Error> {
        let mut costs = Vec::new();
        costs.try_reserve_exact(entries).map_err(|_| Error::TableTooLarge)?;
        costs.resize(entries, u8::MAX);
        Ok(Self { costs })
    }

    /// Lowers an entry to `cost`, and tells whether it was higher.
    #[inline]
    fn lower(&mut self, index: usize, cost: u8) -> Result<bool, Error> {
        let bound = self.costs.len();
        let entry = self.costs.get_mut(index).ok_or(Error::IndexOutOfRange { index, bound })?;
        let is_lower = cost < *entry;
        *entry = cost.min(*entry);
        Ok(is_lower)
    }
}

impl fmt::Debug for PatternDatabase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternDatabase").field("entries", &self.costs.len()).finish()
    }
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
        let bytes = |bucket: &Vec<S>| bytes_of(bucket).max(bucket.capacity() * size_of::<S>());
        self.owned + self.buckets[..=self.highest].iter().map(bytes).sum::<usize>()
    }
}
