//! A transposition table: a cache of expanded states, which lets iterative deepening skip most
//! repeated visits to a state.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::traversal::Arrival;
use crate::model::{Cost, Error, State, Successors};
use crate::store::memory::owned_bytes;

/// Each state has one slot, which it shares with others. A new entry replaces the old one.
///
/// The hash has a fixed seed, because the search's counts depend on which entries are replaced.
#[derive(Clone, Debug)]
pub struct Transpositions<S, C> {
    /// The number of slots. With none, the table is off.
    size: usize,
    /// Empty until the first entry, so that a memory limit is checked before they are allocated.
    slots: Vec<Option<(S, Expansion<C>)>>,
    /// The rounds are numbered through all searches, so a new search need not empty the slots.
    round: u64,
    /// The first round of the current search. Entries from earlier rounds are ignored.
    first_round: u64,
}

/// The latest expansion of a state.
#[derive(Clone, Copy, Debug)]
struct Expansion<C> {
    arrival: Arrival<C>,
    round: u64,
    /// Whether the expansion considered every move, and skipped none as redundant.
    is_complete: bool,
}

impl<S: State, C: Cost> Transpositions<S, C> {
    pub fn new(size: usize) -> Self {
        Self { size, ..Self::default() }
    }

    #[inline(always)]
    pub fn is_on(&self) -> bool {
        self.size > 0
    }

    pub fn begin_search(&mut self) {
        self.first_round = self.round + 1;
    }

    pub fn begin_round(&mut self) {
        self.round += 1;
    }

    /// Whether `state` need not be expanded, because of how it was reached before.
    ///
    /// A path that costs more than an earlier path to the same state is never needed. A path that
    /// costs the same can be dropped only if this round has already tried every move from the
    /// state.
    #[inline(never)]
    pub fn has_better(&self, state: &S, now: Arrival<C>) -> bool {
        let Some(Some((known, earlier))) = self.slots.get(self.slot(state)) else { return false };
        let Expansion { arrival, round, is_complete } = *earlier;
        let is_repeat = arrival.g <= now.g && round == self.round && is_complete;
        round >= self.first_round
            && arrival.depth <= now.depth
            && (is_repeat || arrival.g.is_clearly_below(now.g))
            && known == state
    }

    #[inline(never)]
    pub fn insert(
        &mut self,
        state: &S,
        arrival: Arrival<C>,
        is_complete: bool,
    ) -> Result<(), Error> {
        self.slots
            .try_reserve_exact(self.size - self.slots.len())
            .map_err(|_| Error::TableTooLarge)?;
        self.slots.resize(self.size, None);
        let (slot, round) = (self.slot(state), self.round);
        self.slots[slot] = Some((state.clone(), Expansion { arrival, round, is_complete }));
        Ok(())
    }

    fn slot(&self, state: &S) -> usize {
        ((u128::from(FixedState::default().hash_one(state)) * self.size as u128) >> 64) as usize
    }

    /// The memory of a full table whose states are like `sample`.
    pub fn bytes(&self, model: &impl Successors<State = S>, sample: &S) -> usize {
        let slot = size_of::<Option<(S, Expansion<C>)>>() + owned_bytes(model, sample);
        self.size.saturating_mul(slot)
    }
}

impl<S, C> Default for Transpositions<S, C> {
    fn default() -> Self {
        Self { size: 0, slots: Vec::new(), round: 0, first_round: 0 }
    }
}
