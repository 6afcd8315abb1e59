//! The queries of a compact search: `census` and `reachable`.

use super::census::Census;
use super::partial::Partial;
use super::support::{Measures, Reaches};
use crate::algorithms::compact::{Compact, Explorer};
use crate::audit::Audit;
use crate::engine::{Control, Depth, Observer, ObserverOf, Parts, Run, Symmetry};
use crate::model::{Error, Key, Packing, Successors};

// The bound `Packing` is on each method, so that the compiler explains how to add a packing.
impl<M, K, O> Run<'_, '_, Compact<M::State, M::Action, K>, M, O>
where
    M: Successors + Sync,
    K: Key,
    O: Observer<M::State, M::Action>,
{
    /// The census of [`Bfs::compact`](crate::Bfs::compact). If the model
    /// [is reversible](Packing::is_reversible), it keeps only the last three layers.
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] if the time or the memory runs out, or the search is cancelled.
    /// [`Error::Spill`] if the search cannot use its folder, and [`Error::LossyPacking`] if a key is wrong.
    pub fn census(self) -> Result<Census, Error>
    where
        M: Packing<Key = K>,
    {
        self.count_layers(Partial::Refused)
    }

    /// Like `census`, but any limit leaves the counts of the first layers.
    ///
    /// # Errors
    ///
    /// [`Error::Spill`] or [`Error::LossyPacking`].
    pub fn partial_census(self) -> Result<Census, Error>
    where
        M: Packing<Key = K>,
    {
        self.count_layers(Partial::Wanted)
    }

    fn count_layers(mut self, partial: Partial) -> Result<Census, Error>
    where
        M: Packing<Key = K>,
    {
        self.restart(Symmetry::Used, |model| Audit::without_termination(model).packing())?;
        let mut explorer = Explorer::default();
        let work = self.work(|Parts { engine, model, starts, mut control }| {
            // A search that was stopped may have left its lists here.
            *engine = Compact::default();
            explorer = Explorer::new(model, control.roots(model, starts))?;
            explorer.adapt(&control)?;
            while explorer.front(model, &mut control)?.is_some() && !control.is_cut_off() {
                explorer.expand(model, |_| false, &mut control)?;
            }
            Ok(control.ledger.check_cutoff()?)
        });
        Ok(Census { counts: explorer.counts, stop_reason: self.limit_of(work, partial)? })
    }
}

impl<M: Packing> Measures<M> for Compact<M::State, M::Action, M::Key> {
    type Evaluator = Depth;

    fn measure_checks(audit: Audit<'_, M>) -> Audit<'_, M> {
        audit.packing()
    }
}

impl<M: Packing> Reaches<M> for Compact<M::State, M::Action, M::Key> {
    fn begin_exploring(
        &mut self,
        model: &M,
        roots: impl Iterator<Item = M::State>,
    ) -> Result<(), Error> {
        *self = Self::default();
        self.explorer = Explorer::new(model, roots)?;
        Ok(())
    }

    #[inline]
    fn explore(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<Option<(M::State, u32)>, Error> {
        let explorer = &mut self.explorer;
        if explorer.counts.is_empty() {
            explorer.adapt(control)?;
        }
        let Some(key) = explorer.front(model, control)? else {
            *explorer = Explorer::default();
            return Ok(control.ledger.check_cutoff().map(|()| None)?);
        };
        explorer.expand_front(model, |_| false, control)?;
        Ok(Some((model.unpack(key), explorer.depth())))
    }
}
