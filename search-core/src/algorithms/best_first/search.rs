//! Best-first search: the one loop behind Dijkstra, A*, weighted A* and greedy search. A
//! [`Priority`] says what f is, and the [`Frontier`] holds the nodes and the open list.
//!
//! Each turn of the loop in `advance` *selects* the open node with the lowest f. If that node is a
//! goal, the search ends. Otherwise the search *closes* the node and *relaxes* each of its moves:
//! it opens the move's state, unless it already knows a path to that state that is at least as
//! cheap.
//!
//! If the model has a canonical form, the nodes hold forms, and `real_path` turns the path that the
//! search finds into a real one.
//!
//! # Deferred children
//!
//! In a large search, each look-up in the hash table is a cache miss. So Dijkstra and A* collect
//! children in a [`Batch`] and relax them together later, which lets the misses overlap.
//!
//! A deferred child is missing from the open list. That is safe while the open list has a node
//! whose f is at most `deferred_f`, because no deferred child can lead to a cheaper path than that.
//! When there is no such node, the search relaxes the batch before it selects again.

use super::frontier::{Frontier, Reach};
use super::priority::Priority;
use crate::audit::Audit;
use crate::engine::{
    Algorithm, Control, Direction, End, Evaluator, Moves, ObserverOf, PathOf, Solves, Symmetry,
    replay,
};
use crate::model::{Cost, Error, Sense, State, Successors, Termination};
use crate::store::{Batch, Entry, Index, Node, NodeId, Store};

/// `S`, `A` and `C` are the state, the action and the cost. `T` is the store that finds a state's
/// node.
#[derive(Clone, Debug)]
pub struct BestFirst<S, A, C: Cost, T, P: Priority<C>> {
    pub(crate) frontier: Frontier<S, A, C, T, P>,
    /// Children that have been generated but not relaxed yet.
    deferred: Batch<Node<S, A, Reach<C>>>,
    /// No path through a deferred child costs less than this. `None` if there are none.
    deferred_f: Option<P::F>,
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
        self.reset(model, starts, Symmetry::Used)
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        while let Some(entry) = self.select(model, control)? {
            let (tree, id) = (&mut self.frontier.tree, entry.node);
            // Only a searcher made by `with_dominance` ever drops a node here.
            if !tree.add_if_undominated(model, id, |a, b| a.g <= b.g)? {
                control.drop_node(tree.nodes(), &tree[id], Direction::Forward);
                self.frontier.close(id);
                control.poll()?;
                continue;
            }
            let (state, g) = (tree[id].state.clone(), tree[id].data.g);
            // With no heuristic to compare nodes by, a stopped search shows its latest node.
            if !P::Evaluator::INFORMED {
                self.frontier.closest = id;
            }
            // `visit` gives `None` at a goal. If the budget has run out it fails, and the node
            // stays open, so a resumed search selects the same node again. The closure gives the
            // memory that the search would need with `more` nodes.
            let Some(moves) = control.visit(model, &state, g, &|more| self.bytes(more, id))? else {
                self.frontier.closest = id;
                return Ok(End::Found);
            };
            self.expand(model, entry, moves, control)?;
        }
        Ok(End::Exhausted)
    }

    fn path(&self) -> Option<PathOf<Self>> {
        self.frontier.path_to(self.frontier.closest)
    }

    #[inline(always)]
    fn real_path(
        &self,
        model: &M,
        starts: &[M::State],
        path: PathOf<Self>,
    ) -> Result<PathOf<Self>, Error> {
        replay(model, starts, path, Sense::Minimize, P::Evaluator::step_cost)
    }
}

impl<S: State, A: Clone, C: Cost, T: Index, P: Priority<C>> BestFirst<S, A, C, T, P> {
    #[inline]
    pub(crate) fn reset<M>(
        &mut self,
        model: &M,
        starts: &[S],
        symmetry: Symmetry,
    ) -> Result<(), Error>
    where
        M: Successors<State = S>,
        T: Store<M>,
        P::Evaluator: Evaluator<M, Cost = C>,
    {
        self.deferred.clear();
        self.deferred_f = None;
        self.frontier.reset::<M, P::Evaluator>(
            model,
            starts.iter().cloned(),
            Direction::Forward,
            symmetry,
        )
    }

