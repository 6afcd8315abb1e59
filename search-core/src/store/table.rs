//! The states that a search has met, each with its label.
//!
//! A hashed table holds each state once, since it must compare states. A dense table needs only a
//! state's index, so it holds nothing but the labels. It hands each state back to the search, which
//! keeps it in a queue until it has been expanded. Neither kind holds actions: see `engine/replay.rs`.

use std::ops;

use prefetch_index::prefetch_index;

use super::index::{Index, Slot, Store};
use super::label::{NodeId, Priced};
use super::memory::{Footprint, Heap, clear_with_room, reserve_len};
use super::relation::Relation;
use super::sparse::SparseArray;
use crate::model::{Cost, Error, State, Successors, Sum};

/// `L` is the label, and `T` the [`Store`]: `Hashed`, `Dense` or `Pareto`. With `ALWAYS_KEEPS`, even a
/// dense table keeps its states. A state is known by its number, a [`NodeId`].
#[derive(Clone, Debug)]
pub struct Table<S, L, T, const ALWAYS_KEEPS: bool = false> {
    store: T,
    /// The states and their labels, in the order of their arrival, if the table keeps states.
    entries: Vec<(S, L)>,
    heap: Heap,
    /// The labels by dense index, if it does not.
    labels: SparseArray<L>,
    /// See [`Tree::revision`].
    revision: usize,
}

/// A table that keeps its states even if it is dense, for a query that lists them.
pub type Listing<S, L, T> = Table<S, L, T, true>;

impl<S: State, L: Default, T: Index, const ALWAYS_KEEPS: bool> Table<S, L, T, ALWAYS_KEEPS> {
    /// Whether the table holds its states.
    /// If it does, they are numbered in the order of their arrival. If not, a state's number is its index.
    pub const KEEPS_STATES: bool = ALWAYS_KEEPS || T::IS_HASHED;

    #[inline]
    pub fn reset<M: Successors>(&mut self, model: &M) -> Result<(), Error>
    where
        T: Store<M>,
    {
        self.store.prepare(model);
        if !Self::KEEPS_STATES {
            return self.labels.reset(self.store.bound());
        }
        clear_with_room(&mut self.entries);
        self.heap = Heap::default();
        self.store.reset()
    }

    /// Makes room for `len` states in all.
    pub fn reserve(&mut self, len: usize) -> Result<(), Error> {
        if len > NodeId::LIMIT {
            return Err(Error::TableTooLarge);
        }
        reserve_len(&mut self.entries, if Self::KEEPS_STATES { len } else { 0 })?;
        self.store.reserve(len)
    }

    /// The state's hash or dense index.
    #[inline(always)]
    pub fn key<M: Successors<State = S>>(&self, model: &M, state: &S) -> Result<usize, Error>
    where
        T: Store<M>,
    {
        self.store.key(model, state)
    }

    /// The number of `state`, or else the slot for it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn find(&self, key: usize, state: &S) -> Result<NodeId, Slot> {
        if Self::KEEPS_STATES {
            self.store.find(key, |id| self.state(id) == state)
        } else if self.labels.contains(key) {
            Ok(NodeId::new(key))
        } else {
            Err(Slot::of(key))
        }
    }

    /// The number of `state`, if the table has it.
    #[inline]
    pub fn id_of<M: Successors<State = S>>(&self, model: &M, state: &S) -> Option<NodeId>
    where
        T: Store<M>,
    {
        self.find(self.key(model, state).ok()?, state).ok()
    }

    /// Adds a state, and gives its number. A table that does not keep states gives the state back too.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn insert(
        &mut self,
        model: &impl Successors<State = S>,
        slot: Slot,
        state: S,
        label: L,
    ) -> Result<(NodeId, Option<S>), Error> {
        if !Self::KEEPS_STATES {
            self.labels.insert(slot.key, label);
            return Ok((NodeId::new(slot.key), Some(state)));
        }
        let id = NodeId::new(self.entries.len()).some().ok_or(Error::TableTooLarge)?;
        self.store.assign(slot, id);
        self.heap.add(model, &state);
        self.entries.push((state, label));
        Ok((id, None))
    }

    /// Replaces the label of a state that has been expanded, and so may be the parent of others.
    #[inline]
    pub fn revise(&mut self, id: NodeId, label: L) {
        self[id] = label;
        self.revision = self.revision.wrapping_add(1);
    }

    /// A number above every state's number. If the table keeps its states, this is how many it has.
    #[inline]
    pub fn len(&self) -> usize {
        if Self::KEEPS_STATES { self.entries.len() } else { self.labels.bound() }
    }

    /// The state numbered `id`, in a table that keeps its states.
    #[inline(always)]
    pub fn state(&self, id: NodeId) -> &S {
        &self.entries[id.index()].0
    }

    /// The states and their labels, in a table that keeps its states.
    #[inline]
    pub fn entries(&self) -> &[(S, L)] {
        &self.entries
    }

    /// Moves the entries to `other`. The table must be reset before it is used again.
    pub fn swap_entries(&mut self, other: &mut Vec<(S, L)>) {
        std::mem::swap(&mut self.entries, other);
    }

    /// Whether another state dominates `state`, among the [rivals](Self::add_rival) whose labels are
    /// `no_worse`. A store without dominance always gives `false`.
    #[inline(always)]
    pub fn is_dominated<M>(&mut self, model: &M, state: &S, no_worse: impl Fn(&L) -> bool) -> bool
    where
        M: Successors<State = S>,
        T: Store<M>,
    {
        let Some(rivals) = self.store.rivals() else { return false };
        let dominates = |id: &NodeId| {
            let (rival, label) = &self.entries[id.index()];
            no_worse(label) && T::Relation::dominates(model, rival, state) && rival != state
        };
        let hash = T::Relation::dominance_hash(&rivals.hasher, model, state);
        rivals.nodes.find(hash, dominates).is_some()
    }

    /// Lets the state `id` dominate later states. It replaces the rivals that it dominates, if their
    /// labels are `no_better` than its own.
    #[inline(always)]
    pub fn add_rival<M: Successors<State = S>>(
        &mut self,
        model: &M,
        id: NodeId,
        no_better: impl Fn(&L) -> bool,
    ) -> Result<(), Error>
    where
        T: Store<M>,
    {
        let Some(rivals) = self.store.rivals() else { return Ok(()) };
        let state = &self.entries[id.index()].0;
        let hash = T::Relation::dominance_hash(&rivals.hasher, model, state);
        rivals.nodes.remove(hash, |id| {
            let (rival, label) = &self.entries[id.index()];
            no_better(label) && T::Relation::dominates(model, state, rival)
        });
        rivals.nodes.push(hash, id)
    }

    #[cfg(feature = "parallel")]
    pub fn heap_bytes(&self) -> usize {
        self.heap.0
    }

    /// Whether the table has outgrown the cache.
    #[inline]
    pub fn is_large(&self) -> bool {
        // The unit tests lower this, so that small graphs reach the code for large ones.
        self.len() >= if cfg!(test) { 3 } else { 1 << 14 }
    }

    /// Whether look-ups mostly wait for memory, so that a [`Batch`](super::Batch) saves time.
    #[inline]
    pub fn misses_cache(&self) -> bool {
        T::IS_HASHED && self.is_large()
    }

    /// Starts to fetch the slot for `key` into the cache.
    #[inline(always)]
    pub fn prefetch_slot(&self, key: usize) {
        self.store.prefetch(key);
    }

    /// Starts to fetch the state that probably has this `key`. It reads the slot.
    #[inline(always)]
    pub(super) fn prefetch_match(&self, key: usize) {
        self.prefetch(self.store.guess(key));
    }

    #[inline(always)]
    pub fn prefetch(&self, id: NodeId) {
        if Self::KEEPS_STATES {
            // An entry may reach into the cache line in which the next one starts.
            prefetch_index(&self.entries, id.index());
            prefetch_index(&self.entries, id.index() + 1);
        } else {
            self.labels.prefetch(id.index());
        }
    }
}

