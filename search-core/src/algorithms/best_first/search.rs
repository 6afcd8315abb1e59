//! Best-first search: the one loop behind Dijkstra, A*, weighted A* and greedy search.
//!
//! A cheaper way to an open state updates its node and pushes it again; the outdated entry is
//! skipped when its turn comes. A cheaper way to a closed state makes a new node, so that the path
//! to every node always adds up to that node's g.
//!
//! Once the hash table outgrows the cache, each look-up waits for memory. So Dijkstra and A* then
//! defer children for as long as they cannot come first, and `select` relaxes them together.

use super::label::Label;
use super::priority::Priority;
use crate::audit::Audit;
use crate::engine::{Algorithm, Control, End, Evaluator, ObserverOf, PathOf, Solves};
use crate::model::{Cost, Error, PREFETCHED_NODES, State, Successors, Termination};
use crate::store::{Index, Node, NodeId, OpenList, Store, Tree, ancestry, trace_path};

/// The most children that are deferred.
const BATCH: usize = 128;

#[derive(Clone, Debug)]
pub struct BestFirst<S, A, C: Cost, T, P: Priority<C>> {
    pub(crate) priority: P,
    pub(crate) tree: Tree<S, A, Label<C>, T>,
    open: OpenList<P::F>,
    deferred: Vec<Child<S, A, C>>,
    /// No deferred child needs its turn before the nodes with this f.
    deferred_f: Option<P::F>,
    /// How many of the next entries of the open list have been prefetched.
    prefetched: usize,
    /// The f of the node that was selected last.
    f: P::F,
    /// Selected, but not yet expanded.
    held: Option<NodeId>,
    /// The goal, or the most promising node.
    best: NodeId,
    best_h: C,
}

#[derive(Clone, Debug)]
struct Child<S, A, C> {
    parent: NodeId,
    action: A,
    state: S,
    label: Label<C>,
    /// The state's key in the tree's index.
    key: usize,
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
        self.reset(model, starts)
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        while let Some(id) = self.select(model, None, control)? {
            if !self.tree.add_if_undominated(model, id, |a, b| a.g <= b.g)? {
                control.drop_node(self.tree.nodes(), &self.tree[id]);
                control.meter.poll()?;
                continue;
            }
            let is_goal = model.is_terminal(&self.tree[id].state) || {
                let has_moves = self.expand(model, id, control)?;
                !has_moves && model.dead_ends_are_terminal()
            };
            if is_goal {
                self.best = id;
                return Ok(End::Found);
            }
        }
        Ok(End::Exhausted)
    }

    fn path(&self) -> Option<PathOf<Self>> {
        let label = self.tree.nodes().get(self.best.index())?.data;
        Some(trace_path(ancestry(self.tree.nodes(), self.best), label.depth(), label.g))
    }
}

impl<S: State, A: Clone, C: Cost, T: Index, P: Priority<C>> BestFirst<S, A, C, T, P> {
    pub(crate) fn reset<M>(&mut self, model: &M, starts: &[S]) -> Result<(), Error>
    where
        M: Successors<State = S, Action = A>,
        T: Store<M>,
        P::Evaluator: Evaluator<M, Cost = C>,
    {
        self.tree.reset(model)?;
        self.open.clear();
        self.deferred.clear();
        (self.held, self.best, self.deferred_f, self.prefetched) = (None, NodeId::NONE, None, 0);
        for start in starts {
            if let Some(id) =
                self.tree.insert_root(model, start.clone(), Label::open(C::ZERO, 0))?
            {
                let h = P::Evaluator::h(model, start)?;
                self.open.push(self.priority.f(C::ZERO, h)?, id);
                if self.best == NodeId::NONE || h < self.best_h {
                    (self.best, self.best_h) = (id, h);
                }
            }
        }
        Ok(())
    }

