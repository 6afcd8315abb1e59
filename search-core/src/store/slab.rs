//! The open states of a best-first search whose table does not keep states.

use super::label::NodeId;
use super::memory::{Footprint, Heap, clear_with_room};
use crate::model::Successors;

/// What the open list holds in place of a state: a place in a [`Slab`], or else the state's [`NodeId`].
pub type Ticket = u32;

/// A vector whose places are used again, the most recently freed first, while it is still in the cache.
#[derive(Clone, Debug)]
pub struct Slab<S> {
    /// A free place keeps its old state, and links to the next free place.
    places: Vec<(NodeId, S)>,
    first_free: NodeId,
    heap: Heap,
}

impl<S> Slab<S> {
    #[inline]
    pub fn clear(&mut self) {
        clear_with_room(&mut self.places);
        (self.first_free, self.heap) = Default::default();
    }

    #[inline(always)]
    pub fn insert(&mut self, model: &impl Successors<State = S>, id: NodeId, state: S) -> Ticket {
        self.heap.add(model, &state);
        let Some(place) = self.places.get_mut(self.first_free.index()) else {
            self.places.push((id, state));
            return self.places.len() as Ticket - 1;
        };
        let (next_free, old) = std::mem::replace(place, (id, state));
        self.heap.remove(model, &old);
        std::mem::replace(&mut self.first_free, next_free).0
    }

    #[inline(always)]
    pub fn get(&self, ticket: Ticket) -> (NodeId, &S) {
        let (id, state) = &self.places[ticket as usize];
        (*id, state)
    }

    #[inline(always)]
    pub fn free(&mut self, ticket: Ticket) {
        self.places[ticket as usize].0 = std::mem::replace(&mut self.first_free, NodeId(ticket));
    }
}

impl<S> Footprint for Slab<S> {
    fn bytes(&self) -> usize {
        (&self.places, self.heap.0).bytes()
    }
}

impl<S> Default for Slab<S> {
    fn default() -> Self {
        Self { places: Vec::new(), first_free: NodeId::NONE, heap: Heap::default() }
    }
}
