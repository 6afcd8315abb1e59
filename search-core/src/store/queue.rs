//! A table whose states also wait in a queue, one layer after another.
//!
//! A table that keeps its states has them in the order of their arrival, so the queue is only a
//! position in that table. Otherwise the queue holds the states that wait.

use std::collections::VecDeque;

use super::index::{Index, Slot, Store};
use super::label::NodeId;
use super::memory::{Footprint, Heap, vec_bytes};
use super::table::Table;
use crate::model::{Error, State, Successors};

#[derive(Clone, Debug)]
pub struct Queue<S, L, T, const LISTS: bool = false> {
    pub table: Table<S, L, T, LISTS>,
    /// The waiting states, if the table does not keep them.
    waiting: VecDeque<S>,
    heap: Heap,
    /// The longest that the queue has been at the start of a layer. It still has room for that many.
    longest: usize,
    /// How many states have left the queue.
    popped: usize,
    /// What `popped` will be at the end of the current layer.
    layer_end: usize,
}

impl<S: State, L: Default, T: Index, const LISTS: bool> Queue<S, L, T, LISTS> {
    const IS_IN_TABLE: bool = Table::<S, L, T, LISTS>::KEEPS_STATES;

    /// Empties the table, and makes `roots` the first layer. Each root gets `label()`.
    #[inline]
    pub fn reset<M: Successors<State = S>>(
        &mut self,
        model: &M,
        roots: impl IntoIterator<Item = S>,
        label: impl Fn() -> L,
    ) -> Result<(), Error>
    where
        T: Store<M>,
    {
        self.waiting.clear();
        (self.heap, self.longest, self.popped, self.layer_end) = Default::default();
        self.table.reset(model)?;
        for root in roots {
            if let Err(slot) = self.table.find(self.table.key(model, &root)?, &root) {
                self.push(model, slot, root, label())?;
            }
        }
        self.next_layer();
        Ok(())
    }

    /// Adds a state to the table, and to the next layer.
    #[inline(always)]
    pub fn push(
        &mut self,
        model: &impl Successors<State = S>,
        slot: Slot,
        state: S,
        label: L,
    ) -> Result<NodeId, Error> {
        let (id, state) = self.table.insert(model, slot, state, label)?;
        if let Some(state) = state {
            self.heap.add(model, &state);
            self.waiting.push_back(state);
        }
        Ok(id)
    }

    /// The number of waiting states.
    #[inline]
    pub fn len(&self) -> usize {
        if Self::IS_IN_TABLE { self.table.len() - self.popped } else { self.waiting.len() }
    }

    /// The state that has `place` others before it in the queue.
    #[inline(always)]
    pub fn get<M: Successors<State = S>>(&self, model: &M, place: usize) -> (NodeId, &S)
    where
        T: Store<M>,
    {
        if Self::IS_IN_TABLE {
            let id = NodeId::new(self.popped + place);
            (id, self.table.state(id))
        } else {
            let state = &self.waiting[place];
            (self.table.key(model, state).map_or(NodeId::NONE, NodeId::new), state)
        }
    }

    /// The next state of the current layer. It stays in the queue, so a search can pause before it has
    /// finished with it.
    #[inline(always)]
    pub fn front<M: Successors<State = S>>(&self, model: &M) -> Option<(NodeId, &S)>
    where
        T: Store<M>,
    {
        if self.is_layer_done() { None } else { Some(self.get(model, 0)) }
    }

    #[inline(always)]
    pub fn pop(&mut self, model: &impl Successors<State = S>) {
        self.popped += 1;
        if !Self::IS_IN_TABLE
            && let Some(state) = self.waiting.pop_front()
        {
            self.heap.remove(model, &state);
        }
    }

    #[inline(always)]
    pub fn is_layer_done(&self) -> bool {
        self.popped == self.layer_end
    }

    /// Makes the waiting states the current layer.
    #[inline]
    pub fn next_layer(&mut self) {
        self.layer_end = self.popped + self.len();
        self.longest = self.longest.max(self.waiting.len());
    }
}

impl<S: State, L: Default, T: Index, const LISTS: bool> Footprint for Queue<S, L, T, LISTS> {
    fn bytes(&self) -> usize {
        let waiting = vec_bytes::<S>(self.longest.max(self.waiting.len()));
        (&self.table, waiting.saturating_add(self.heap.0)).bytes()
    }
}

impl<S, L: Default, T: Default, const LISTS: bool> Default for Queue<S, L, T, LISTS> {
    #[inline]
    fn default() -> Self {
        let (table, waiting, heap) = Default::default();
        Self { table, waiting, heap, longest: 0, popped: 0, layer_end: 0 }
    }
}
