//! The beams that one round of [`Cabs`](crate::Cabs) has selected so far. They are its closed list.

use std::marker::PhantomData;

use super::scoreboard::Score;
use crate::model::{Cost, Error, Objective, State};
use crate::store::memory::{Heap, vec_bytes};
use crate::store::{Chains, Footprint, NodeId, Relation, StateHasher};

/// A state, with the path by which the search came there.
#[derive(Clone, Debug)]
pub struct Node<S, C: Cost> {
    pub state: S,
    pub parent: NodeId,
    pub score: Score<C>,
}

/// `T` is the [`Relation`] that says when one state dominates another. Without dominance, a state
/// dominates only an equal state.
#[derive(Clone, Debug)]
pub struct Layers<S, C: Cost, T> {
    /// The layers, one after the other.
    pub nodes: Vec<Node<S, C>>,
    /// The nodes that no later node dominates.
    undominated: Chains<NodeId>,
    hasher: StateHasher,
    heap: Heap,
    /// The most nodes in any round of this search. The vectors still have room for them.
    peak: usize,
    relation: PhantomData<T>,
}

/// What going round a cycle does to the score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cycle {
    Improving,
    /// The score gets no better, or better only by a rounding error.
    Neutral,
}

impl<S: State, C: Cost, T> Layers<S, C, T> {
    pub fn reset(&mut self) {
        self.nodes.clear();
        self.undominated.clear();
        (self.heap, self.peak) = Default::default();
    }

    /// A hash that is the same for two states if either dominates the other.
    #[inline]
    pub fn hash<M: Objective<State = S>>(&self, model: &M, state: &S) -> u32
    where
        T: Relation<M>,
    {
        T::dominance_hash(&self.hasher, model, state)
    }

    /// Whether the state of `node` dominates that of `other`, and its score so far is at least as
    /// good.
    #[inline]
    pub fn dominates<M>(model: &M, node: &Node<S, C>, other: &Node<S, C>) -> bool
    where
        M: Objective<State = S>,
        T: Relation<M>,
    {
        !model.score_sense().is_ahead(other.score.g, node.score.g)
            && T::dominates(model, &node.state, &other.state)
    }

    /// Whether a node of some layer dominates `node`, whose state has this `hash`. A score that ties
    /// counts as no better here, or rounding errors would have states expanded again and again.
    #[inline]
    pub fn has_better<M>(&self, model: &M, hash: u32, node: &Node<S, C>) -> bool
    where
        M: Objective<State = S>,
        T: Relation<M>,
    {
        let dominates = |id: &NodeId| {
            let known = &self.nodes[id.index()];
            !model.score_sense().is_clearly_ahead(node.score.g, known.score.g)
                && T::dominates(model, &known.state, &node.state)
        };
        self.undominated.find(hash, dominates).is_some()
    }

    #[inline]
    pub fn push<M>(&mut self, model: &M, hash: u32, node: Node<S, C>) -> Result<(), Error>
    where
        M: Objective<State = S>,
        T: Relation<M>,
    {
        self.undominated.remove(hash, |id| Self::dominates(model, &node, &self.nodes[id.index()]));
        self.undominated.push(hash, NodeId::new(self.nodes.len()))?;
        self.heap.add(model, &node.state);
        self.nodes.push(node);
        Ok(())
    }

    /// Removes the newest node. The nodes that it dominated do not return to `undominated`, which
    /// can only make the search prune less.
    pub fn pop(&mut self, model: &impl Objective<State = S>) {
        self.peak = self.peak.max(self.nodes.len());
        self.nodes.pop().inspect(|node| self.heap.remove(model, &node.state));
        self.undominated.pop();
    }

    /// Whether the state of `node`, which would join the layer at `depth`, is already on its path.
    ///
    /// Walking up the whole path for every node would take cubic time. So the walk usually goes
    /// only as far as the layer where the state was last seen. The short walk misses an equal
    /// ancestor that another node has since dominated. So when `depth` is a power of two, the walk
    /// goes all the way to the start, which catches every endless path sooner or later.
    pub fn find_cycle(
        &self,
        model: &impl Objective<State = S>,
        hash: u32,
        node: &Node<S, C>,
        depth: usize,
    ) -> Option<Cycle> {
        let oldest = match depth.is_power_of_two() {
            true => NodeId::new(0),
            false => {
                *self.undominated.find(hash, |id| self.nodes[id.index()].state == node.state)?
            }
        };
        let mut id = node.parent;
        while let Some(ancestor) = self.nodes.get(id.index()).filter(|_| id >= oldest) {
            if ancestor.state == node.state {
                let improves = model.score_sense().is_clearly_ahead(node.score.g, ancestor.score.g);
                return Some(if improves { Cycle::Improving } else { Cycle::Neutral });
            }
            id = ancestor.parent;
        }
        None
    }

    /// The states on the way to `end`, whose parent is in these layers.
    pub fn states_to(&self, end: &Node<S, C>) -> Vec<S> {
        let lineage = std::iter::successors(Some(end), |node| self.nodes.get(node.parent.index()));
        let mut states = Vec::from_iter(lineage.map(|node| node.state.clone()));
        states.reverse();
        states
    }
}

impl<S, C: Cost, T> Footprint for Layers<S, C, T> {
    fn bytes(&self) -> usize {
        let most = self.peak.max(self.nodes.len());
        (vec_bytes::<Node<S, C>>(most) + Chains::<NodeId>::bytes(most), self.heap.0).bytes()
    }
}

impl<S, C: Cost, T> Default for Layers<S, C, T> {
    fn default() -> Self {
        Self {
            nodes: Vec::new(),
            undominated: Chains::default(),
            hasher: StateHasher::default(),
            heap: Heap::default(),
            peak: 0,
            relation: PhantomData,
        }
    }
}
