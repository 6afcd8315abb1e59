//! One tree of states, split by hash so that threads can fill its parts at once.

use crate::model::{Error, Path, State, Successors};
use crate::store::memory::vec_bytes;
use crate::store::{Batch, Hashed, Index, Node, NodeId, Tree, trace_path};

pub const MOST_SHARDS: usize = 32;

/// The number of shards is a power of two, and the low bits of a node's number name its shard.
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
    /// How many shards there are.
    count: usize,
    tree: Tree<S, A, (), Hashed>,
    batch: Batch<Node<S, A>>,
}

/// Where a state belongs.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub shard: usize,
    pub key: u32,
}

impl<S: State, A: Clone> Shards<S, A> {
    pub fn new() -> Self {
        Self { hasher: Hashed::default(), parts: Vec::new() }
    }

    /// Two shards a thread even out the work. More would only scatter each layer over the memory.
    pub fn reset(&mut self, model: &impl Successors) -> Result<(), Error> {
        let count = (2 * rayon::current_num_threads()).next_power_of_two().min(MOST_SHARDS);
        if self.parts.len() != count {
            let shard =
                |number| Shard { number, count, tree: Tree::default(), batch: Batch::default() };
            self.parts = (0..count).map(shard).collect();
        }
        self.parts.iter_mut().try_for_each(|shard| shard.tree.reset(model))
    }

    #[inline]
    pub fn place(&self, state: &S) -> Place {
        let hash = self.hasher.hash(state);
        Place { shard: (hash >> 27) as usize & (self.parts.len() - 1), key: (hash >> 32) as u32 }
    }

    #[inline]
    pub fn node(&self, id: NodeId) -> &Node<S, A> {
        let (shard, id) = self.locate(id);
        &shard.tree[id]
    }

    #[inline]
    pub fn prefetch_node(&self, id: NodeId) {
        let (shard, id) = self.locate(id);
        shard.tree.prefetch_node(id);
    }

    /// The shard of a node, and its number there.
    #[inline]
    fn locate(&self, id: NodeId) -> (&Shard<S, A>, NodeId) {
        let count = self.parts.len();
        (&self.parts[id.index() & (count - 1)], NodeId::new(id.index() >> count.trailing_zeros()))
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

    /// The memory with `more` further nodes, and a path of `depth` moves. The result must not depend
    /// on the hashes or the threads, so it assumes the most shards, each with an equal share of the nodes.
    pub fn bytes(&self, more: usize, depth: usize) -> usize {
        let trees = self.parts.iter().map(|shard| &shard.tree);
        let len: usize = trees.clone().map(Tree::len).sum();
        let owned: usize = trees.map(Tree::owned).sum();
        let path = depth * (size_of::<S>() + size_of::<A>() + owned / len.max(1));
        let share = (len + more).div_ceil(MOST_SHARDS);
        MOST_SHARDS * (vec_bytes::<Node<S, A>>(share) + self.hasher.bytes(share)) + owned + path
    }
}

impl<S: State, A> Shard<S, A> {
    pub fn contains(&self, key: u32, state: &S) -> bool {
        self.tree.slot_by_key(key as usize, state).node.is_some()
    }

    /// [`insert`](Self::insert) for many nodes. Each gets its number in `results`, or `NodeId::NONE`.
    pub fn insert_all(
        &mut self,
        model: &impl Successors<State = S>,
        nodes: impl Iterator<Item = (u32, Node<S, A>)>,
        results: &mut Vec<NodeId>,
    ) -> Result<(), Error> {
        let (mut nodes, mut batch) = (nodes.peekable(), std::mem::take(&mut self.batch));
        while let Some((key, node)) = nodes.next() {
            batch.push(&self.tree, key as usize, node);
            if batch.is_full() || nodes.peek().is_none() {
                for (key, node) in batch.drain(&self.tree) {
                    results.push(self.insert(model, key as u32, node)?.unwrap_or(NodeId::NONE));
                }
            }
        }
        self.batch = batch;
        Ok(())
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
        let id = self.tree.insert(model, slot, node)?.index() * self.count + self.number;
        if id < NodeId::LIMIT { Ok(Some(NodeId::new(id))) } else { Err(Error::TableTooLarge) }
    }
}
