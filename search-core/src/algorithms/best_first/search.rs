//! Best-first search: the one loop behind Dijkstra, A*, weighted A* and greedy search.
//!
//! A cheaper way to a queued state updates its node and queues it again; the outdated entry is
//! skipped when its turn comes. A cheaper way to an expanded state makes a new node, so that the
//! path to every node always adds up to that node's cost.

use super::priority::Priority;
use crate::audit::Audit;
use crate::engine::{Algorithm, Control, End, Evaluator, ObserverOf, PathOf, Solves};
use crate::model::{Cost, Error, State, Successors, Termination};
use crate::store::{Index, Node, NodeId, OpenList, Store, Tree, ancestry, trace_path};

#[derive(Clone, Debug)]
pub struct BestFirst<S, A, C: Cost, T, O: Priority<C>> {
    pub(crate) priority: O,
    pub(crate) tree: Tree<S, A, Label<C>, T>,
    open: OpenList<O::F>,
    /// Taken from the open, but not yet expanded.
    held: Option<NodeId>,
    /// The goal, or the most promising node.
    best: NodeId,
    best_estimate: C,
    bound: Option<C>,
}

#[derive(Clone, Copy, Debug)]
pub struct Label<C> {
    pub g: C,
    depth: u32,
    /// Whether the node has left the open.
    pub is_closed: bool,
}

impl<S: State, A: Clone, C: Cost, T: Index, O: Priority<C>> BestFirst<S, A, C, T, O> {
    pub(crate) fn reset<M>(&mut self, model: &M, starts: &[S]) -> Result<(), Error>
    where
        M: Successors<State = S, Action = A>,
        T: Store<M>,
        O::Evaluator: Evaluator<M, Cost = C>,
    {
        self.tree.reset(model)?;
        self.open.clear();
        (self.held, self.best, self.bound) = (None, NodeId::NONE, None);
        for start in starts {
            let label = Label { g: C::ZERO, depth: 0, is_closed: false };
            if let Some(id) = self.tree.insert_root(model, start.clone(), label)? {
                let estimate = O::Evaluator::h(model, start)?;
                self.open.push(self.priority.f(C::ZERO, estimate)?, id);
                if self.best == NodeId::NONE || estimate < self.best_estimate {
                    (self.best, self.best_estimate) = (id, estimate);
                }
            }
        }
        Ok(())
    }

