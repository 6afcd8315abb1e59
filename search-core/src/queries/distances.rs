//! The distance to every reachable state.

use std::fmt;
use std::sync::OnceLock;

use super::held::Held;
use super::partial::Partial;
use super::support::Explores;
use crate::audit::Audit;
use crate::engine::{Observer, Parts, Replay, Run, Symmetry, Trail};
use crate::model::{Cost, Error, Path, Reason, Successors};
use crate::store::{Hashed, Label, NodeId, Reach, Store, Table};

impl<'m, E: Explores<M>, M: Successors, O: Observer<M::State, M::Action, E::Cost>>
    Run<'_, 'm, E, M, O>
{
    /// Measures how far each reachable state is from the nearest start.
    ///
    /// The searcher's [`max_depth`](crate::Searcher::max_depth), [`max_cost`](crate::Searcher::max_cost)
    /// and [`max_states`](crate::Searcher::max_states) ask for the nearest states only.
    ///
    /// Mirror images may lie at different distances, so the table has every real state, even if the
    /// model has a [canonical form](Successors::canonical_form). For one entry in each class, use
    /// [`reachable`](Self::reachable).
    ///
    /// ```
    /// use search_core::{Bfs, from_fn};
    ///
    /// let dial = from_fn(|&n: &u8| [('+', (n + 1) % 10), ('-', (n + 9) % 10)]);
    /// let table = Bfs::new().start(&dial, [0]).distances()?;
    ///
    /// assert_eq!(table.get(&5), Some(5));
    /// assert_eq!(table.path_to(&8).unwrap().actions(), ['-', '-']);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] if the time or the memory runs out, or the search is cancelled. Also if the
    /// model gives an invalid cost or index.
    #[doc(alias("single_source", "sssp", "dijkstra_all", "shortest_path_tree"))]
    pub fn distances(self) -> Result<Distances<'m, M, E::Cost, E::Store>, Error> {
        self.measure(Partial::Refused)
    }

    /// Like [`distances`](Self::distances), but any limit leaves a table of the nearest states. Its
    /// [`stop_reason`](Distances::stop_reason) tells whether states are missing.
    ///
    /// # Errors
    ///
    /// If the model gives an invalid cost or index.
    pub fn partial_distances(self) -> Result<Distances<'m, M, E::Cost, E::Store>, Error> {
        self.measure(Partial::Wanted)
    }

    fn measure(mut self, partial: Partial) -> Result<Distances<'m, M, E::Cost, E::Store>, Error> {
        self.restart_measuring::<E::Evaluator>(Symmetry::Ignored, |model| {
            E::measure_checks(Audit::without_termination(model))
        })?;
        let mut table = Table::default();
        let work = self.work(|Parts { engine, model, starts, mut control }| {
            engine.measure(model, starts, &mut table, &mut control)
        });
        Ok(Distances {
            stop_reason: self.limit_of(work, partial)?,
            model: Held::Borrowed(self.model),
            starts: self.searcher.starts.clone(),
            table,
            states: OnceLock::new(),
            replay: |replay, table, end| replay.unchecked_path_to::<E::Evaluator>(table, end),
        })
    }
}

/// The table of [`Run::distances`]. Every distance in it is exact, also when a limit was met.
///
/// It borrows its model, in which it looks up indices and replays paths. To store a table, call
/// [`into_owned`](Self::into_owned).
#[derive(Clone)]
pub struct Distances<'m, M: Successors, C: Cost = u32, T = Hashed> {
    model: Held<'m, M>,
    starts: Vec<M::State>,
    table: Table<M::State, Reach<C>, T>,
    /// The states of a dense table, which are worked out when the table is first iterated.
    states: OnceLock<Vec<(M::State, Reach<C>)>>,
    replay: Replayer<M, C, T>,
    stop_reason: Option<Reason>,
}

