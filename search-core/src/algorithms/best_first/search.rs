//! Best-first search: the one loop behind Dijkstra, A*, weighted A* and greedy search. A
//! [`Priority`] says what f is: for A* it is g + h, where g is the cost so far and h is the model's
//! estimate, both of which come from its `Evaluator`. The public names are in `variants.rs`.
//! The [`Frontier`] holds the table and the open list.
//!
//! Each turn of the loop in `advance` *selects* the open state with the lowest f, and *closes* it. If
//! that state is a goal, the search ends. Otherwise the search *relaxes* each of its moves: it opens
//! the move's state, unless it already knows a path to that state that is at least as cheap.
//!
//! # Deferred children
//!
//! In a large search, each look-up in the hash table is a cache miss. So Dijkstra and A* collect
//! children in a [`Batch`] and relax them together later, which lets the misses overlap.
//!
//! A deferred child is missing from the open list. That is safe while the open list has a state
//! whose f is at most `deferred_f`, because no deferred child can lead to a path that costs less than
//! `deferred_f`. When there is no such state, the search relaxes the batch before it selects again. So
//! deferring can change only the order among states with the same f.

use super::frontier::{Child, Closed, Frontier};
use super::priority::Priority;
use crate::audit::Audit;
use crate::engine::{
    Algorithm, Control, End, Evaluator, Moves, ObserverOf, PathOf, Replay, Reserves, Solves,
};
use crate::model::{Cost, Direction, Error, State, Successors, Sum, Termination};
use crate::store::{Batch, Footprint, Index, Store};

/// `S`, `A` and `C` are the state, the action and the cost, and `T` is the store.
#[derive(Clone, Debug)]
pub struct BestFirst<S, A, C: Cost, T, P: Priority<C>> {
    pub(crate) frontier: Frontier<S, C, T, P>,
    /// The state whose expansion a limit has interrupted.
    unfinished: Option<Closed<S, C>>,
    /// Children that have been generated but not relaxed yet.
    deferred: Batch<Child<S, A, C>>,
    /// No path through a deferred child costs less than this. `None` if there are none.
    deferred_f: Option<Sum<P::F>>,
}

impl<M, C, T, P> Solves<M> for BestFirst<M::State, M::Action, C, T, P>
where
    M: Termination,
    C: Cost,
    T: Store<M>,
    P: Priority<C, Evaluator: Evaluator<M, Cost = C>>,
{
    fn checks(model: &M) -> Audit<'_, M> {
        P::checks(Audit::new(model).store::<T>())
    }

    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        self.reset(model, starts.iter().cloned())
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        while let Some(node) = self.select(model, control)? {
            // With no heuristic to compare states by, a stopped search shows its latest state.
            if !P::Evaluator::INFORMED {
                self.frontier.path_end = node.id;
            }
            // `select` has checked depth and cost. `visit` tests for a goal, checks the limits on states, time
            // and memory, and then gives the moves. Its last argument is only for measuring memory.
            let expanded = match control.visit(model, node.visit(), &*self) {
                Ok(Some(moves)) => self.expand(model, &node, moves, control),
                // The state is a goal.
                Ok(None) => {
                    self.frontier.path_end = node.id;
                    return Ok(End::Found);
                }
                Err(limit) => Err(limit.into()),
            };
            if let Err(error) = expanded {
                self.unfinished = Some(node);
                return Err(error);
            }
        }
        Ok(End::Exhausted)
    }

    fn path(&self, replay: &mut Replay<'_, M, C>) -> Result<Option<PathOf<Self>>, Error> {
        // The table stores no actions. So this follows the parents, and asks the model for the moves again.
        replay.path_to::<P::Evaluator>(&self.frontier.table, self.frontier.path_end)
    }
}

impl<S: State, A: Clone, C: Cost, T: Index, P: Priority<C>> BestFirst<S, A, C, T, P> {
    #[inline]
    pub(crate) fn reset<M>(
        &mut self,
        model: &M,
        roots: impl Iterator<Item = S>,
    ) -> Result<(), Error>
    where
        M: Successors<State = S>,
        T: Store<M>,
        P::Evaluator: Evaluator<M, Cost = C>,
    {
        self.deferred.clear();
        (self.unfinished, self.deferred_f) = (None, None);
        self.frontier.reset::<M, P::Evaluator>(model, roots, Direction::Forward)
    }

