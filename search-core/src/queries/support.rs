//! Which algorithms can answer which queries.
//!
//! The public traits are only names for use in bounds. They have supertraits that other crates cannot
//! name, which seals them.

use std::mem::take;

use crate::algorithms::best_first::{BestFirst, Cheapest};
use crate::algorithms::breadth_first::{BfsLabel, BreadthFirst, Sweep};
use crate::audit::Audit;
use crate::engine::{
    Algorithm, Control, Depth, Evaluator, Observer, ObserverOf, PathCost, Solves, Visit,
};
use crate::model::{Cost, Direction, Error, StepCost, Successors, Termination};
use crate::store::{Exact, Reach, Store, Table};

/// An algorithm that can visit the states of `M` nearest first, with no goal:
/// [`Bfs`](crate::Bfs) or [`Dijkstra`](crate::Dijkstra). Sealed.
#[diagnostic::on_unimplemented(
    message = "this query needs `Bfs`, or `Dijkstra` and a model with costs",
    note = "make the searcher with `new()` or `dense()`: no query drops dominated states"
)]
pub trait Explores<M: Successors>: Reaches<M, Store: Store<M>> {
    /// Explores from `starts` to the end, or to the error. The table is filled in either case.
    #[doc(hidden)]
    fn measure(
        &mut self,
        model: &M,
        starts: &[M::State],
        table: &mut Measured<Self>,
        control: &mut Control<'_, Self::Cost, impl ObserverOf<Self>>,
    ) -> Result<(), Error>;
}

/// An optimal algorithm that can list several paths of `M`: [`Bfs`](crate::Bfs),
/// [`Dijkstra`](crate::Dijkstra) or [`AStar`](crate::AStar). Sealed.
#[diagnostic::on_unimplemented(
    message = "this query needs `Bfs`, `Dijkstra` or `AStar`, and a model that they can search",
    note = "make the searcher with `new()` or `dense()`: no query drops dominated states"
)]
pub trait Enumerates<M: Successors>: Solves<M> + Measures<M, Store: Store<M>> {}

/// An optimal algorithm that drops no state. A query takes its costs from it.
pub trait Measures<M: Successors>: Algorithm<State = M::State, Action = M::Action> {
    type Evaluator: Evaluator<M, Cost = Self::Cost>;

    /// The checks of the costs and of the store.
    fn measure_checks(audit: Audit<'_, M>) -> Audit<'_, M>;
}

/// The states that a search has met. The closed ones have their exact distances.
pub type Measured<E> =
    Table<<E as Algorithm>::State, Reach<<E as Algorithm>::Cost>, <E as Algorithm>::Store>;

/// An algorithm that can list the states nearest first, even if it keeps no table of them.
#[diagnostic::on_unimplemented(
    message = "this query needs `Bfs`, or `Dijkstra` and a model with costs",
    note = "make the searcher with `new()`, `dense()` or `compact()`: no query drops dominated states"
)]
pub trait Reaches<M: Successors>: Measures<M> {
    fn begin_exploring(
        &mut self,
        model: &M,
        roots: impl Iterator<Item = M::State>,
    ) -> Result<(), Error>;

    /// Expands the nearest state that is left, and returns it with its distance.
    fn explore(
        &mut self,
        model: &M,
        control: &mut Control<'_, Self::Cost, impl ObserverOf<Self>>,
    ) -> Result<Option<(M::State, Self::Cost)>, Error>;
}

/// Expands a whole layer of a breadth-first search that has no goal. Tells whether another layer follows.
pub fn sweep_layer<M: Successors>(
    sweep: &mut Sweep<M::State, M::Action, impl BfsLabel, impl Store<M>>,
    model: &M,
    control: &mut Control<'_, u32, impl Observer<M::State, M::Action>>,
) -> Result<bool, Error> {
    while let Some((id, state)) = sweep.queue.front(model) {
        let state = state.clone();
        let moves = control.successors(model, Visit::at_depth(&state, sweep.depth), &*sweep)?;
        sweep.expand(model, id, moves, |_| false, (), control)?;
    }
    Ok(sweep.next_layer(model, control)? || control.ledger.check_cutoff().map(|()| false)?)
}

