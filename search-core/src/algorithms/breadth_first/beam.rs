//! Beam search: breadth-first search that keeps only the best few states of each layer.

use crate::audit::Audit;
use crate::engine::{
    Algorithm, Control, End, Evaluator, Informed, ObserverOf, PathOf, Searcher, Solves,
};
use crate::model::{Cost, Error, Heuristic, Reason, State, Termination};
use crate::store::{Hashed, Index, Node, NodeId, Store, Tree, ancestry, trace_path};

/// Beam search: at each depth, keeps the `width` states with the lowest cost plus
/// [estimate](Heuristic). Its work grows only with width times depth, and it may miss the cheapest
/// path, or every path. If it runs dry after dropping states, it stops with
/// [`Reason::BeamWidth`]: it does not claim that there is no path.
///
/// ```
/// use search_core::{Beam, from_fn};
///
/// let switches = from_fn(|&on: &u64| (0..60).map(move |switch| (switch, on ^ 1 << switch)))
///     .with_goal(|&on| on.count_ones() == 60)
///     .with_heuristic(|&on| 60 - on.count_ones());
///
/// assert_eq!(Beam::new().width(10).run(&switches, 0)?.found().unwrap().len(), 60);
/// # Ok::<(), search_core::Error>(())
/// ```
pub type Beam<S, A, C = u32, T = Hashed> = Searcher<BeamSearch<S, A, C, T>>;

impl<S: State, A: Clone, C: Cost, T: Index> Beam<S, A, C, T> {
    /// Sets how many states are kept at each depth, which is 1,000 by default.
    pub fn width(mut self, width: usize) -> Self {
        self.engine.width = width;
        self
    }
}

#[derive(Clone, Debug)]
pub struct BeamSearch<S, A, C, T> {
    width: usize,
    tree: Tree<S, A, Score<C>, T>,
    /// The next node to expand. The beam is the nodes from here on.
    next: usize,
    /// The depth of the candidates.
    depth: usize,
    candidates: Vec<Node<S, A, Score<C>>>,
    /// The goal, or the node with the lowest estimate.
    best: Option<NodeId>,
}

#[derive(Clone, Copy, Debug)]
struct Score<C> {
    cost: C,
    estimate: C,
    total: C,
}

impl<C: Cost> Score<C> {
    fn new<M: Heuristic<Cost = C>>(model: &M, state: &M::State, cost: C) -> Result<Self, Error> {
        let estimate = Informed::h(model, state)?;
        Ok(Self { cost, estimate, total: cost.plus(estimate)? })
    }
}

impl<S: State, A: Clone, C: Cost, T: Index> BeamSearch<S, A, C, T> {
    /// Makes the best of the candidates the new beam.
    fn narrow<M>(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<(), Error>
    where
        M: Heuristic<State = S, Cost = C>,
        T: Store<M>,
    {
        self.candidates.sort_by_key(|node| (node.data.total.key(), node.data.estimate.key()));
        for node in self.candidates.drain(..) {
            let (slot, score) = (self.tree.slot(model, &node.state)?, node.data);
            if slot.node.is_some() {
                if let Some(action) = &node.action {
                    control.duplicate(&self.tree[node.parent].state, action, &node.state);
                }
            } else if !control.allows(self.depth, score.cost) {
                continue;
            } else if self.tree.len() - self.next >= self.width {
                control.cutoff = control.cutoff.or(Some(Reason::BeamWidth));
            } else {
                let id = self.tree.insert(model, slot, node)?;
                if self.best.is_none_or(|best| score.estimate < self.tree[best].data.estimate) {
                    self.best = Some(id);
                }
            }
        }
        self.depth += 1;
        Ok(())
    }
}

impl<S: State, A: Clone, C: Cost, T: Index> Default for BeamSearch<S, A, C, T> {
    fn default() -> Self {
        let (tree, candidates) = Default::default();
        Self { width: 1000, tree, next: 0, depth: 0, candidates, best: None }
    }
}

impl<S: State, A: Clone, C: Cost, T: Index> Algorithm for BeamSearch<S, A, C, T> {
    type State = S;
    type Action = A;
    type Cost = C;
    type Store = T;
}

impl<M: Termination + Heuristic, T: Store<M>> Solves<M>
    for BeamSearch<M::State, M::Action, M::Cost, T>
{
    fn checks(model: &M) -> Audit<'_, M> {
        Audit::new(model).estimates().store::<T>()
    }

    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        (self.next, self.depth, self.best) = (0, 0, None);
        self.candidates.clear();
        for start in starts {
            let score = Score::new(model, start, M::Cost::default())?;
            self.candidates.push(Node::root(start.clone(), score));
        }
        self.tree.reset(model)
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, M::Cost, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        loop {
            if self.next == self.tree.len() {
                self.narrow(model, control)?;
            }
            let id = NodeId::new(self.next);
            let Some(Node { state: from, data: score, .. }) = self.tree.nodes().get(self.next)
            else {
                return Ok(End::Exhausted);
            };
            let mut is_goal = model.is_terminal(from);
            if !is_goal {
                control.check_budget(|| {
                    self.tree.bytes(self.depth) + self.tree.bytes_beside(&self.candidates)
                })?;
                control.expand(from, score.cost);
                is_goal = model.dead_ends_are_terminal();
                for (action, state) in model.successors(from) {
                    is_goal = false;
                    control.generate(from, &action, &state);
                    let cost = Informed::g(model, score.cost, from, &action, &state)?;
                    let score = Score::new(model, &state, cost)?;
                    self.candidates.push(Node::child(id, action, state, score));
                }
            }
            if is_goal {
                self.best = Some(id);
                return Ok(End::Found);
            }
            self.next += 1;
        }
    }

    fn path(&self) -> Option<PathOf<Self>> {
        let ancestry = ancestry(self.tree.nodes(), self.best?);
        Some(trace_path(ancestry.clone(), ancestry.count() - 1, self.tree[self.best?].data.cost))
    }
}
