//! One table of states, split by hash so that threads can fill its parts at once.

use crate::model::{Error, State, Successors};
use crate::store::memory::vec_bytes;
use crate::store::{Batch, Hashed, NodeId, StateHasher, Table, Tree};

pub const MOST_SHARDS: usize = 32;

/// The number of shards is a power of two, and the low bits of a state's number name its shard.
#[derive(Clone, Debug)]
pub struct Shards<S> {
    hasher: StateHasher,
    pub parts: Vec<Shard<S>>,
}

#[derive(Clone, Debug)]
#[repr(align(128))] // Neighbours belong to different threads.
pub struct Shard<S> {
    number: usize,
    /// How many shards there are.
    count: usize,
    /// A state's label is its parent.
    table: Table<S, NodeId, Hashed>,
    batch: Batch<(S, NodeId)>,
}

/// A state that may be new, with its key in its shard.
#[derive(Clone, Debug)]
pub struct Child<S> {
    pub key: u32,
    pub parent: NodeId,
    pub state: S,
}

impl<S: State> Shards<S> {
    pub fn new() -> Self {
        Self { hasher: StateHasher::default(), parts: Vec::new() }
    }

    /// Two shards a thread even out the work. More would only scatter each layer over the memory.
    pub fn reset(&mut self, model: &impl Successors) -> Result<(), Error> {
        let count = (2 * rayon::current_num_threads()).next_power_of_two().min(MOST_SHARDS);
        if self.parts.len() != count {
            let shard =
                |number| Shard { number, count, table: Table::default(), batch: Batch::default() };
            self.parts = (0..count).map(shard).collect();
        }
        self.parts.iter_mut().try_for_each(|shard| shard.table.reset(model))
    }

    /// The shard where `state` belongs, and the state as that shard takes it.
    #[inline]
    pub fn place(&self, parent: NodeId, state: S) -> (usize, Child<S>) {
        let hash = self.hasher.hash(&state);
        let shard = (hash >> 27) as usize & (self.parts.len() - 1);
        (shard, Child { key: (hash >> 32) as u32, parent, state })
    }

    #[inline]
    pub fn state(&self, id: NodeId) -> &S {
        let (table, id) = self.locate(id);
        table.state(id)
    }

    #[inline]
    pub fn prefetch(&self, id: NodeId) {
        let (table, id) = self.locate(id);
        table.prefetch(id);
    }

    #[inline]
    pub fn parent_or_self(&self, id: NodeId) -> NodeId {
        let (table, within) = self.locate(id);
        table[within].some().unwrap_or(id)
    }

    /// The table that has a state, and the state's number there.
    #[inline]
    fn locate(&self, id: NodeId) -> (&Table<S, NodeId, Hashed>, NodeId) {
        let count = self.parts.len();
        let shard = &self.parts[id.index() & (count - 1)];
        (&shard.table, NodeId::new(id.index() >> count.trailing_zeros()))
    }

    /// The memory with `more` further states. The result must not depend on the hashes or the
    /// threads, so it assumes the most shards, each with an equal share of the states.
    pub fn bytes(&self, more: usize) -> usize {
        let tables = self.parts.iter().map(|shard| &shard.table);
        let share = (tables.clone().map(Table::len).sum::<usize>() + more).div_ceil(MOST_SHARDS);
        let heap: usize = tables.map(Table::heap_bytes).sum();
        MOST_SHARDS * (vec_bytes::<(S, NodeId)>(share) + Hashed::index_bytes(share)) + heap
    }
}

impl<M: Successors> Tree<M, u32> for Shards<M::State> {
    fn size(&self) -> usize {
        NodeId::LIMIT
    }

    fn parent(&self, id: NodeId) -> NodeId {
        let (table, id) = self.locate(id);
        table[id]
    }

    fn holds(&self, _: &M, id: NodeId, state: &M::State) -> bool {
        self.state(id) == state
    }
}

impl<S: State> Shard<S> {
    pub fn contains(&self, child: &Child<S>) -> bool {
        self.table.find(child.key as usize, &child.state).is_ok()
    }

    /// [`insert`](Self::insert) for many states. Each gets its number in `results`, or `NodeId::NONE`.
    pub fn insert_all(
        &mut self,
        model: &impl Successors<State = S>,
        children: impl Iterator<Item = Child<S>>,
        results: &mut Vec<NodeId>,
    ) -> Result<(), Error> {
        let (mut children, mut batch) = (children.peekable(), std::mem::take(&mut self.batch));
        while let Some(Child { key, parent, state }) = children.next() {
            batch.push(&self.table, key as usize, (state, parent));
            if batch.is_full() || children.peek().is_none() {
                for (key, (state, parent)) in batch.drain(&self.table) {
                    let id = self.insert(model, Child { key: key as u32, parent, state })?;
                    results.push(id.unwrap_or(NodeId::NONE));
                }
            }
        }
        self.batch = batch;
        Ok(())
    }

    /// Adds a state, unless it is known.
    #[inline(always)]
    pub fn insert(
        &mut self,
        model: &impl Successors<State = S>,
        Child { key, parent, state }: Child<S>,
    ) -> Result<Option<NodeId>, Error> {
        let Err(slot) = self.table.find(key as usize, &state) else { return Ok(None) };
        let id =
            self.table.insert(model, slot, state, parent)?.0.index() * self.count + self.number;
        if id < NodeId::LIMIT { Ok(Some(NodeId::new(id))) } else { Err(Error::TableTooLarge) }
    }
}
