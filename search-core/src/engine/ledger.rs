//! The part of a search's position that does not depend on its algorithm.
//!
//! The limits are checked before each expansion, and every few moves inside it. An iterator over moves
//! cannot be stored, so a search that stops inside an expansion lists the same moves again when it is
//! resumed. The ledger then skips those that the algorithm has had, and counts nothing twice.

use super::expansion::Symmetry;
use super::stats::Stats;
use crate::limits::{Allowance, Budget, Instant, Meter};
use crate::model::{Cost, Error, Reason, Sense, Successors};
use crate::store::Footprint;
use crate::store::memory::owned_bytes;

/// How many moves lie between two checks, unless states are large.
const MOVES_PER_CHECK: u64 = 16;

/// A searcher's limits, and what its current search has spent and proved.
///
/// The searcher owns it, so starting a search resets a few fields and builds nothing. Algorithms
/// reach it through [`Control`](super::Control).
#[derive(Clone, Debug, Default)]
pub struct Ledger<C> {
    pub budget: Budget,
    pub max_cost: Option<C>,
    /// A further limit, which the harness sets for one search.
    pub allowance: Option<Allowance>,
    pub meter: Meter,
    pub stats: Stats,
    pub symmetry: Symmetry,
    /// The first limit that left out part of the space.
    pub cutoff: Option<Reason>,
    /// A cost that no path to a goal can beat, and which costs are the better ones.
    pub bound: Option<(C, Sense)>,
    /// Whether the algorithm has returned [`End::Improved`](super::End::Improved).
    pub has_solution: bool,
    expansion: Expansion,
}

/// The expansion in progress. It is kept up to date only under a limit that can interrupt it.
#[derive(Clone, Copy, Debug)]
struct Expansion {
    /// The count of generated moves when the expansion began.
    first_move: u64,
    /// The count of generated moves at which the limits are checked next.
    next_check: u64,
    /// How many moves were listed before the last interruption.
    repeated: u64,
    /// How many of those moves are still to be skipped.
    to_skip: u64,
    /// The memory for a path to the state, which the search must be able to return.
    path_bytes: usize,
    is_interrupted: bool,
}

/// Whether a state or a move comes for the first time, or again after an interruption.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    First,
    Repeat,
}

