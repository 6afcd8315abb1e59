//! Which algorithms can answer which queries.

use crate::algorithms::best_first::{BestFirst, Cheapest, Label};
use crate::algorithms::breadth_first::BreadthFirst;
use crate::audit::Audit;
use crate::engine::{Algorithm, Control, Depth, Evaluator, ObserverOf, PathCost, Solves};
use crate::model::{Cost, Error, StepCost, Successors, Termination};
use crate::store::{Node, Store};

pub trait Sealed {}

impl<S, A, T> Sealed for BreadthFirst<S, A, T> {}
impl<S, A, C: Cost, T, G: Clone> Sealed for BestFirst<S, A, C, T, Cheapest<G>> {}

/// A node with its distance, if that is certain.
pub type Measured<S, A, C> = Node<S, A, Option<C>>;

/// An algorithm that can visit the states of `M` nearest first, with no goal:
/// [`Bfs`](crate::Bfs) or [`Dijkstra`](crate::Dijkstra). Sealed.
pub trait Explores<M: Successors>:
    Algorithm<State = M::State, Action = M::Action> + Sealed
{
    #[doc(hidden)]
    fn exploration_checks(model: &M) -> Audit<'_, M>;

    #[doc(hidden)]
    fn begin_exploring(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error>;

    /// Expands the nearest state that is left, and returns it with its distance.
    #[doc(hidden)]
    fn visit(
        &mut self,
        model: &M,
        control: &mut Control<'_, Self::Cost, impl ObserverOf<Self>>,
    ) -> Result<Option<(&M::State, Self::Cost)>, Error>;

    /// Gives up the nodes, in the order in which their states were first met.
    #[doc(hidden)]
    fn take_nodes(&mut self) -> Vec<Measured<M::State, M::Action, Self::Cost>>;
}

/// An optimal algorithm that can list several paths of `M`: [`Bfs`](crate::Bfs),
/// [`Dijkstra`](crate::Dijkstra) or [`AStar`](crate::AStar). Sealed.
pub trait Enumerates<M: Successors>: Solves<M> + Algorithm<Store: Store<M>> + Sealed {
    #[doc(hidden)]
    type Evaluator: Evaluator<M, Cost = Self::Cost>;
}

impl<M: Successors, T: Store<M>> Explores<M> for BreadthFirst<M::State, M::Action, T> {
    fn exploration_checks(model: &M) -> Audit<'_, M> {
        Audit::without_termination(model).store_without_dominance::<T>()
    }

    #[inline]
    fn begin_exploring(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        self.reset(model, starts)
    }

    #[inline]
    fn visit(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<Option<(&M::State, u32)>, Error> {
        let Some(id) = self.select(control) else {
            control.check_cutoff()?;
            return Ok(None);
        };
        self.expand(model, |_| false, control)?;
        Ok(Some((&self.queue.tree[id].state, self.queue.depth)))
    }

    fn take_nodes(&mut self) -> Vec<Measured<M::State, M::Action, u32>> {
        let nodes = self.queue.tree.take_nodes();
        let mut measured = Vec::<Measured<_, _, _>>::with_capacity(nodes.len());
        for Node { state, action, parent, .. } in nodes {
            let above = measured.get(parent.index()).and_then(|parent| parent.data);
            let data = Some(above.map_or(0, |depth| depth + 1));
            measured.push(Node { state, action, parent, data });
        }
        measured
    }
}

impl<M: StepCost, T: Store<M>> Explores<M>
    for BestFirst<M::State, M::Action, M::Cost, T, Cheapest<PathCost>>
{
    fn exploration_checks(model: &M) -> Audit<'_, M> {
        Audit::without_termination(model).costs().store_without_dominance::<T>()
    }

    fn begin_exploring(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        self.reset(model, starts)
    }

    #[inline]
    fn visit(
        &mut self,
        model: &M,
        control: &mut Control<'_, M::Cost, impl ObserverOf<Self>>,
    ) -> Result<Option<(&M::State, M::Cost)>, Error> {
        let Some(id) = self.select(model, None, control)? else { return Ok(None) };
        self.expand(model, id, control)?;
        Ok(Some((&self.tree[id].state, self.tree[id].data.g)))
    }

    fn take_nodes(&mut self) -> Vec<Measured<M::State, M::Action, M::Cost>> {
        let measure = |Node { state, action, parent, data }: Node<_, _, Label<_>>| Node {
            state,
            action,
            parent,
            data: data.is_closed().then_some(data.g),
        };
        self.tree.take_nodes().into_iter().map(measure).collect()
    }
}

impl<M: Termination, T: Store<M>> Enumerates<M> for BreadthFirst<M::State, M::Action, T> {
    type Evaluator = Depth;
}

impl<M, C, T, G> Enumerates<M> for BestFirst<M::State, M::Action, C, T, Cheapest<G>>
where
    M: Termination,
    C: Cost,
    T: Store<M>,
    G: Evaluator<M, Cost = C>,
{
    type Evaluator = G;
}