    /// Closes the open node with the lowest f that is within the limits, unless that proves every
    /// path dearer than `ceiling`.
    #[inline(always)]
    pub(crate) fn select<M>(
        &mut self,
        model: &M,
        ceiling: Option<C>,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<Option<NodeId>, Error>
    where
        M: Successors<State = S, Action = A>,
        T: Store<M>,
        P::Evaluator: Evaluator<M, Cost = C>,
    {
        if self.held.is_some() {
            return Ok(self.held.take());
        }
        loop {
            if T::SCATTERS
                && self
                    .deferred_f
                    .is_some_and(|f| self.deferred.len() >= BATCH || !self.open.has_within(f))
            {
                self.relax_deferred(model, control)?;
            }
            let Some(entry) = self.open.pop(|id| self.tree[id].data.g.bucket() as u32) else {
                break;
            };
            if self.tree.is_large() {
                match self.prefetched.checked_sub(1) {
                    Some(left) => self.prefetched = left,
                    None => self.prefetch(model, entry.node),
                }
            }
            let label = &mut self.tree[entry.node].data;
            if !label.is_closed() {
                if let Some(bound) = P::lower_bound(entry.f)
                    && control.lower_bound.is_none_or(|proved| proved < bound)
                {
                    if ceiling.is_some_and(|ceiling| ceiling.is_clearly_below(bound)) {
                        break;
                    }
                    control.raise_bound(bound)?;
                }
                if control.allows(label.depth(), control.lower_bound.unwrap_or(label.g)) {
                    label.close();
                    self.f = entry.f;
                    return Ok(Some(entry.node));
                }
            }
            control.meter.poll()?;
        }
        control.check_cutoff()?;
        Ok(None)
    }

    /// Expands the selected node if the budget allows, and tells whether it had any moves.
    #[inline(always)]
    pub(crate) fn expand<M>(
        &mut self,
        model: &M,
        parent: NodeId,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<bool, Error>
    where
        M: Successors<State = S, Action = A>,
        T: Store<M>,
        P::Evaluator: Evaluator<M, Cost = C>,
    {
        if !P::Evaluator::INFORMED {
            self.best = parent;
        }
        let (parent_g, depth) = (self.tree[parent].data.g, self.tree[parent].data.depth());
        if let Err(stop) = control.check_budget(|| self.tree.bytes(depth) + self.open.bytes()) {
            self.held = Some(parent);
            return Err(stop);
        }
        let (from, generated) = (self.tree[parent].state.clone(), control.stats.generated);
        let defers = self.tree.misses_cache() && P::lower_bound(self.f).is_some();
        control.expand(&from, parent_g);
        for (action, state) in model.successors(&from) {
            control.generate(&from, &action, &state);
            let g = P::Evaluator::g(model, parent_g, &from, &action, &state)?;
            let (label, key) = (Label::open(g, depth + 1), self.tree.key(model, &state)?);
            let child = Child { parent, action, state, label, key };
            if defers {
                self.defer(child, P::Evaluator::INFORMED)?;
            } else {
                self.relax(model, child, control)?;
            }
        }
        Ok(control.stats.generated > generated)
    }

    /// h is not computed until the child proves new. So with a heuristic it waits under its parent's
    /// f, which no path can beat, and without one under its own g.
    #[inline(always)]
    fn defer(&mut self, child: Child<S, A, C>, is_informed: bool) -> Result<(), Error> {
        let f = if is_informed { self.f } else { self.priority.f(child.label.g, C::ZERO)? };
        self.deferred_f =
            Some(self.deferred_f.map_or(f, |lowest| if f < lowest { f } else { lowest }));
        self.tree.prefetch_slot(child.key);
        self.deferred.push(child);
        Ok(())
    }

    /// Fetches the nodes that are expanded next, and then what the model has on them.
    #[inline(never)]
    fn prefetch(&mut self, model: &impl Successors<State = S>, first: NodeId) {
        let nodes = self.open.upcoming().take(PREFETCHED_NODES - 1);
        self.prefetched = nodes.len();
        let nodes = nodes.chain([first]);
        nodes.clone().for_each(|id| self.tree.prefetch_node(id));
        let open = nodes.map(|id| &self.tree[id]).filter(|node| !node.data.is_closed());
        model.prefetch_moves(open.map(|node| &node.state));
    }

    #[inline(never)]
    fn relax_deferred<M>(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<(), Error>
    where
        M: Successors<State = S, Action = A>,
        T: Store<M>,
        P::Evaluator: Evaluator<M, Cost = C>,
    {
        let mut deferred = std::mem::take(&mut self.deferred);
        deferred.iter().for_each(|child| self.tree.prefetch_match(child.key));
        for child in deferred.drain(..) {
            self.relax(model, child, control)?;
        }
        (self.deferred, self.deferred_f) = (deferred, None);
        Ok(())
    }

    /// Opens the child's state, unless a way to it is known that is as cheap.
    #[inline(always)]
    fn relax<M>(
        &mut self,
        model: &M,
        Child { parent, action, state, label, key }: Child<S, A, C>,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<(), Error>
    where
        M: Successors<State = S, Action = A>,
        T: Store<M>,
        P::Evaluator: Evaluator<M, Cost = C>,
    {
        let slot = self.tree.slot_by_key(key, &state);
        let is_within_limits = || control.exceeded_limit(label.depth(), label.g).is_none();
        let mut outdated = None;
        if let Some(id) = slot.node {
            let known = &mut self.tree[id].data;
            let is_cheaper = label.g < known.g
                && (!known.is_closed() || P::BOUNDS_COST && label.g.is_clearly_below(known.g));
            if !is_cheaper {
                control.duplicate(&self.tree[parent].state, &action, &state);
                return Ok(());
            }
            if id == self.best && !is_within_limits() {
                // The most promising node keeps its path, which is within the limits.
                known.close();
            }
            outdated = (!known.is_closed()).then_some(id);
        }

        let h = P::Evaluator::h(model, &state)?;
        let node = Node::child(parent, action, state, label);
        let id = match outdated {
            Some(id) => {
                self.tree[id] = node;
                id
            }
            None => self.tree.insert(model, slot, node)?,
        };
        self.open.push(self.priority.f(label.g, h)?, id);
        if P::Evaluator::INFORMED
            && h <= self.best_h
            && (h < self.best_h || label.g < self.tree[self.best].data.g)
            && is_within_limits()
        {
            (self.best, self.best_h) = (id, h);
        }
        Ok(())
    }
}

impl<S, A, C: Cost, T: Default, P: Priority<C>> Default for BestFirst<S, A, C, T, P> {
    fn default() -> Self {
        let (priority, tree, open, deferred, f, best_h) = Default::default();
        let (deferred_f, held, best) = (None, None, NodeId::NONE);
        Self { priority, tree, open, deferred, deferred_f, prefetched: 0, f, held, best, best_h }
    }
}

impl<S: State, A: Clone, C: Cost, T: Index, P: Priority<C>> Algorithm for BestFirst<S, A, C, T, P> {
    type State = S;
    type Action = A;
    type Cost = C;
    type Store = T;
}