impl<M: Successors, T: Store<M> + Exact> Measures<M> for BreadthFirst<M::State, M::Action, T> {
    type Evaluator = Depth;

    fn measure_checks(audit: Audit<'_, M>) -> Audit<'_, M> {
        audit.store_without_dominance::<T>()
    }
}

impl<M: Termination, T: Store<M> + Exact> Enumerates<M> for BreadthFirst<M::State, M::Action, T> {}

impl<M: Successors, T: Store<M> + Exact> Reaches<M> for BreadthFirst<M::State, M::Action, T> {
    fn begin_exploring(
        &mut self,
        model: &M,
        roots: impl Iterator<Item = M::State>,
    ) -> Result<(), Error> {
        self.sweep.reset(model, roots, Direction::Forward)
    }

    #[inline(always)]
    fn explore(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<Option<(M::State, u32)>, Error> {
        let sweep = &mut self.sweep;
        if sweep.queue.is_layer_done() {
            sweep.next_layer(model, control)?;
        }
        let Some((id, state)) = sweep.queue.front(model) else {
            return Ok(control.ledger.check_cutoff().map(|()| None)?);
        };
        let state = state.clone();
        let moves = control.successors(model, Visit::at_depth(&state, sweep.depth), &*sweep)?;
        sweep.expand(model, id, moves, |_| false, (), control)?;
        Ok(Some((state, sweep.depth)))
    }
}

impl<M: Successors, T: Store<M> + Exact> Explores<M> for BreadthFirst<M::State, M::Action, T> {
    fn measure(
        &mut self,
        model: &M,
        starts: &[M::State],
        table: &mut Measured<Self>,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<(), Error> {
        let mut sweep = Sweep::default();
        sweep.reset(model, starts.iter().cloned(), Direction::Forward)?;
        let result = until_done(|| sweep_layer(&mut sweep, model, control));
        sweep.flush(model, control)?;
        *table = sweep.queue.table;
        result
    }
}

impl<M: Successors, C: Cost, T: Store<M> + Exact, G: Evaluator<M, Cost = C>> Measures<M>
    for BestFirst<M::State, M::Action, C, T, Cheapest<G>>
{
    type Evaluator = G;

    fn measure_checks(audit: Audit<'_, M>) -> Audit<'_, M> {
        G::checks(audit).store_without_dominance::<T>()
    }
}

impl<M: Termination, C: Cost, T: Store<M> + Exact, G: Evaluator<M, Cost = C>> Enumerates<M>
    for BestFirst<M::State, M::Action, C, T, Cheapest<G>>
{
}

type UniformCost<M, T> = BestFirst<
    <M as Successors>::State,
    <M as Successors>::Action,
    <M as StepCost>::Cost,
    T,
    Cheapest<PathCost>,
>;

impl<M: StepCost, T: Store<M> + Exact> Reaches<M> for UniformCost<M, T> {
    fn begin_exploring(
        &mut self,
        model: &M,
        roots: impl Iterator<Item = M::State>,
    ) -> Result<(), Error> {
        self.reset(model, roots)
    }

    #[inline(always)]
    fn explore(
        &mut self,
        model: &M,
        control: &mut Control<'_, M::Cost, impl ObserverOf<Self>>,
    ) -> Result<Option<(M::State, M::Cost)>, Error> {
        let Some(node) = self.select(model, control)? else {
            return Ok(control.ledger.check_cutoff().map(|()| None)?);
        };
        let moves = control.successors(model, node.visit(), &*self)?;
        self.expand(model, &node, moves, control)?;
        Ok(Some((node.state, node.g.value())))
    }
}

impl<M: StepCost, T: Store<M> + Exact> Explores<M> for UniformCost<M, T> {
    fn measure(
        &mut self,
        model: &M,
        starts: &[M::State],
        table: &mut Measured<Self>,
        control: &mut Control<'_, M::Cost, impl ObserverOf<Self>>,
    ) -> Result<(), Error> {
        self.reset(model, starts.iter().cloned())?;
        let result = until_done(|| Ok(self.explore(model, control)?.is_some()));
        *table = take(&mut self.frontier.table);
        result
    }
}

#[inline(always)]
fn until_done(mut step: impl FnMut() -> Result<bool, Error>) -> Result<(), Error> {
    while step()? {}
    Ok(())
}
