//! Beam search: breadth-first search that keeps only the best few states of each layer.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::audit::Audit;
use crate::engine::{
    Algorithm, Control, End, Evaluator, Informed, ObserverOf, PathOf, Searcher, Solves,
};
use crate::model::{Cost, Error, Heuristic, Reason, State, Termination};
use crate::store::memory::{owned_bytes, vec_bytes};
use crate::store::{Hashed, Index, Node, NodeId, Store, Tree, ancestry, trace_path};

/// Beam search: at each depth, keeps the `width` states with the lowest f, which is the cost so far
/// plus the [estimate](Heuristic). Its work grows only with width times depth. It is neither optimal
/// nor complete, as [`Cabs`](crate::Cabs) is: if it runs dry after dropping states, it stops with
/// [`Reason::BeamWidth`], and does not claim that there is no path.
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
    closed: Tree<S, A, Label<C>, T>,
    /// The next node to expand. The beam is the nodes from here on.
    next: usize,
    /// The depth of the candidates.
    depth: usize,
    candidates: Candidates<S, A, C>,
    /// Whether the beam is still being filled.
    is_selecting: bool,
    /// The goal, or the node with the lowest estimate.
    best: Option<NodeId>,
}

#[derive(Clone, Copy, Debug)]
struct Label<C> {
    g: C,
    h: C,
}

impl<M: Termination + Heuristic, T: Store<M>> Solves<M>
    for BeamSearch<M::State, M::Action, M::Cost, T>
{
    fn checks(model: &M) -> Audit<'_, M> {
        Audit::new(model).estimates().store::<T>()
    }

    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        (self.next, self.depth, self.is_selecting, self.best) = (0, 0, true, None);
        self.candidates.clear();
        self.candidates.peak = 0;
        for start in starts {
            let label = Label { g: M::Cost::default(), h: Informed::h(model, start)? };
            self.candidates.push(Node::root(start.clone(), label), owned_bytes(model, start))?;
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
            let id = NodeId::new(self.next);
            let Some(Node { state: from, data: label, .. }) = self.closed.nodes().get(self.next)
            else {
                return Ok(End::Exhausted);
            };
            let mut is_goal = model.is_terminal(from);
            if !is_goal {
                control.check_budget(|| self.bytes())?;
                control.expand(from, label.g);
                is_goal = model.dead_ends_are_terminal();
                for (action, state) in model.successors(from) {
                    is_goal = false;
                    control.generate(from, &action, &state);
                    let g = Informed::g(model, label.g, from, &action, &state)?;
                    let (h, owned) = (Informed::h(model, &state)?, owned_bytes(model, &state));
                    self.candidates.push(Node::child(id, action, state, Label { g, h }), owned)?;
                }
            }
            if is_goal {
                self.best = Some(id);
                return Ok(End::Found);
            }
            self.next += 1;
            self.is_selecting = self.next == self.closed.len();
        }
    }

    fn path(&self) -> Option<PathOf<Self>> {
        let ancestry = ancestry(self.closed.nodes(), self.best?);
        Some(trace_path(ancestry.clone(), ancestry.count() - 1, self.closed[self.best?].data.g))
    }
}

impl<S: State, A: Clone, C: Cost, T: Index> BeamSearch<S, A, C, T> {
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
            let (slot, Label { g, h }) = (self.closed.slot(model, &node.state)?, node.data);
            self.candidates.owned -= owned_bytes(model, &node.state).min(self.candidates.owned);
            if slot.node.is_some() {
                control.drop_node(self.closed.nodes(), &node);
            } else if control.allows(self.depth, g) {
                if self.closed.len() - self.next >= self.width {
                    control.cutoff = control.cutoff.or(Some(Reason::BeamWidth));
                    break;
                }
                if self.closed.add_next_if_undominated(model, &node, |a, b| a.g <= b.g)? {
                    let id = self.closed.insert(model, slot, node)?;
                    if self.best.is_none_or(|best| h < self.closed[best].data.h) {
                        self.best = Some(id);
                    }
                } else {
                    control.drop_node(self.closed.nodes(), &node);
                }
            }
            // As before an expansion, a search that is over at its start needs no budget.
            if self.depth > 0 {
                control.meter.poll_with_memory(|| self.bytes())?;
            }
        }
        self.candidates.clear();
        (self.depth, self.is_selecting) = (self.depth + 1, false);
        Ok(())
    }

    fn bytes(&self) -> usize {
        self.closed.bytes(self.depth) + self.candidates.bytes()
    }
}

impl<S: State, A: Clone, C: Cost, T: Index> Default for BeamSearch<S, A, C, T> {
    fn default() -> Self {
        let (closed, nodes, ranking) = Default::default();
        let candidates = Candidates { nodes, ranking, owned: 0, peak: 0 };
        Self { width: 1000, closed, next: 0, depth: 0, candidates, is_selecting: true, best: None }
    }
}

impl<S: State, A: Clone, C: Cost, T: Index> Algorithm for BeamSearch<S, A, C, T> {
    type State = S;
    type Action = A;
    type Cost = C;
    type Store = T;
}

/// The successors of a beam. They wait in a heap, since a sort could not be interrupted, and only
/// the best are needed.
#[derive(Clone, Debug)]
struct Candidates<S, A, C> {
    nodes: Vec<Option<Node<S, A, Label<C>>>>,
    ranking: BinaryHeap<Reverse<Rank>>,
    /// The heap memory of the states.
    owned: usize,
    /// The most nodes of any layer so far, which the vectors still have room for.
    peak: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    f: u64,
    h: u64,
    number: usize,
}

impl<S, A, C: Cost> Candidates<S, A, C> {
    #[inline]
    fn push(&mut self, node: Node<S, A, Label<C>>, owned: usize) -> Result<(), Error> {
        let (Label { g, h }, number) = (node.data, self.nodes.len());
        self.ranking.push(Reverse(Rank { f: g.plus(h)?.key(), h: h.key(), number }));
        self.nodes.push(Some(node));
        self.owned += owned;
        Ok(())
    }

    #[inline]
    fn pop(&mut self) -> Option<Node<S, A, Label<C>>> {
        self.nodes[self.ranking.pop()?.0.number].take()
    }

    fn clear(&mut self) {
        (self.peak, self.owned) = (self.peak.max(self.nodes.len()), 0);
        self.nodes.clear();
        self.ranking.clear();
    }

    fn bytes(&self) -> usize {
        let most = self.peak.max(self.nodes.len());
        vec_bytes::<Option<Node<S, A, Label<C>>>>(most) + vec_bytes::<Rank>(most) + self.owned
    }
}
