//! A transposition table: a cache of expanded states, which lets iterative deepening skip most
//! repeated visits to a state.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::visitor::Arrival;
use crate::model::{Cost, Error, State, Successors, Sum};
use crate::store::memory::{Heap, reserve_len};

/// Each state has one slot, which it shares with others. A new entry replaces the old one.
///
/// The hash has a fixed seed, because the search's counts depend on which entries are replaced.
#[derive(Clone, Debug)]
pub struct Transpositions<S, C: Cost> {
    /// The number of slots. With none, the table is off.
    size: usize,
    /// Empty until the first entry, so that a memory limit is checked before they are allocated.
    slots: Vec<Option<(S, Expansion<C>)>>,
    /// The rounds are numbered through all searches, so a new search need not empty the slots.
    round: u64,
    /// The first round of the current search. Entries from earlier rounds are ignored.
    first_round: u64,
    /// The heap memory of the states in the slots.
    owned: Heap,
    /// Whether this search has met a redundant move, and a move that adds nothing to the cost.
    has_redundant_moves: bool,
    has_free_moves: bool,
}

/// The latest expansion of a state.
#[derive(Clone, Copy, Debug)]
struct Expansion<C: Cost> {
    arrival: Arrival<Sum<C>>,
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
        (self.has_redundant_moves, self.has_free_moves) = (false, false);
        if std::mem::take(&mut self.owned).0 > 0 {
            // The old states must not use up this search's memory.
            self.slots.clear();
        }
    }

    pub fn begin_round(&mut self) {
        self.round += 1;
    }

    /// Notes that the expansion of `state` skips a move. Whether a move is redundant depends on the
    /// move before it, so another path of the same cost must be free to expand the state again.
    #[inline(always)]
    pub fn note_redundant_move(&mut self, state: &S) {
        if self.is_on() {
            self.has_redundant_moves = true;
            let slot = self.slot(state);
            if let Some((_, expansion)) =
                self.slots[slot].as_mut().filter(|entry| entry.0 == *state)
            {
                expansion.is_complete = false;
            }
        }
    }

    #[inline(always)]
    pub fn note_free_move(&mut self) {
        self.has_free_moves = true;
    }

    /// Whether `state` need not be expanded, because of how it was reached before.
    ///
    /// A path that costs more than an earlier path to the same state is never needed. A path that
    /// ties can be dropped only if this round has already tried every way on from the state. That is
    /// never certain in a model with both redundant and free moves: the earlier search may have dropped
    /// a free move back to a state on its own path, where a redundant move had been skipped.
    #[inline(never)]
    pub fn has_better(&self, state: &S, now: Arrival<Sum<C>>) -> bool {
        let Some(Some((known, earlier))) = self.slots.get(self.slot(state)) else { return false };
        let Expansion { arrival, round, is_complete } = *earlier;
        let is_repeat = !now.g.is_clearly_below(arrival.g)
            && round == self.round
            && is_complete
            && !(self.has_redundant_moves && self.has_free_moves);
        round >= self.first_round
            && arrival.depth <= now.depth
            && (is_repeat || arrival.g.is_clearly_below(now.g))
            && known == state
    }

    #[cold]
    #[inline(never)]
    pub fn insert(
        &mut self,
        model: &impl Successors<State = S>,
        state: &S,
        arrival: Arrival<Sum<C>>,
    ) -> Result<(), Error> {
        reserve_len(&mut self.slots, self.size)?;
        self.slots.resize(self.size, None);
        let (slot, state) = (self.slot(state), state.clone());
        self.owned.add(model, &state);
        let expansion = Expansion { arrival, round: self.round, is_complete: true };
        if let Some((old, _)) = self.slots[slot].replace((state, expansion)) {
            self.owned.remove(model, &old);
        }
        Ok(())
    }

    #[inline(never)]
    fn slot(&self, state: &S) -> usize {
        ((u128::from(FixedState::default().hash_one(state)) * self.size as u128) >> 64) as usize
    }

    pub fn bytes(&self) -> usize {
        self.size
            .saturating_mul(size_of::<Option<(S, Expansion<C>)>>())
            .saturating_add(self.owned.0)
    }
}

impl<S, C: Cost> Default for Transpositions<S, C> {
    fn default() -> Self {
        Self {
            size: 0,
            slots: Vec::new(),
            round: 0,
            first_round: 0,
            owned: Heap::default(),
            has_redundant_moves: false,
            has_free_moves: false,
        }
    }
}