impl<C: Cost> Ledger<C> {
    /// Forgets the last search.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.stats = Stats::default();
        self.symmetry = Symmetry::Ignored;
        self.cutoff = None;
        self.bound = None;
        self.has_solution = false;
        self.expansion.is_interrupted = false;
    }

    /// Forgets the work so far, for a query. That work still counts against the harness's allowance.
    #[inline(always)]
    pub fn restart(&mut self, symmetry: Symmetry) {
        if let Some(states) = self.allowance.as_mut().and_then(|shared| shared.states.as_mut()) {
            *states = states.saturating_sub(self.stats.expanded);
        }
        self.clear();
        self.renew();
        self.symmetry = symmetry;
    }

    /// Starts the budgets of states and time again.
    #[inline(always)]
    pub fn renew(&mut self) {
        self.meter.grant(&self.budget, self.allowance.as_ref(), self.stats.expanded);
        self.expansion.next_check = u64::MAX;
        if self.expansion.is_interrupted {
            self.meter.check_at_once();
        }
    }

    /// Rejects a cost limit that no cost can be compared with.
    #[inline]
    pub fn validate(&self) -> Result<(), Error> {
        let is_nan = self.max_cost.is_some_and(|limit| limit.partial_cmp(&limit).is_none());
        if is_nan { Err(Error::NanCost) } else { Ok(()) }
    }

    /// Fails if a limit has left out part of the space.
    #[inline]
    pub fn check_cutoff(&self) -> Result<(), Reason> {
        self.cutoff.map_or(Ok(()), Err)
    }

    /// Whether the user put this limit into the question, as in "the thousand nearest states". A
    /// query that ends there is complete. Any other limit cuts the answer short.
    pub fn is_part_of_question(&self, reason: Reason) -> bool {
        match reason {
            Reason::Depth | Reason::Cost => true,
            Reason::States => self.budget.max_states.is_some_and(|own| self.stats.expanded >= own),
            _ => false,
        }
    }

    /// Whether it was the harness's allowance, and not the searcher's own limit, that ran out.
    pub fn is_allowance_spent(&self, reason: Reason) -> bool {
        self.allowance.as_ref().is_some_and(|allowance| match reason {
            Reason::States => allowance.states.is_some_and(|left| self.stats.expanded >= left),
            Reason::Time => allowance.deadline.is_some_and(|end| Instant::now() >= end),
            Reason::Memory => {
                allowance.memory.is_some_and(|_| allowance.memory == self.meter.max_memory())
            }
            _ => false,
        })
    }

    /// Checks the limits before `state`, which lies at `depth`, is expanded.
    #[inline(always)]
    pub fn begin_expansion<M: Successors>(
        &mut self,
        model: &M,
        state: &M::State,
        depth: usize,
        tables: &dyn Footprint,
    ) -> Result<Turn, Reason> {
        if self.meter.is_far_from_limits(self.stats.expanded) {
            return Ok(Turn::First);
        }
        if self.meter.max_memory().is_some() {
            self.expansion.path_bytes = path_bytes(model, state, depth);
        }
        self.check_expansion(tables, moves_per_check::<M>())
    }

    #[inline(never)]
    fn check_expansion(&mut self, tables: &dyn Footprint, stride: u64) -> Result<Turn, Reason> {
        let Self { meter, stats, expansion, .. } = self;
        let repeated = if std::mem::take(&mut expansion.is_interrupted) {
            meter.schedule_check();
            stats.generated - expansion.first_move
        } else {
            meter.check(stats.expanded, || tables.bytes().saturating_add(expansion.path_bytes))?;
            expansion.first_move = stats.generated;
            0
        };
        (expansion.repeated, expansion.to_skip) = (repeated, repeated);
        expansion.next_check = if repeated > 0 { 0 } else { stats.generated + stride };
        Ok(if repeated > 0 { Turn::Repeat } else { Turn::First })
    }

    /// Checks the limits, now and then, before the algorithm gets a move. No check falls within a list that
    /// `is_short`. For most models the compiler knows that, and leaves the test out.
    #[inline(always)]
    pub fn begin_move<M: Successors>(
        &mut self,
        is_short: bool,
        tables: impl Footprint,
    ) -> Result<Turn, Reason> {
        if is_short || self.stats.generated < self.expansion.next_check {
            return Ok(Turn::First);
        }
        self.check_move(tables, moves_per_check::<M>())
    }

    #[cold]
    #[inline(never)]
    fn check_move(&mut self, tables: impl Footprint, stride: u64) -> Result<Turn, Reason> {
        let Self { meter, stats, expansion, .. } = self;
        if expansion.to_skip > 0 {
            expansion.to_skip -= 1;
            let verdict = meter.check_cancel();
            expansion.is_interrupted = verdict.is_err();
            return verdict.map(|()| Turn::Repeat);
        }
        // Listing moves again takes time too. To keep the total linear, the deadline lets a resumed
        // expansion get twice as far as before.
        let listed = stats.generated - expansion.first_move;
        let is_due = listed >= MOVES_PER_CHECK.max(2 * expansion.repeated);
        let verdict = if is_due { meter.poll() } else { meter.check_cancel() };
        let bytes = || tables.bytes().saturating_add(expansion.path_bytes);
        let verdict = verdict.and_then(|()| meter.check_memory(bytes));
        expansion.is_interrupted = verdict.is_err();
        expansion.next_check =
            if meter.can_interrupt() { stats.generated + stride } else { u64::MAX };
        verdict.map(|()| Turn::First)
    }

    /// Whether the search stopped inside an expansion, which it must finish before any other.
    #[inline]
    pub fn is_interrupted(&self) -> bool {
        self.expansion.is_interrupted
    }

    /// An empty ledger with what is left of the limits, for work on another thread.
    pub fn fork(&mut self) -> Self {
        self.meter.share_timer();
        Self {
            budget: self.budget.clone(),
            max_cost: self.max_cost,
            meter: self.meter.rest(self.stats.expanded),
            symmetry: self.symmetry,
            ..Self::default()
        }
    }
}

/// The memory for a path of `depth` states like `state`, and for the chain that it is replayed from.
pub fn path_bytes<M: Successors>(model: &M, state: &M::State, depth: usize) -> usize {
    const LINK: usize = 16;
    let step = size_of::<M::State>() + size_of::<M::Action>() + LINK;
    depth.saturating_mul(step.saturating_add(owned_bytes(model, state)))
}

/// A few states that are large, or that own memory, can be enough to pass a limit.
pub const fn moves_per_check<M: Successors>() -> u64 {
    let is_large = std::mem::needs_drop::<M::State>() || size_of::<M::State>() > 256;
    if is_large { 1 } else { MOVES_PER_CHECK }
}

impl Default for Expansion {
    #[inline]
    fn default() -> Self {
        let (first_move, repeated, to_skip, path_bytes, is_interrupted) = Default::default();
        Self { first_move, next_check: u64::MAX, repeated, to_skip, path_bytes, is_interrupted }
    }
}