    /// Closes the open state with the lowest f, among those within the limits on depth and cost.
    #[inline(always)]
    pub(crate) fn select<M: Successors<State = S, Action = A>>(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<Option<Closed<S, C>>, Error>
    where
        T: Store<M>,
        P::Evaluator: Evaluator<M, Cost = C>,
    {
        if self.unfinished.is_some() {
            return Ok(self.unfinished.take());
        }
        loop {
            // Only a hash table defers children, so for other stores this test is compiled away.
            if T::IS_HASHED && self.deferred_f.is_some_and(|f| !self.frontier.has_within(f)) {
                self.relax_deferred(model, control)?;
            }
            let frontier = &mut self.frontier;
            let Some(entry) = frontier.peek() else { return Ok(None) };
            frontier.prefetch_upcoming(model);
            if frontier.check_entry(entry, control)? {
                let node = frontier.close(entry);
                // Only a searcher made by `with_dominance` ever drops a state here.
                if !frontier.table.is_dominated(model, &node.state, |rival| rival.g <= node.g) {
                    frontier.table.add_rival(model, node.id, |rival| node.g <= rival.g)?;
                    return Ok(Some(node));
                }
            } else {
                frontier.discard(entry);
            }
            control.poll()?;
        }
    }

    /// Relaxes or defers each of the `moves` of the selected state.
    #[inline(always)]
    pub(crate) fn expand<M: Successors<State = S, Action = A>>(
        &mut self,
        model: &M,
        node: &Closed<S, C>,
        moves: Moves<'_, M, impl Iterator<Item = (A, S)>>,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<(), Error>
    where
        T: Store<M>,
        P::Evaluator: Evaluator<M, Cost = C>,
    {
        let f = self.frontier.f;
        // Deferring relies on f being a lower bound, which it is not in weighted or greedy search.
        let may_defer = P::lower_bound(f.value()).is_some();
        // This also checks the limits every few moves.
        moves.for_each(
            control,
            self,
            #[inline(always)]
            |search, control, step| {
                let cost =
                    P::Evaluator::step_cost(model, &node.state, &step.action, step.real_state());
                let child = node.child(step.action, step.state, node.g.plus_cost(cost)?);
                let (key, frontier) =
                    (search.frontier.table.key(model, &child.state)?, &mut search.frontier);
                // In a small table, the child is relaxed at once.
                if !(may_defer && frontier.table.misses_cache()) {
                    return frontier
                        .relax::<M, P::Evaluator>(model, Some(&node.state), (key, child), control)
                        .map(drop);
                }
                // `relax` calls the heuristic only for a child that it keeps. Until then, the lower bound
                // on paths through the child is the parent's f in A*, and the child's g in Dijkstra.
                let f = if P::Evaluator::INFORMED {
                    f
                } else {
                    frontier.priority.f(child.g, C::ZERO)?
                };
                search.deferred_f = search.deferred_f.filter(|&lowest| lowest < f).or(Some(f));
                search.deferred.push(&frontier.table, key, child);
                if search.deferred.is_full() {
                    search.relax_deferred(model, control)
                } else {
                    Ok(())
                }
            },
        )
    }

    #[inline(never)]
    fn relax_deferred<M: Successors<State = S, Action = A>>(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<(), Error>
    where
        P::Evaluator: Evaluator<M, Cost = C>,
    {
        self.deferred_f = None;
        for child in self.deferred.drain(&self.frontier.table) {
            self.frontier.relax::<M, P::Evaluator>(model, None, child, control)?;
        }
        Ok(())
    }
}

impl<S: State, A, C: Cost, T: Index, P: Priority<C>> Footprint for BestFirst<S, A, C, T, P> {
    fn bytes(&self) -> usize {
        (&self.frontier, &self.deferred).bytes()
    }
}

impl<S, A, C: Cost, T: Default, P: Priority<C>> Default for BestFirst<S, A, C, T, P> {
    #[inline]
    fn default() -> Self {
        let (frontier, deferred) = Default::default();
        Self { frontier, unfinished: None, deferred, deferred_f: None }
    }
}

impl<S: State, A: Clone, C: Cost, T: Index, P: Priority<C>> Algorithm for BestFirst<S, A, C, T, P> {
    type State = S;
    type Action = A;
    type Cost = C;
    type Store = T;

    const USES_FORMS: bool = true;
}

impl<S: State, A: Clone, C: Cost, T: Index, P: Priority<C>> Reserves for BestFirst<S, A, C, T, P> {
    fn reserve(&mut self, states: usize) -> Result<(), Error> {
        self.frontier.table.reserve(states)
    }
}
