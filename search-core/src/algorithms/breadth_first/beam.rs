//! Beam search: breadth-first search that keeps only the best few states of each layer.

use crate::audit::Audit;
use crate::engine::{
    Algorithm, Control, Costs, Direction, End, Evaluator, Informed, ObserverOf, PathOf, Searcher,
    Solves, Symmetry, replay,
};
use crate::model::{Arithmetic, Cost, Error, Heuristic, Key, Reason, Sense, State, Termination};
use crate::store::memory::owned_bytes;
use crate::store::{Hashed, Index, Node, NodeId, Ranking, Store, Tree, ancestry, trace_path};

/// Beam search: at each depth, keeps the `width` states with the lowest f, which is the cost so far
/// plus the [estimate](Heuristic). Its work grows only with the width times the depth.
///
/// The path may not be the cheapest, and the search may miss every path. If it runs out of states after
/// it has dropped some, it stops with [`Reason::BeamWidth`]. [`Cabs`](crate::Cabs) is a beam search
/// that is optimal and complete.
///
/// B. T. Lowerre, "The Harpy speech recognition system", 1976.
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
#[doc(alias("beam_search", "breadth_first_beam"))]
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
    /// The beams so far, one after the other.
    closed: Tree<S, A, Costs<C>, T>,
    /// The next node to expand. The beam is the nodes from here on.
    next: usize,
    /// The successors of the beam, ranked by f and then by h.
    candidates: Ranking<[Key<C>; 2], Node<S, A, Costs<C>>>,
    /// The depth of the candidates.
    depth: usize,
    /// Whether the beam is still being filled from the candidates.
    is_selecting: bool,
    /// The goal, or else the node with the lowest estimate.
    best: Option<NodeId>,
}

impl<M: Termination + Heuristic, T: Store<M>> Solves<M>
    for BeamSearch<M::State, M::Action, M::Cost, T>
{
    fn checks(model: &M) -> Audit<'_, M> {
        Audit::new(model).estimates().store::<T>()
    }

    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        (self.next, self.depth, self.is_selecting, self.best) = (0, 0, true, None);
        self.candidates.reset();
        for start in starts {
            let form = Symmetry::Used.reduce(model, start.clone());
            self.propose(model, Node::root(form, M::Cost::default()))?;
        }
        self.closed.reset(model)
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, M::Cost, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        loop {
            if self.is_selecting {
                self.select(model, control)?;
            }
            if self.next == self.closed.len() {
                return Ok(End::Exhausted);
            }
            let id = NodeId::new(self.next);
            let (from, g) = (self.closed[id].state.clone(), self.closed[id].data.g);
            let Some(mut moves) = control.visit(model, &from, g, &|more| self.bytes(more))? else {
                self.best = Some(id);
                return Ok(End::Found);
            };
            while let Some((action, state, cost)) =
                moves.next_form_and_cost(model, Symmetry::Used, control, M::step_cost)
            {
                let g = g.plus(cost.checked()?)?;
                self.propose(model, Node::child(id, action, state, g))?;
            }
            self.next += 1;
            self.is_selecting = self.next == self.closed.len();
        }
    }

    fn path(&self) -> Option<PathOf<Self>> {
        let ancestry = ancestry(self.closed.nodes(), self.best?);
        Some(trace_path(ancestry.clone(), ancestry.count() - 1, self.closed[self.best?].data.g))
    }

    #[inline(always)]
    fn real_path(
        &self,
        model: &M,
        starts: &[M::State],
        path: PathOf<Self>,
    ) -> Result<PathOf<Self>, Error> {
        replay(model, starts, path, Sense::Minimize, M::step_cost)
    }
}

impl<S: State, A: Clone, C: Cost, T: Index> BeamSearch<S, A, C, T> {
    /// Makes a candidate of `node`, whose data is its g.
    #[inline]
    fn propose<M>(&mut self, model: &M, node: Node<S, A, C>) -> Result<(), Error>
    where
        M: Heuristic<State = S, Cost = C>,
    {
        let (g, h) = (node.data, Informed::h(model, &node.state)?);
        let owned = owned_bytes(model, &node.state);
        self.candidates.push([g.plus(h)?.key(), h.key()], node.with_data(Costs { g, h }), owned);
        Ok(())
    }

    /// Makes the best of the candidates the next beam.
    fn select<M>(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<(), Error>
    where
        M: Heuristic<State = S, Cost = C>,
        T: Store<M>,
    {
        while let Some(node) = self.candidates.pop() {
            let (slot, Costs { g, h }) = (self.closed.slot(model, &node.state)?, node.data);
            if slot.node.is_some() {
                control.drop_node(self.closed.nodes(), &node, Direction::Forward);
            } else if control.allows(self.depth, g) {
                if self.closed.len() - self.next >= self.width {
                    control.cut_off(Reason::BeamWidth);
                    break;
                }
                if self.closed.add_next_if_undominated(model, &node, |a, b| a.g <= b.g)? {
                    let id = self.closed.insert(model, slot, node)?;
                    if self.best.is_none_or(|best| h < self.closed[best].data.h) {
                        self.best = Some(id);
                    }
                } else {
                    control.drop_node(self.closed.nodes(), &node, Direction::Forward);
                }
            }
            // A start that is a goal must be found even if there is no budget at all.
            if self.depth > 0 {
                control.poll()?;
            }
        }
        self.candidates.clear();
        (self.depth, self.is_selecting) = (self.depth + 1, false);
        Ok(())
    }

    /// The memory with `more` further candidates, once the next beam has been selected from them.
    fn bytes(&self, more: usize) -> usize {
        let next_beam = self.width.min(self.candidates.len() + more);
        self.closed.bytes(next_beam, self.depth) + self.candidates.bytes(more)
    }
}

impl<S: State, A: Clone, C: Cost, T: Index> Default for BeamSearch<S, A, C, T> {
    fn default() -> Self {
        Self {
            width: 1000,
            closed: Tree::default(),
            next: 0,
            candidates: Ranking::default(),
            depth: 0,
            is_selecting: true,
            best: None,
        }
    }
}

impl<S: State, A: Clone, C: Cost, T: Index> Algorithm for BeamSearch<S, A, C, T> {
    type State = S;
    type Action = A;
    type Cost = C;
    type Store = T;

    fn reserve_states(&mut self, states: usize) -> Result<(), Error> {
        self.closed.reserve(states)
    }
}
