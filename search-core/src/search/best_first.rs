//! Best-first search: the one loop behind Dijkstra, A*, weighted A* and greedy search.
//!
//! A cheaper way to a queued state updates its node and queues it again; the outdated entry is
//! skipped when its turn comes. A cheaper way to an expanded state makes a new node, so that the
//! path to every node always adds up to that node's cost.

use super::algorithm::{End, Measured, ObserverOf, PathOf, Sealed};
use super::control::Control;
use super::guide::{Costs, Guide};
use super::order::{Cheapest, Order};
use super::{Algorithm, Enumerates, Explores, Path, Reached, Solves};
use crate::model::Needs;
use crate::store::{Frontier, Index, Node, NodeId, Store, Tree, lineage};
use crate::{Cost, Error, State, StepCost, Successors, Termination};

#[derive(Clone, Debug)]
pub struct BestFirst<S, A, C: Cost, T, O: Order<C>> {
    pub(super) order: O,
    pub(super) tree: Tree<S, A, Label<C>, T>,
    frontier: Frontier<O::Rank>,
    /// Taken from the frontier, but not yet expanded.
    held: Option<NodeId>,
    /// The goal, or the most promising node.
    best: NodeId,
    best_estimate: C,
    bound: Option<C>,
}

#[derive(Clone, Copy, Debug)]
pub struct Label<C> {
    pub cost: C,
    depth: u32,
    /// Whether the node has left the frontier.
    pub settled: bool,
}

impl<S: State, A: Clone, C: Cost, T: Index, O: Order<C>> BestFirst<S, A, C, T, O> {
    pub(super) fn plant<M>(&mut self, model: &M, starts: &[S]) -> Result<(), Error>
    where
        M: Successors<State = S, Action = A>,
        T: Store<M>,
        O::Guide: Guide<M, Cost = C>,
    {
        self.tree.reset(model)?;
        self.frontier.clear();
        (self.held, self.best, self.bound) = (None, NodeId::NONE, None);
        for start in starts {
            let label = Label { cost: C::ZERO, depth: 0, settled: false };
            if let Some(id) = self.tree.plant(model, start.clone(), label)? {
                let estimate = O::Guide::checked_estimate(model, start)?;
                self.frontier.push(self.order.rank(C::ZERO, estimate)?, id);
                if self.best == NodeId::NONE || estimate < self.best_estimate {
                    (self.best, self.best_estimate) = (id, estimate);
                }
            }
        }
        Ok(())
    }