    /// Settles the most urgent node that is within the limits, unless its bound is over `ceiling`.
    #[inline]
    pub(crate) fn select(
        &mut self,
        ceiling: Option<C>,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<Option<NodeId>, Error> {
        if self.held.is_some() {
            return Ok(self.held.take());
        }
        while let Some(entry) = self.open.pop() {
            let label = &mut self.tree[entry.node].data;
            if label.is_closed {
                continue;
            }
            if let Some(bound) = O::lower_bound(entry.rank)
                && self.bound.is_none_or(|proved| proved < bound)
            {
                // A path that was left out may cost less than any from here on.
                control.check_cutoff()?;
                if ceiling.is_some_and(|ceiling| ceiling.is_clearly_below(bound)) {
                    break;
                }
                self.bound = Some(bound);
                control.raise_bound(bound)?;
            }
            if control.allows(label.depth as usize, self.bound.unwrap_or(label.g)) {
                label.is_closed = true;
                return Ok(Some(entry.node));
            }
        }
        control.check_cutoff()?;
        Ok(None)
    }

    /// Expands a settled node, and tells whether it had any moves.
    #[inline]
    pub(crate) fn expand<M>(
        &mut self,
        model: &M,
        parent: NodeId,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<bool, Error>
    where
        M: Successors<State = S, Action = A>,
        T: Store<M>,
        O::Evaluator: Evaluator<M, Cost = C>,
    {
        if !O::Evaluator::INFORMED {
            self.best = parent;
        }
        if let Err(reason) = control.check_budget(|| {
            self.tree.bytes(self.tree[parent].data.depth as usize) + self.open.bytes()
        }) {
            self.held = Some(parent);
            return Err(reason);
        }
        let (from, above) = (self.tree[parent].state.clone(), self.tree[parent].data);
        let generated = control.stats.generated;
        control.expand(&from, above.g);

        for (action, state) in model.successors(&from) {
            control.generate(&from, &action, &state);
            let cost = O::Evaluator::g(model, above.g, &from, &action, &state)?;
            let slot = self.tree.slot(model, &state)?;
            let mut queued = None;
            if let Some(known) = slot.node {
                let known_label = self.tree[known].data;
                let is_better = cost < known_label.g
                    && (!known_label.is_closed
                        || O::BOUNDS_COST && cost.is_clearly_below(known_label.g));
                if !is_better {
                    control.duplicate(&from, &action, &state);
                    continue;
                }
                if known == self.best
                    && control.exceeded_limit(above.depth as usize + 1, cost).is_some()
                {
                    // The most promising node keeps its path, which is within the limits.
                    self.tree[known].data.is_closed = true;
                } else if !known_label.is_closed {
                    queued = Some(known);
                }
            }

            let estimate = O::Evaluator::h(model, &state)?;
            let label = Label { g: cost, depth: above.depth + 1, is_closed: false };
            let node = Node::child(parent, action, state, label);
            let id = match queued {
                Some(id) => {
                    self.tree[id] = node;
                    id
                }
                None => self.tree.insert(model, slot, node)?,
            };
            self.open.push(self.priority.f(cost, estimate)?, id);
            if O::Evaluator::INFORMED && estimate <= self.best_estimate {
                self.consider(id, estimate, control);
            }
        }
        Ok(control.stats.generated > generated)
    }

    /// Makes `id`, whose estimate is no worse, the most promising node if it is better.
    fn consider<W>(&mut self, id: NodeId, estimate: C, control: &Control<'_, C, W>) {
        let Label { g: cost, depth, .. } = self.tree[id].data;
        let is_better = estimate < self.best_estimate || cost < self.tree[self.best].data.g;
        if is_better && control.exceeded_limit(depth as usize, cost).is_none() {
            (self.best, self.best_estimate) = (id, estimate);
        }
    }
}

impl<S: State, A: Clone, C: Cost, T: Index, O: Priority<C>> Default for BestFirst<S, A, C, T, O> {
    fn default() -> Self {
        Self {
            priority: O::default(),
            tree: Tree::default(),
            open: OpenList::default(),
            held: None,
            best: NodeId::NONE,
            best_estimate: C::ZERO,
            bound: None,
        }
    }
}

impl<S: State, A: Clone, C: Cost, T: Index, O: Priority<C>> Algorithm for BestFirst<S, A, C, T, O> {
    type State = S;
    type Action = A;
    type Cost = C;
    type Store = T;
}

impl<M, C, T, O> Solves<M> for BestFirst<M::State, M::Action, C, T, O>
where
    M: Termination,
    C: Cost,
    T: Store<M>,
    O: Priority<C, Evaluator: Evaluator<M, Cost = C>>,
{
    fn checks(model: &M) -> Audit<'_, M> {
        O::checks(Audit::new(model).store::<T>())
    }

    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        self.reset(model, starts)
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        while let Some(id) = self.select(None, control)? {
            if model.is_terminal(&self.tree[id].state)
                || !self.expand(model, id, control)? && model.dead_ends_are_terminal()
            {
                self.best = id;
                return Ok(End::Found);
            }
        }
        Ok(End::Exhausted)
    }

    fn path(&self) -> Option<PathOf<Self>> {
        let Label { g: cost, depth, .. } = self.tree.nodes().get(self.best.index())?.data;
        Some(trace_path(ancestry(self.tree.nodes(), self.best), depth as usize, cost))
    }
}
