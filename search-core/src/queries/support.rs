//! Which algorithms can answer which queries.
//!
//! The public traits are only names for use in bounds. Their methods are in supertraits that other
//! crates cannot name, which also seals them.

use crate::algorithms::best_first::{BestFirst, Cheapest};
use crate::algorithms::breadth_first::BreadthFirst;
use crate::audit::Audit;
use crate::engine::{Algorithm, Control, Depth, Evaluator, ObserverOf, PathCost, Solves, Symmetry};
use crate::model::{Cost, Error, StepCost, Successors, Termination};
use crate::store::{Node, Store};

/// An algorithm that can visit the states of `M` nearest first, with no goal:
/// [`Bfs`](crate::Bfs) or [`Dijkstra`](crate::Dijkstra). Sealed.
pub trait Explores<M: Successors>:
    Algorithm<State = M::State, Action = M::Action> + Exploration<M>
{
}

/// An optimal algorithm that can list several paths of `M`: [`Bfs`](crate::Bfs),
/// [`Dijkstra`](crate::Dijkstra) or [`AStar`](crate::AStar). Sealed.
pub trait Enumerates<M: Successors>:
    Solves<M> + Algorithm<Store: Store<M>> + Enumeration<M>
{
}

/// The nodes of a search, in the order in which their states were first met, and their distances.
/// The distances have a vector of their own, so that the nodes need not be copied to make room.
#[derive(Clone, Debug)]
pub struct Measured<S, A, C> {
    pub nodes: Vec<Node<S, A>>,
    /// `None` for a node whose distance is not certain.
    pub distances: Vec<Option<C>>,
}

pub trait Exploration<M: Successors>: Algorithm<State = M::State, Action = M::Action> {
    fn exploration_checks(model: &M) -> Audit<'_, M>;

    fn begin_exploring(
        &mut self,
        model: &M,
        starts: &[M::State],
        symmetry: Symmetry,
    ) -> Result<(), Error>;

    /// Expands the nearest state that is left, and returns it with its distance. `beside(n)` is the
    /// memory that the query needs for itself if the search has `n` nodes.
    fn explore(
        &mut self,
        model: &M,
        beside: &dyn Fn(usize) -> usize,
        control: &mut Control<'_, Self::Cost, impl ObserverOf<Self>>,
    ) -> Result<Option<(M::State, Self::Cost)>, Error>;

    /// Moves the nodes out of the search.
    fn take_nodes(&mut self) -> Measured<M::State, M::Action, Self::Cost>;
}

pub trait Enumeration<M: Successors>: Algorithm {
    type Evaluator: Evaluator<M, Cost = Self::Cost>;
}

impl<M: Successors, T: Store<M>> Explores<M> for BreadthFirst<M::State, M::Action, T> {}

impl<M: Successors, T: Store<M>> Exploration<M> for BreadthFirst<M::State, M::Action, T> {
    fn exploration_checks(model: &M) -> Audit<'_, M> {
        Audit::without_termination(model).store_without_dominance::<T>()
    }

    #[inline]
    fn begin_exploring(
        &mut self,
        model: &M,
        starts: &[M::State],
        symmetry: Symmetry,
    ) -> Result<(), Error> {
        self.reset(model, starts, symmetry)
    }

    #[inline(always)]
    fn explore(
        &mut self,
        model: &M,
        beside: &dyn Fn(usize) -> usize,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<Option<(M::State, u32)>, Error> {
        let Some(id) = self.select(model, false, control)? else {
            control.ledger.check_cutoff()?;
            return Ok(None);
        };
        let (queue, depth) = (&self.queue, self.queue.depth);
        let state = queue.tree[id].state.clone();
        let bytes = |more| queue.bytes(more) + beside(queue.tree.len() + more);
        match control.successors(model, &state, depth, &bytes) {
            Ok(moves) => self.queue.expand(model, moves, |_| false, control)?,
            Err(reason) => return self.queue.flush(model, control).and(Err(reason.into())),
        };
        Ok(Some((state, depth)))
    }

    fn take_nodes(&mut self) -> Measured<M::State, M::Action, u32> {
        let nodes = self.queue.tree.take_nodes();
        let mut distances = Vec::with_capacity(nodes.len());
        for node in &nodes {
            let above = distances.get(node.parent.index()).copied().flatten();
            distances.push(Some(above.map_or(0, |depth: u32| depth + 1)));
        }
        Measured { nodes, distances }
    }
}

type UniformCost<M, T> = BestFirst<
    <M as Successors>::State,
    <M as Successors>::Action,
    <M as StepCost>::Cost,
    T,
    Cheapest<PathCost>,
>;

impl<M: StepCost, T: Store<M>> Explores<M> for UniformCost<M, T> {}

impl<M: StepCost, T: Store<M>> Exploration<M> for UniformCost<M, T> {
    fn exploration_checks(model: &M) -> Audit<'_, M> {
        Audit::without_termination(model).costs().store_without_dominance::<T>()
    }

    fn begin_exploring(
        &mut self,
        model: &M,
        starts: &[M::State],
        symmetry: Symmetry,
    ) -> Result<(), Error> {
        self.reset(model, starts, symmetry)
    }

    #[inline(always)]
    fn explore(
        &mut self,
        model: &M,
        beside: &dyn Fn(usize) -> usize,
        control: &mut Control<'_, M::Cost, impl ObserverOf<Self>>,
    ) -> Result<Option<(M::State, M::Cost)>, Error> {
        let Some(entry) = self.select(model, control)? else {
            control.ledger.check_cutoff()?;
            return Ok(None);
        };
        let tree = &self.frontier.tree;
        let (state, g) = (tree[entry.node].state.clone(), tree[entry.node].data.g);
        let bytes = |more| self.bytes(more, entry.node) + beside(tree.len() + more);
        match control.successors(model, &state, g, &bytes) {
            Ok(moves) => self.expand(model, entry, moves, control)?,
            Err(reason) => {
                // A query ends at its first stop, and this node's distance is certain already.
                self.frontier.close(entry.node);
                return Err(reason.into());
            }
        }
        Ok(Some((state, g)))
    }

    fn take_nodes(&mut self) -> Measured<M::State, M::Action, M::Cost> {
        let nodes = self.frontier.tree.take_nodes();
        let distances =
            nodes.iter().map(|node| node.data.is_closed().then_some(node.data.g)).collect();
        Measured { nodes: nodes.into_iter().map(|node| node.with_data(())).collect(), distances }
    }
}

impl<M: Termination, T: Store<M>> Enumerates<M> for BreadthFirst<M::State, M::Action, T> {}

impl<M: Termination, T: Store<M>> Enumeration<M> for BreadthFirst<M::State, M::Action, T> {
    type Evaluator = Depth;
}

impl<M: Termination, C: Cost, T: Store<M>, G: Evaluator<M, Cost = C>> Enumerates<M>
    for BestFirst<M::State, M::Action, C, T, Cheapest<G>>
{
}

impl<M: Termination, C: Cost, T: Store<M>, G: Evaluator<M, Cost = C>> Enumeration<M>
    for BestFirst<M::State, M::Action, C, T, Cheapest<G>>
{
    type Evaluator = G;
}
