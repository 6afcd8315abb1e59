//! The states that a search has met, each with the move that led to it.

use std::hint::black_box;
use std::ops;

use super::{Index, Slot, Store};
use crate::{Error, State, Successors};

/// The number of a node, in order of insertion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId(pub(super) u32);

impl NodeId {
    /// The parent of a start state.
    pub const NONE: Self = Self(u32::MAX);
    pub const LIMIT: usize = 1 << 31;

    #[inline]
    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
pub struct Node<S, A, D = ()> {
    pub state: S,
    /// `None` for a start state.
    pub action: Option<A>,
    pub parent: NodeId,
    /// What the algorithm notes about the state.
    pub data: D,
}

impl<S, A, D> Node<S, A, D> {
    #[inline]
    pub fn root(state: S, data: D) -> Self {
        Self { state, action: None, parent: NodeId::NONE, data }
    }

    #[inline]
    pub fn child(parent: NodeId, action: A, state: S, data: D) -> Self {
        Self { state, action: Some(action), parent, data }
    }
}

/// The node `id`, its parent, and so on up to a start state.
pub fn lineage<S, A, D>(
    nodes: &[Node<S, A, D>],
    id: NodeId,
) -> impl Iterator<Item = &Node<S, A, D>> + Clone {
    std::iter::successors(nodes.get(id.index()), |node| nodes.get(node.parent.index()))
}

/// Nodes in one vector, and an index from states to nodes. Both keep their memory when reset.
#[derive(Clone, Debug)]
pub struct Tree<S, A, D, T> {
    nodes: Vec<Node<S, A, D>>,
    index: T,
}

impl<S, A, D, T: Default> Default for Tree<S, A, D, T> {
    fn default() -> Self {
        Self { nodes: Vec::new(), index: T::default() }
    }
}

impl<S: State, A, D, T: Index> Tree<S, A, D, T> {
    #[inline]
    pub fn reset<M: Successors>(&mut self, model: &M) -> Result<(), Error>
    where
        T: Store<M>,
    {
        self.index.clear(self.nodes.len());
        self.nodes.clear();
        self.index.prepare(model)
    }

    /// Where `state` is, or belongs.
    #[inline]
    pub fn slot<M: Successors<State = S>>(&self, model: &M, state: &S) -> Result<Slot, Error>
    where
        T: Store<M>,
    {
        Ok(self.slot_by_key(self.index.key(model, state)?, state))
    }

    #[inline]
    pub fn slot_by_key(&self, key: usize, state: &S) -> Slot {
        self.index.find(key, |id| self[id].state == *state)
    }

    /// Brings the slots of `keys` into the cache, and then the nodes that they point at. Loads that
    /// nothing waits for are as good as prefetches, and need no `unsafe`.
    #[inline]
    pub fn warm(&self, keys: impl Iterator<Item = usize> + Clone) {
        let Some(last) = self.nodes.len().checked_sub(1) else { return };
        let guesses = keys.map(|key| self.index.guess(key).index());
        black_box(guesses.clone().fold(0, |sum, id| sum ^ id));
        black_box(guesses.fold(0, |sum, id| sum ^ self.nodes[id.min(last)].parent.0));
    }

    /// Adds a node. One that held the same state stays, for the sake of its descendants.
    #[inline]
    pub fn insert(&mut self, slot: Slot, node: Node<S, A, D>) -> Result<NodeId, Error> {
        if self.nodes.len() >= NodeId::LIMIT {
            return Err(Error::TableTooLarge);
        }
        let id = NodeId::new(self.nodes.len());
        self.nodes.push(node);
        self.index.assign(slot, id);
        Ok(id)
    }

    /// Adds a start state, unless it is there already.
    #[inline]
    pub fn plant<M>(&mut self, model: &M, state: S, data: D) -> Result<Option<NodeId>, Error>
    where
        M: Successors<State = S>,
        T: Store<M>,
    {
        let slot = self.slot(model, &state)?;
        slot.node.is_none().then(|| self.insert(slot, Node::root(state, data))).transpose()
    }

    /// Empties the tree, and gives up its nodes.
    pub fn take_nodes(&mut self) -> Vec<Node<S, A, D>> {
        self.index.clear(self.nodes.len());
        std::mem::take(&mut self.nodes)
    }

    pub fn nodes(&self) -> &[Node<S, A, D>] {
        &self.nodes
    }

    pub fn store(&self) -> &T {
        &self.index
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.nodes()) + self.index.bytes(self.len())
    }
}

impl<S, A, D, T> ops::Index<NodeId> for Tree<S, A, D, T> {
    type Output = Node<S, A, D>;

    #[inline]
    fn index(&self, id: NodeId) -> &Self::Output {
        &self.nodes[id.index()]
    }
}

impl<S, A, D, T> ops::IndexMut<NodeId> for Tree<S, A, D, T> {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut Self::Output {
        &mut self.nodes[id.index()]
    }
}