/// States that each have a parent, up to a start. A path is replayed from such a chain.
pub trait Tree<M: Successors, C: Cost> {
    /// A number above every state's number.
    fn size(&self) -> usize;

    fn parent(&self, id: NodeId) -> NodeId;

    /// The cost of the search's path to `id`, if the tree has it.
    fn g(&self, _: NodeId) -> Option<Sum<C>> {
        None
    }

    /// A number that changes whenever a state with children gets another parent.
    fn revision(&self) -> usize {
        0
    }

    /// Whether `state` is the state numbered `id`.
    fn holds(&self, model: &M, id: NodeId, state: &M::State) -> bool;

    /// `id`, its parent, and so on up to a start. It ends even if parents were to form a cycle.
    #[inline(always)]
    fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        std::iter::successors(id.some(), |&id| self.parent(id).some()).take(self.size())
    }
}

impl<M: Successors, C: Cost, L: Priced<C>, T: Store<M>> Tree<M, C> for Table<M::State, L, T> {
    #[inline(always)]
    fn size(&self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn parent(&self, id: NodeId) -> NodeId {
        self[id].parent()
    }

    #[inline(always)]
    fn g(&self, id: NodeId) -> Option<Sum<C>> {
        self[id].g()
    }

    #[inline(always)]
    fn revision(&self) -> usize {
        self.revision
    }

    #[inline(always)]
    fn holds(&self, model: &M, id: NodeId, state: &M::State) -> bool {
        if T::IS_HASHED {
            self.state(id) == state
        } else {
            self.key(model, state).is_ok_and(|key| key == id.index())
        }
    }
}

impl<S: State, L: Default, T: Index, const ALWAYS_KEEPS: bool> Footprint
    for Table<S, L, T, ALWAYS_KEEPS>
{
    fn bytes(&self) -> usize {
        if Self::KEEPS_STATES {
            // While the entries move to a larger block, the allocator may hold the old block too.
            let entries = self.entries.bytes() + self.entries.bytes() / 4;
            (entries + self.store.bytes(self.len())).saturating_add(self.heap.0)
        } else {
            self.labels.bytes()
        }
    }
}

impl<S: State, L: Default, T: Index, const ALWAYS_KEEPS: bool> ops::Index<NodeId>
    for Table<S, L, T, ALWAYS_KEEPS>
{
    type Output = L;

    #[inline(always)]
    fn index(&self, id: NodeId) -> &L {
        if Self::KEEPS_STATES { &self.entries[id.index()].1 } else { &self.labels[id.index()] }
    }
}

impl<S: State, L: Default, T: Index, const ALWAYS_KEEPS: bool> ops::IndexMut<NodeId>
    for Table<S, L, T, ALWAYS_KEEPS>
{
    #[inline(always)]
    fn index_mut(&mut self, id: NodeId) -> &mut L {
        if Self::KEEPS_STATES {
            &mut self.entries[id.index()].1
        } else {
            &mut self.labels[id.index()]
        }
    }
}

impl<S, L: Default, T: Default, const ALWAYS_KEEPS: bool> Default for Table<S, L, T, ALWAYS_KEEPS> {
    #[inline]
    fn default() -> Self {
        let (store, heap, labels) = Default::default();
        Self { store, entries: Vec::new(), heap, labels, revision: 0 }
    }
}
