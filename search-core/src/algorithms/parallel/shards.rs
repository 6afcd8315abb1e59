//! One tree of states, split by hash so that threads can fill its parts at once.

use crate::model::{Error, Path, State, Successors};
use crate::store::memory::vec_bytes;
use crate::store::{Hashed, Index, Node, NodeId, Tree, trace_path};

pub const SHARDS: usize = 32;

/// A node's number, here, also tells its shard.
#[derive(Clone, Debug)]
pub struct Shards<S, A> {
    /// Hashes for all the shards. Its own table stays empty.
    hasher: Hashed,
    pub parts: Vec<Shard<S, A>>,
}

#[derive(Clone, Debug)]
#[repr(align(128))] // Neighbours belong to different threads.
pub struct Shard<S, A> {
    number: usize,
    tree: Tree<S, A, (), Hashed>,
}

/// Where a state belongs.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub shard: usize,
    pub key: u32,
}

impl<S: State, A: Clone> Shards<S, A> {
    pub fn new() -> Self {
        let parts = (0..SHARDS).map(|number| Shard { number, tree: Tree::default() });
        Self { hasher: Hashed::default(), parts: parts.collect() }
    }

    pub fn reset(&mut self, model: &impl Successors) -> Result<(), Error> {
        self.parts.iter_mut().try_for_each(|shard| shard.tree.reset(model))
    }

    #[inline]
    pub fn place(&self, state: &S) -> Place {
        let hash = self.hasher.hash(state);
        Place { shard: (hash >> 27) as usize % SHARDS, key: (hash >> 32) as u32 }
    }

    #[inline]
    pub fn node(&self, id: NodeId) -> &Node<S, A> {
        &self.parts[id.index() % SHARDS].tree[NodeId::new(id.index() / SHARDS)]
    }

    #[inline]
    pub fn prefetch_node(&self, id: NodeId) {
        self.parts[id.index() % SHARDS].tree.prefetch_node(NodeId::new(id.index() / SHARDS));
    }

    #[inline]
    pub fn parent_or_self(&self, id: NodeId) -> NodeId {
        Some(self.node(id).parent).filter(|&parent| parent != NodeId::NONE).unwrap_or(id)
    }

    pub fn path_to(&self, end: NodeId) -> Path<S, A> {
        let parent =
            |node: &&Node<S, A>| (node.parent != NodeId::NONE).then(|| self.node(node.parent));
        let ancestry = std::iter::successors(Some(self.node(end)), parent);
        let moves = ancestry.clone().count() - 1;
        trace_path(ancestry, moves, moves as u32)
    }

    /// The memory with `more` further nodes, and a path of `depth` moves. It is reckoned for even
    /// shares, since how the states fall into shards changes from run to run.
    pub fn bytes(&self, more: usize, depth: usize) -> usize {
        let trees = self.parts.iter().map(|shard| &shard.tree);
        let len: usize = trees.clone().map(Tree::len).sum();
        let owned: usize = trees.map(Tree::owned).sum();
        let path = depth * (size_of::<S>() + size_of::<A>() + owned / len.max(1));
        let share = (len + more).div_ceil(SHARDS);
        SHARDS * (vec_bytes::<Node<S, A>>(share) + self.hasher.bytes(share)) + owned + path
    }
}

impl<S: State, A> Shard<S, A> {
    #[inline]
    pub fn prefetch(&self, keys: impl Iterator<Item = u32> + Clone) {
        keys.clone().for_each(|key| self.tree.prefetch_slot(key as usize));
        keys.for_each(|key| self.tree.prefetch_match(key as usize));
    }

    pub fn contains(&self, key: u32, state: &S) -> bool {
        self.tree.slot_by_key(key as usize, state).node.is_some()
    }

    /// Adds `node`, unless its state is known.
    #[inline(always)]
    pub fn insert(
        &mut self,
        model: &impl Successors<State = S>,
        key: u32,
        node: Node<S, A>,
    ) -> Result<Option<NodeId>, Error> {
        let slot = self.tree.slot_by_key(key as usize, &node.state);
        if slot.node.is_some() {
            return Ok(None);
        }
        let id = self.tree.insert(model, slot, node)?.index() * SHARDS + self.number;
        if id < NodeId::LIMIT { Ok(Some(NodeId::new(id))) } else { Err(Error::TableTooLarge) }
    }
}