/// Replays a path with the costs of the search that made the table.
type Replayer<M, C, T> =
    fn(
        &mut Replay<'_, M, C>,
        &Table<<M as Successors>::State, Reach<C>, T>,
        NodeId,
    ) -> Result<Option<Path<<M as Successors>::State, <M as Successors>::Action, C>>, Error>;

impl<M: Successors, C: Cost, T: Store<M>> Distances<'_, M, C, T> {
    /// The distance to `state`, if it was reached.
    #[inline]
    pub fn get(&self, state: &M::State) -> Option<C> {
        self.find(state).map(|id| self.table[id].g.value())
    }

    /// A shortest path to `state`, if it was reached.
    ///
    /// # Panics
    ///
    /// If [`try_path_to`](Self::try_path_to) fails, which it cannot for a model that passes its audit.
    pub fn path_to(&self, state: &M::State) -> Option<Path<M::State, M::Action, C>> {
        self.try_path_to(state).unwrap_or_else(|error| panic!("{error}"))
    }

    /// [`path_to`](Self::path_to), for a model that may have changed since the search.
    ///
    /// # Errors
    ///
    /// [`Error::MissingMove`] if the path cannot be replayed.
    pub fn try_path_to(
        &self,
        state: &M::State,
    ) -> Result<Option<Path<M::State, M::Action, C>>, Error> {
        let (trail, end) = (&mut Trail::default(), self.find(state).unwrap_or_default());
        (self.replay)(&mut Replay::new(&*self.model, &self.starts, trail), &self.table, end)
    }

    /// Each state with its distance. The order is the same on every run.
    ///
    /// A dense table keeps no states, so its first call of this finds them again in the model.
    pub fn iter(&self) -> impl Iterator<Item = (&M::State, C)> + Clone {
        let entries = match T::IS_HASHED {
            true => self.table.entries(),
            false => self.states.get_or_init(|| self.find_states()),
        };
        entries
            .iter()
            .filter(|(_, reach)| reach.is_closed())
            .map(|(state, it)| (state, it.g.value()))
    }

    /// The limit that kept further states out of the table, if one did.
    pub fn stop_reason(&self) -> Option<Reason> {
        self.stop_reason
    }

    /// The same table with its own copy of the model, so that it borrows nothing.
    ///
    /// ```
    /// use search_core::{Bfs, from_fn};
    ///
    /// let table = {
    ///     let dial = from_fn(|&n: &u8| [('+', (n + 1) % 10)]);
    ///     Bfs::new().start(&dial, [0]).distances()?.into_owned()
    /// };
    /// assert_eq!(table.get(&7), Some(7));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn into_owned<'a>(self) -> Distances<'a, M, C, T>
    where
        M: Clone,
    {
        let Self { model, starts, table, states, replay, stop_reason } = self;
        Distances { model: model.into_owned(), starts, table, states, replay, stop_reason }
    }

    #[inline]
    fn find(&self, state: &M::State) -> Option<NodeId> {
        self.table.id_of(&*self.model, state).filter(|&id| self.table[id].is_closed())
    }

    /// Walks the tree of shortest paths from its roots.
    fn find_states(&self) -> Vec<(M::State, Reach<C>)> {
        let mut is_new = vec![true; self.table.len()];
        let mut child_of = |parent, state: M::State| {
            let id = self.find(&state).filter(|&id| self.table[id].parent() == parent)?;
            std::mem::take(&mut is_new[id.index()]).then(|| (state, self.table[id]))
        };
        let roots = self.starts.iter().filter_map(|start| child_of(NodeId::NONE, start.clone()));
        let (mut states, mut done) = (Vec::from_iter(roots), 0);
        while let Some((state, _)) = states.get(done).cloned() {
            let (id, moves) = (self.find(&state), self.model.successors(&state).into_iter());
            states.extend(moves.filter_map(|(_, to)| child_of(id?, to)));
            done += 1;
        }
        states
    }
}

impl<M: Successors<State: fmt::Debug>, C: Cost, T: Store<M>> fmt::Debug for Distances<'_, M, C, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
