//! Counting states by depth.
//!
//! A census needs no paths, so it keeps no parents: its table is only a set of the states that it has seen.

use super::partial::Partial;
use super::support::sweep_layer;
use crate::algorithms::breadth_first::{BreadthFirst, Sweep};
use crate::audit::Audit;
use crate::engine::{Observer, Parts, Run, Symmetry};
use crate::model::{Direction, Error, Reason, Successors};
use crate::store::{Exact, Footprint, Store};

/// How many states lie at each depth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Census {
    pub(super) counts: Vec<u64>,
    pub(super) stop_reason: Option<Reason>,
}

impl Census {
    /// The number of states at depth 0, 1, and so on. Each count is exact.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// The sum of the counts.
    pub fn total(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The limit that kept deeper layers from being counted, if one did.
    pub fn stop_reason(&self) -> Option<Reason> {
        self.stop_reason
    }
}

impl<M, T, O> Run<'_, '_, BreadthFirst<M::State, M::Action, T>, M, O>
where
    M: Successors,
    T: Store<M> + Exact,
    O: Observer<M::State, M::Action>,
{
    /// Counts the reachable states by depth. With [`dense`](crate::Searcher::dense) it keeps one
    /// bit for each index, and the states of its queue.
    ///
    /// The searcher's [`max_depth`](crate::Searcher::max_depth), [`max_cost`](crate::Searcher::max_cost)
    /// and [`max_states`](crate::Searcher::max_states) ask for the first layers only.
    ///
    /// If the model has a [canonical form](Successors::canonical_form), this counts the states up
    /// to symmetry. Each class counts once, at the depth of its nearest state.
    ///
    /// ```
    /// use search_core::{Bfs, from_fn};
    ///
    /// let switches = from_fn(|&on: &u8| (0..4).map(move |switch| ((), on ^ 1 << switch)));
    ///
    /// assert_eq!(Bfs::new().start(&switches, [0]).census()?.counts(), [1, 4, 6, 4, 1]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] if the time or the memory runs out, or the search is cancelled. Also if a dense
    /// index is out of range, or its table too large.
    #[doc(alias("layer_sizes", "growth_function", "diameter"))]
    pub fn census(self) -> Result<Census, Error> {
        self.count_layers(Partial::Refused)
    }

    /// Like [`census`](Self::census), but any limit leaves the counts of the first layers. Their
    /// [`stop_reason`](Census::stop_reason) tells whether layers are missing.
    ///
    /// # Errors
    ///
    /// If a dense index is out of range, or its table too large.
    pub fn partial_census(self) -> Result<Census, Error> {
        self.count_layers(Partial::Wanted)
    }

    fn count_layers(mut self, partial: Partial) -> Result<Census, Error> {
        let checks = |model| Audit::without_termination(model).store_without_dominance::<T>();
        self.restart(Symmetry::Used, checks)?;
        let mut counts = Vec::new();
        let work = self.work(|Parts { model, starts, mut control, .. }| {
            let mut sweep = Sweep::<_, _, (), T>::default();
            sweep.reset(model, control.roots(model, starts), Direction::Forward)?;
            while sweep.queue.len() > 0 {
                counts.push(sweep.queue.len() as u64);
                control.ledger.meter.check_memory(|| (&sweep, &counts).bytes())?;
                sweep_layer(&mut sweep, model, &mut control)?;
            }
            Ok(())
        });
        Ok(Census { counts, stop_reason: self.limit_of(work, partial)? })
    }
}
