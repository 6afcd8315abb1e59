//! An algorithm's one link to the limits, the counts and the observer.

use super::ledger::Ledger;
use super::observer::Observer;
use super::stats::Stats;
use crate::model::{Cost, Error, Reason, Sense};
use crate::store::Footprint;

/// An algorithm asks its control whether it may go on, and tells it what it does.
///
/// [`visit`](Self::visit) is a whole expansion step, and is all that most algorithms need to count
/// and to keep to a budget. The module [`extend`](crate::extend) shows how to use it.
#[derive(Debug)]
pub struct Control<'a, C, O> {
    pub(crate) ledger: &'a mut Ledger<C>,
    /// `None` if nobody watches.
    observer: Option<&'a mut O>,
}

impl<'a, C, O> Control<'a, C, O> {
    #[inline(always)]
    pub(crate) fn new(ledger: &'a mut Ledger<C>, observer: Option<&'a mut O>) -> Self {
        Self { ledger, observer }
    }
}

/// The budget.
impl<C: Cost, O> Control<'_, C, O> {
    /// Checks whether one more expansion is allowed. [`visit`](Self::visit) calls this for you.
    ///
    /// `bytes` gives the algorithm's [memory](crate::extend::Footprint).
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] if the states, the time or the memory are used up, or the search is
    /// cancelled.
    #[inline]
    pub(crate) fn check_budget(&mut self, bytes: impl FnOnce() -> usize) -> Result<(), Error> {
        Ok(self.ledger.meter.check(self.ledger.stats.expanded, bytes)?)
    }

    /// Checks only the deadline and the cancel flag. Call it in any loop that can run for long
    /// without an expansion, after the loop has made some progress.
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] if the time is used up, or the search is cancelled.
    #[inline]
    pub fn poll(&mut self) -> Result<(), Error> {
        Ok(self.ledger.meter.poll()?)
    }

    /// [`poll`](Self::poll), for a loop in which the `tables` grow.
    ///
    /// # Errors
    ///
    /// As `poll`, or if the memory is used up.
    #[inline]
    pub(crate) fn poll_with_memory(&mut self, tables: impl Footprint) -> Result<(), Error> {
        Ok(self.ledger.meter.poll_with_memory(|| tables.bytes())?)
    }
}

/// The limits on a path, and the bound.
impl<C: Cost, O> Control<'_, C, O> {
    /// Whether a path of `depth` moves and this `cost` is within the limits. If it is not, the
    /// search is [cut off](Self::cut_off).
    #[inline]
    pub fn allows(&mut self, depth: usize, cost: C) -> bool {
        self.check_path(depth, cost).map_err(|limit| self.cut_off(limit)).is_ok()
    }

    /// Like [`allows`](Self::allows), but this tells which limit the path is over, and does not cut
    /// the search off.
    ///
    /// # Errors
    ///
    /// [`Reason::Depth`] or [`Reason::Cost`].
    #[inline]
    pub(crate) fn check_path(&self, depth: usize, cost: C) -> Result<(), Reason> {
        if self.max_depth().is_some_and(|limit| depth > limit) {
            Err(Reason::Depth)
        } else if self.ledger.max_cost.is_some_and(|limit| limit.is_clearly_below(cost)) {
            Err(Reason::Cost)
        } else {
            Ok(())
        }
    }

    /// The searcher's [`max_depth`](crate::Searcher::max_depth), if it has one.
    #[inline]
    pub(crate) fn max_depth(&self) -> Option<usize> {
        self.ledger.budget.max_depth
    }

    /// Records that the algorithm has left out part of the space. If it then runs out of states,
    /// the user sees a stop for this `reason`, and not [`Exhausted`](crate::Outcome::Exhausted).
    #[inline]
    pub fn cut_off(&mut self, reason: Reason) {
        self.ledger.cutoff.get_or_insert(reason);
    }

    /// Whether the search has been [cut off](Self::cut_off).
    #[inline]
    pub(crate) fn is_cut_off(&self) -> bool {
        self.ledger.cutoff.is_some()
    }

    /// The tightest bound that the algorithm has recorded.
    #[inline]
    pub(crate) fn bound(&self) -> Option<C> {
        self.ledger.bound.map(|(bound, _)| bound)
    }

    /// Records that no path to a goal costs less than `bound`, if that is more than was known.
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] if `bound` is higher than the known bound and the search is
    /// [cut off](Self::cut_off), since a path that was left out might cost less.
    #[inline]
    pub fn raise_bound<S, A>(&mut self, bound: C) -> Result<(), Error>
    where
        O: Observer<S, A, C>,
    {
        if self.bound().is_none_or(|known| known.is_clearly_below(bound)) {
            self.ledger.check_cutoff()?;
            self.ledger.bound = Some((bound, Sense::Minimize));
            self.tell(|observer| observer.on_bound(bound));
        }
        Ok(())
    }

    /// Records that no path to a goal is better than `bound`, if that is tighter than was known.
    /// The bound must also hold for the paths that were left out.
    #[inline]
    pub fn tighten_bound<S, A>(&mut self, bound: C, sense: Sense)
    where
        O: Observer<S, A, C>,
    {
        if self.bound().is_none_or(|known| sense.is_better(known, bound)) {
            self.ledger.bound = Some((bound, sense));
            self.tell(|observer| observer.on_bound(bound));
        }
    }
}

/// The counts and the observer.
impl<C: Cost, O> Control<'_, C, O> {
    /// Records that the moves of `state`, which was reached at cost `g`, are about to be listed.
    /// [`visit`](Self::visit) calls this for you.
    #[inline]
    pub(crate) fn expand<S, A>(&mut self, state: &S, g: C)
    where
        O: Observer<S, A, C>,
    {
        self.ledger.stats.expanded += 1;
        self.tell(|observer| observer.on_expand(state, g));
    }

    /// Records a move that the model listed. [`Moves::next`](super::Moves::next) calls this for you.
    #[inline]
    pub(crate) fn generate<S, A>(&mut self, from: &S, action: &A, to: &S)
    where
        O: Observer<S, A, C>,
    {
        self.ledger.stats.generated += 1;
        self.tell(|observer| observer.on_generate(from, action, to));
    }

    /// Records that a generated move is dropped, because its state is known.
    #[inline]
    pub fn duplicate<S, A>(&mut self, from: &S, action: &A, to: &S)
    where
        O: Observer<S, A, C>,
    {
        self.ledger.stats.duplicates += 1;
        self.tell(|observer| observer.on_duplicate(from, action, to));
    }

    /// Whether the search has an observer. If not, the algorithm need not report its events in
    /// order. It may then use several threads, for example, and [`record`](Self::record) only the
    /// counts.
    #[inline]
    pub(crate) fn is_observed(&self) -> bool {
        self.observer.is_some()
    }

    /// Whether the search was stopped inside an expansion. It must then visit the same state again,
    /// before any other.
    #[inline]
    pub(crate) fn is_interrupted(&self) -> bool {
        self.ledger.is_interrupted()
    }

    /// Adds to the counts, without telling the observer.
    #[inline]
    pub(crate) fn record(&mut self, work: Stats) {
        self.ledger.stats += work;
    }

    /// The work done so far.
    #[inline]
    pub(crate) fn stats(&self) -> Stats {
        self.ledger.stats
    }

    #[inline(always)]
    pub(crate) fn tell(&mut self, event: impl FnOnce(&mut O)) {
        if let Some(observer) = &mut self.observer {
            event(observer);
        }
    }
}
