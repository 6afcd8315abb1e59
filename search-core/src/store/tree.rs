//! The states that a search has met, each with the move that led to it.

use std::ops;

use prefetch_index::prefetch_index;

use super::index::{Index, Slot, Store};
use super::memory::{clear_with_room, owned_bytes, reserve_len, vec_bytes};
use super::node::{Node, NodeId};
use super::relation::Relation;
use crate::model::{Error, State, Successors};

/// Nodes in one vector, and an index from states to nodes. Both keep their memory when reset.
#[derive(Clone, Debug)]
pub struct Tree<S, A, D, T> {
    nodes: Vec<Node<S, A, D>>,
    index: T,
    /// The heap memory of the states.
    owned: usize,
}

impl<S, A, D, T: Default> Default for Tree<S, A, D, T> {
    fn default() -> Self {
        Self { nodes: Vec::new(), index: T::default(), owned: 0 }
    }
}

impl<S: State, A, D, T: Index> Tree<S, A, D, T> {
    #[inline]
    pub fn reset<M: Successors>(&mut self, model: &M) -> Result<(), Error>
    where
        T: Store<M>,
    {
        self.index.clear(self.nodes.len());
        clear_with_room(&mut self.nodes);
        self.owned = 0;
        self.index.prepare(model)
    }

    /// Makes room for `len` nodes in all.
    pub fn reserve(&mut self, len: usize) -> Result<(), Error> {
        if len > NodeId::LIMIT {
            return Err(Error::TableTooLarge);
        }
        reserve_len(&mut self.nodes, len)?;
        self.index.reserve(len)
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
    pub fn key<M: Successors<State = S>>(&self, model: &M, state: &S) -> Result<usize, Error>
    where
        T: Store<M>,
    {
        self.index.key(model, state)
    }

    #[inline]
    pub fn slot_by_key(&self, key: usize, state: &S) -> Slot {
        self.index.find(key, |id| self[id].state == *state)
    }

    /// Whether the nodes have outgrown the cache.
    #[inline]
    pub fn is_large(&self) -> bool {
        // The unit tests lower this, so that small graphs reach the code for large ones.
        self.len() >= if cfg!(test) { 3 } else { 1 << 14 }
    }

    /// Whether look-ups mostly wait for memory, so that a [`Batch`](super::Batch) saves time.
    #[inline]
    pub fn misses_cache(&self) -> bool {
        T::SCATTERS && self.is_large()
    }

    /// Starts to fetch the slot for `key` into the cache.
    #[inline(always)]
    pub fn prefetch_slot(&self, key: usize) {
        self.index.prefetch(key);
    }

    /// Starts to fetch the node that may hold the state with this `key`. It reads the slot.
    #[inline(always)]
    pub(super) fn prefetch_match(&self, key: usize) {
        self.prefetch_node(self.index.guess(key));
    }

    #[inline(always)]
    pub fn prefetch_node(&self, id: NodeId) {
        // A node may reach into the cache line in which the next one starts.
        prefetch_index(&self.nodes, id.index());
        prefetch_index(&self.nodes, id.index().wrapping_add(1));
    }

    /// Adds a node. An older node with the same state stays, since paths may lead through it.
    #[inline(always)]
    pub fn insert(
        &mut self,
        model: &impl Successors<State = S>,
        slot: Slot,
        node: Node<S, A, D>,
    ) -> Result<NodeId, Error> {
        if self.nodes.len() >= NodeId::LIMIT {
            return Err(Error::TableTooLarge);
        }
        let id = NodeId::new(self.nodes.len());
        self.owned += owned_bytes(model, &node.state);
        self.nodes.push(node);
        self.index.assign(slot, id);
        Ok(id)
    }

    /// Adds a start state, unless it is there already.
    #[inline]
    pub fn insert_root<M>(&mut self, model: &M, state: S, data: D) -> Result<Option<NodeId>, Error>
    where
        M: Successors<State = S>,
        T: Store<M>,
    {
        let slot = self.slot(model, &state)?;
        slot.node.is_none().then(|| self.insert(model, slot, Node::root(state, data))).transpose()
    }

    /// Call this before expanding the node `id`. It gives `false` if an expanded node dominates
    /// this one, and `is_no_worse` holds for the data of those two nodes, in that order. Otherwise
    /// it remembers the node for later comparisons. A store without dominance always gives `true`.
    #[inline(always)]
    pub fn add_if_undominated<M: Successors<State = S>>(
        &mut self,
        model: &M,
        id: NodeId,
        is_no_worse: impl Fn(&D, &D) -> bool,
    ) -> Result<bool, Error>
    where
        T: Store<M>,
    {
        if !T::Relation::IS_DOMINANCE {
            return Ok(true);
        }
        self.index.add_if_undominated(
            model,
            &self.nodes,
            (id, &self.nodes[id.index()]),
            is_no_worse,
        )
    }

    /// [`add_if_undominated`](Self::add_if_undominated), for a node that is then inserted next.
    #[inline(always)]
    pub fn add_next_if_undominated<M: Successors<State = S>>(
        &mut self,
        model: &M,
        node: &Node<S, A, D>,
        is_no_worse: impl Fn(&D, &D) -> bool,
    ) -> Result<bool, Error>
    where
        T: Store<M>,
    {
        self.index.add_if_undominated(
            model,
            &self.nodes,
            (NodeId::new(self.nodes.len()), node),
            is_no_worse,
        )
    }

    /// Empties the tree, and returns its nodes.
    pub fn take_nodes(&mut self) -> Vec<Node<S, A, D>> {
        self.index.clear(self.nodes.len());
        std::mem::take(&mut self.nodes)
    }

    /// [`take_nodes`](Self::take_nodes), for a tree that keeps its memory.
    pub fn drain_nodes(&mut self) -> std::vec::Drain<'_, Node<S, A, D>> {
        self.index.clear(self.nodes.len());
        self.nodes.drain(..)
    }

    pub fn nodes(&self) -> &[Node<S, A, D>] {
        &self.nodes
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The memory of the tree with `more` further nodes, and of a copy of a path of `depth` moves.
    pub fn bytes(&self, more: usize, depth: usize) -> usize {
        let (len, path) = (self.len() + more, depth * (size_of::<S>() + size_of::<A>()));
        let owned = self.owned + (more + depth) * self.mean_owned();
        vec_bytes::<Node<S, A, D>>(len) + self.index.bytes(len) + path + owned
    }

    /// The heap memory of the states.
    #[cfg(feature = "parallel")]
    pub fn owned(&self) -> usize {
        self.owned
    }

    /// The heap memory of an average state.
    pub fn mean_owned(&self) -> usize {
        self.owned / self.len().max(1)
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