    /// The open node with the lowest f, among those within the limits on depth and cost. The node stays
    /// on the open list until `expand` closes it.
    #[inline(always)]
    pub(crate) fn select<M: Successors<State = S>>(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<Option<Entry<P::F>>, Error>
    where
        P::Evaluator: Evaluator<M, Cost = C>,
    {
        loop {
            // Only a hash table defers children, so for other stores this test is compiled away.
            if T::SCATTERS && self.deferred_f.is_some_and(|f| !self.frontier.has_within(f)) {
                self.relax_deferred(model, control)?;
            }
            let Some(entry) = self.frontier.peek() else { return Ok(None) };
            self.frontier.prefetch_upcoming(model);
            if self.frontier.admits(entry, control)? {
                return Ok(Some(entry));
            }
            self.frontier.discard();
            control.poll()?;
        }
    }

    /// Closes the selected node, and relaxes or defers each of its `moves`.
    #[inline(always)]
    pub(crate) fn expand<M: Successors<State = S, Action = A>>(
        &mut self,
        model: &M,
        Entry { f, node: parent }: Entry<P::F>,
        mut moves: Moves<'_, S, impl Iterator<Item = (A, S)>>,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<(), Error>
    where
        T: Store<M>,
        P::Evaluator: Evaluator<M, Cost = C>,
    {
        let reach = self.frontier.close(parent);
        // Deferring relies on f being a lower bound, which it is not in weighted or greedy search.
        let defers = self.frontier.tree.misses_cache() && P::lower_bound(f).is_some();
        while let Some((action, state, cost)) = moves.next_form_and_cost(
            model,
            self.frontier.symmetry,
            control,
            P::Evaluator::step_cost,
        ) {
            let g = reach.g.plus(cost.checked()?)?;
            let key = self.frontier.tree.key(model, &state)?;
            let child = reach.child(parent, action, state, g);
            if !defers {
                self.frontier.relax::<M, P::Evaluator>(model, key, child, control)?;
                continue;
            }
            // `relax` calls the heuristic only for a child that it keeps. Until then, the lower bound
            // on paths through the child is the parent's f in A*, and the child's g in Dijkstra.
            let f =
                if P::Evaluator::INFORMED { f } else { self.frontier.priority.f(g, C::ZERO)? };
            self.deferred_f = self.deferred_f.filter(|&lowest| lowest < f).or(Some(f));
            self.deferred.push(&self.frontier.tree, key, child);
            if self.deferred.is_full() {
                self.relax_deferred(model, control)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn relax_deferred<M: Successors<State = S>>(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<(), Error>
    where
        P::Evaluator: Evaluator<M, Cost = C>,
    {
        self.deferred_f = None;
        for (key, child) in self.deferred.drain(&self.frontier.tree) {
            self.frontier.relax::<M, P::Evaluator>(model, key, child, control)?;
        }
        Ok(())
    }

    /// See [`Frontier::bytes`]. Each deferred child counts as a node.
    pub(crate) fn bytes(&self, more: usize, end: NodeId) -> usize {
        self.frontier.bytes(more + self.deferred.len(), end)
    }
}

impl<S, A, C: Cost, T: Default, P: Priority<C>> Default for BestFirst<S, A, C, T, P> {
    fn default() -> Self {
        Self { frontier: Frontier::default(), deferred: Batch::default(), deferred_f: None }
    }
}

impl<S: State, A: Clone, C: Cost, T: Index, P: Priority<C>> Algorithm for BestFirst<S, A, C, T, P> {
    type State = S;
    type Action = A;
    type Cost = C;
    type Store = T;

    fn reserve_states(&mut self, states: usize) -> Result<(), Error> {
        self.frontier.tree.reserve(states)
    }
}