    /// Settles the most urgent node that is within the limits, unless its bound is over `ceiling`.
    #[inline]
    pub(super) fn settle(
        &mut self,
        ceiling: Option<C>,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<Option<NodeId>, Error> {
        if self.held.is_some() {
            return Ok(self.held.take());
        }
        while let Some(entry) = self.frontier.pop() {
            let label = &mut self.tree[entry.node].data;
            if label.settled {
                continue;
            }
            if let Some(bound) = O::bound(entry.rank)
                && self.bound.is_none_or(|proved| proved < bound)
            {
                // A path that was left out may cost less than any from here on.
                control.uncut()?;
                if ceiling.is_some_and(|ceiling| ceiling.is_clearly_below(bound)) {
                    break;
                }
                self.bound = Some(bound);
                control.observer.on_bound(bound);
            }
            if control.allows(label.depth as usize, self.bound.unwrap_or(label.cost)) {
                label.settled = true;
                return Ok(Some(entry.node));
            }
        }
        control.uncut()?;
        Ok(None)
    }

    /// Expands a settled node, and tells whether it had any moves.
    #[inline]
    pub(super) fn expand<M>(
        &mut self,
        model: &M,
        parent: NodeId,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<bool, Error>
    where
        M: Successors<State = S, Action = A>,
        T: Store<M>,
        O::Guide: Guide<M, Cost = C>,
    {
        if !O::Guide::INFORMED {
            self.best = parent;
        }
        if let Err(reason) = control.admit(|| self.tree.bytes() + self.frontier.bytes()) {
            self.held = Some(parent);
            return Err(reason.into());
        }
        let (from, above) = (self.tree[parent].state.clone(), self.tree[parent].data);
        let generated = control.stats.generated;
        control.expand(&from, above.cost);

        for (action, state) in model.successors(&from) {
            control.generate(&from, &action, &state);
            let cost = O::Guide::extend(model, above.cost, &from, &action, &state)?;
            let slot = self.tree.slot(model, &state)?;
            let mut queued = None;
            if let Some(known) = slot.node {
                let known_label = self.tree[known].data;
                let is_better = cost < known_label.cost
                    && (!known_label.settled
                        || O::REOPENS && cost.is_clearly_below(known_label.cost));
                if !is_better {
                    control.duplicate(&from, &action, &state);
                    continue;
                }
                if known == self.best && control.breach(above.depth as usize + 1, cost).is_some() {
                    // The most promising node keeps its path, which is within the limits.
                    self.tree[known].data.settled = true;
                } else if !known_label.settled {
                    queued = Some(known);
                }
            }

            let estimate = O::Guide::checked_estimate(model, &state)?;
            let label = Label { cost, depth: above.depth + 1, settled: false };
            let node = Node::child(parent, action, state, label);
            let id = match queued {
                Some(id) => {
                    self.tree[id] = node;
                    id
                }
                None => self.tree.insert(slot, node)?,
            };
            self.frontier.push(self.order.rank(cost, estimate)?, id);
            if O::Guide::INFORMED && estimate <= self.best_estimate {
                self.consider(id, estimate, control);
            }
        }
        Ok(control.stats.generated > generated)
    }

    /// Makes `id`, whose estimate is no worse, the most promising node if it is better.
    fn consider<W>(&mut self, id: NodeId, estimate: C, control: &Control<'_, C, W>) {
        let Label { cost, depth, .. } = self.tree[id].data;
        let is_better = estimate < self.best_estimate || cost < self.tree[self.best].data.cost;
        if is_better && control.breach(depth as usize, cost).is_none() {
            (self.best, self.best_estimate) = (id, estimate);
        }
    }
}

impl<S, A, C: Cost, T, O: Order<C>> Sealed for BestFirst<S, A, C, T, O> {}

impl<S: State, A: Clone, C: Cost, T: Index, O: Order<C>> Algorithm for BestFirst<S, A, C, T, O> {
    type State = S;
    type Action = A;
    type Cost = C;
    type Store = T;

    fn idle() -> Self {
        Self {
            order: O::default(),
            tree: Tree::default(),
            frontier: Frontier::default(),
            held: None,
            best: NodeId::NONE,
            best_estimate: C::ZERO,
            bound: None,
        }
    }

    fn path(&self) -> Option<PathOf<Self>> {
        let Label { cost, depth, .. } = self.tree.nodes().get(self.best.index())?.data;
        Some(Path::traced(lineage(self.tree.nodes(), self.best), depth as usize, cost))
    }

    fn lower_bound(&self) -> Option<C> {
        self.bound
    }
}

impl<M, C, T, O> Solves<M> for BestFirst<M::State, M::Action, C, T, O>
where
    M: Termination,
    C: Cost,
    T: Store<M>,
    O: Order<C, Guide: Guide<M, Cost = C>>,
{
    fn declare(needs: &mut impl Needs<M>) {
        needs.termination();
        O::Guide::declare(needs, O::TRUST);
        T::declare(needs);
    }

    fn begin(
        &mut self,
        model: &M,
        starts: &[M::State],
        _: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<(), Error> {
        self.plant(model, starts)
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        while let Some(id) = self.settle(None, control)? {
            if model.is_terminal(&self.tree[id].state)
                || !self.expand(model, id, control)? && model.dead_ends_are_terminal()
            {
                self.best = id;
                return Ok(End::Found);
            }
        }
        Ok(End::Exhausted)
    }
}

impl<M: StepCost, T: Store<M>> Explores<M>
    for BestFirst<M::State, M::Action, M::Cost, T, Cheapest<Costs>>
{
    fn set_out(
        &mut self,
        model: &M,
        starts: &[M::State],
        _: &mut Control<'_, M::Cost, impl ObserverOf<Self>>,
    ) -> Result<(), Error> {
        self.plant(model, starts)
    }

    #[inline]
    fn visit(
        &mut self,
        model: &M,
        control: &mut Control<'_, M::Cost, impl ObserverOf<Self>>,
    ) -> Result<Option<Reached<&M::State, M::Cost>>, Error> {
        let Some(id) = self.settle(None, control)? else { return Ok(None) };
        self.expand(model, id, control)?;
        Ok(Some(Reached { state: &self.tree[id].state, distance: self.tree[id].data.cost }))
    }

    fn take_nodes(&mut self) -> Vec<Measured<M::State, M::Action, M::Cost>> {
        let measure = |Node { state, action, parent, data }: Node<_, _, Label<_>>| Node {
            state,
            action,
            parent,
            data: data.settled.then_some(data.cost),
        };
        self.tree.take_nodes().into_iter().map(measure).collect()
    }
}

impl<M, C, T, G> Enumerates<M> for BestFirst<M::State, M::Action, C, T, Cheapest<G>>
where
    M: Termination,
    C: Cost,
    T: Store<M>,
    G: Guide<M, Cost = C>,
{
    type Guide = G;
}
