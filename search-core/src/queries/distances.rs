//! The distance to every reachable state.

use std::borrow::Borrow;
use std::hash::Hash;
use std::sync::OnceLock;

use super::support::{Explores, Measured};
use crate::engine::{Observer, Parts, Run, Symmetry, stop_reason};
use crate::model::{Cost, Error, Path, Reason, State, Successors};
use crate::store::{Hashed, Index, Node, NodeId, ancestry, trace_path};

impl<E: Explores<M>, M: Successors, O: Observer<M::State, M::Action, E::Cost>> Run<'_, E, M, O> {
    /// Measures how far each reachable state is from the nearest start.
    ///
    /// Mirror images may lie at different distances, so this ignores a
    /// [canonical form](Successors::canonical_form), and the table has every real state. For one
    /// entry in each class, use [`reachable`](Self::reachable).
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
    /// If the model gives an invalid cost or index. See [`Error`].
    #[doc(alias("single_source", "sssp", "dijkstra_all", "shortest_path_tree"))]
    pub fn distances(mut self) -> Result<Distances<M::State, M::Action, E::Cost>, Error> {
        self.restart(E::exploration_checks)?;
        let result = self.work(|Parts { engine, model, starts, mut control }| {
            // At worst, the table is a copy of the search's nodes, with distances and an index.
            let table = |nodes: usize| {
                let copy =
                    nodes * (size_of::<Node<M::State, M::Action>>() + size_of::<Option<E::Cost>>());
                copy + Hashed::default().bytes(nodes)
            };
            engine.begin_exploring(model, starts, Symmetry::Ignored)?;
            while engine.explore(model, &table, &mut control)?.is_some() {}
            Ok(())
        });
        let stop_reason = stop_reason(result)?;
        Ok(Distances {
            table: self.searcher.engine.take_nodes(),
            index: OnceLock::new(),
            stop_reason,
        })
    }
}

/// The table of [`Run::distances`]. Every distance in it is exact, also when a limit was met.
#[derive(Clone, Debug)]
pub struct Distances<S, A, C = u32> {
    table: Measured<S, A, C>,
    /// Built at the first look-up, since many tables are only iterated.
    index: OnceLock<Hashed>,
    stop_reason: Option<Reason>,
}

impl<S: State, A: Clone, C: Cost> Distances<S, A, C> {
    /// The distance to `state`, if it was reached.
    pub fn get<Q: Eq + Hash + ?Sized>(&self, state: &Q) -> Option<C>
    where
        S: Borrow<Q>,
    {
        self.table.distances[self.find(state)?.index()]
    }

    /// A shortest path to `state`, if it was reached.
    pub fn path_to<Q: Eq + Hash + ?Sized>(&self, state: &Q) -> Option<Path<S, A, C>>
    where
        S: Borrow<Q>,
    {
        let id = self.find(state)?;
        let ancestry = ancestry(&self.table.nodes, id);
        Some(trace_path(ancestry.clone(), ancestry.count() - 1, self.table.distances[id.index()]?))
    }

    /// Each state with its distance, in the order in which they were first met.
    pub fn iter(&self) -> impl Iterator<Item = (&S, C)> + Clone {
        let Measured { nodes, distances } = &self.table;
        nodes.iter().zip(distances).filter_map(|(node, &distance)| Some((&node.state, distance?)))
    }

    /// The limit that kept further states out of the table, if one did.
    pub fn stop_reason(&self) -> Option<Reason> {
        self.stop_reason
    }

    fn find<Q: Eq + Hash + ?Sized>(&self, state: &Q) -> Option<NodeId>
    where
        S: Borrow<Q>,
    {
        let index = self.index.get_or_init(|| {
            let mut index = Hashed::default();
            index.allocate();
            for (id, node) in self.table.nodes.iter().enumerate() {
                index.assign(index.find(index.key_of(&node.state), |_| false), NodeId::new(id));
            }
            index
        });
        index
            .find(index.key_of(&state), |id| self.table.nodes[id.index()].state.borrow() == state)
            .node
    }
}
