//! A table whose states also wait in a queue, one layer after another.
//!
//! A table that keeps its states has them in the order of their arrival, so the queue is only a
//! position in that table. Otherwise the queue holds the states that wait.

use std::ops::Range;

use super::index::{Index, Slot, Store};
use super::label::NodeId;
use super::memory::{Footprint, Heap, vec_bytes};
use super::table::Table;
use crate::model::{Error, State, Successors};

#[derive(Clone, Debug)]
pub struct Queue<S, L, T, const ALWAYS_KEEPS: bool = false> {
    pub table: Table<S, L, T, ALWAYS_KEEPS>,
    /// The places of the current layer's waiting states, in the table or else in `layer`.
    front: Range<usize>,
    /// The current layer and the next one, if the table does not keep states.
    layer: Layer<S>,
    next: Layer<S>,
    /// The length of the longest layer so far. Both vectors may have room for that many.
    longest: usize,
}

#[derive(Clone, Debug)]
struct Layer<S> {
    states: Vec<S>,
    heap: Heap,
}

impl<S: State, L: Default, T: Index, const ALWAYS_KEEPS: bool> Queue<S, L, T, ALWAYS_KEEPS> {
    const IS_IN_TABLE: bool = Table::<S, L, T, ALWAYS_KEEPS>::KEEPS_STATES;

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
        self.next.clear();
        (self.front, self.longest) = (0..0, 0);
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
            self.next.heap.add(model, &state);
            self.next.states.push(state);
        }
        Ok(id)
    }

    /// The number of waiting states.
    #[inline]
    pub fn len(&self) -> usize {
        if Self::IS_IN_TABLE {
            self.table.len() - self.front.start
        } else {
            self.front.len() + self.next.states.len()
        }
    }

    /// The state that has `place` others before it in the queue.
    #[inline(always)]
    pub fn get<M: Successors<State = S>>(&self, model: &M, place: usize) -> (NodeId, &S)
    where
        T: Store<M>,
    {
        let place = self.front.start + place;
        if Self::IS_IN_TABLE {
            let id = NodeId::new(place);
            (id, self.table.state(id))
        } else {
            let state = self
                .layer
                .states
                .get(place)
                .unwrap_or_else(|| &self.next.states[place - self.front.end]);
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
    pub fn pop(&mut self) {
        self.front.start += 1;
    }

    #[inline(always)]
    pub fn is_layer_done(&self) -> bool {
        self.front.is_empty()
    }

    /// Makes the next layer the current one, which must be done.
    #[inline]
    pub fn next_layer(&mut self) {
        if Self::IS_IN_TABLE {
            self.front.end = self.table.len();
            return;
        }
        std::mem::swap(&mut self.layer, &mut self.next);
        self.next.clear();
        self.front = 0..self.layer.states.len();
        self.longest = self.longest.max(self.front.end);
    }
}

impl<S> Layer<S> {
    #[inline]
    fn clear(&mut self) {
        self.states.clear();
        self.heap = Heap::default();
    }
}

impl<S: State, L: Default, T: Index, const ALWAYS_KEEPS: bool> Footprint
    for Queue<S, L, T, ALWAYS_KEEPS>
{
    fn bytes(&self) -> usize {
        let room =
            |layer: &Layer<S>| (vec_bytes::<S>(self.longest.max(layer.states.len())), layer.heap.0);
        (&self.table, (room(&self.layer), room(&self.next))).bytes()
    }
}

impl<S, L: Default, T: Default, const ALWAYS_KEEPS: bool> Default for Queue<S, L, T, ALWAYS_KEEPS> {
    #[inline]
    fn default() -> Self {
        let layer = || Layer { states: Vec::new(), heap: Heap::default() };
        Self { table: Table::default(), front: 0..0, layer: layer(), next: layer(), longest: 0 }
    }
}
