//! States that wait outside a table.

use super::memory::{Footprint, Heap, clear_with_room, vec_bytes};
use crate::model::Successors;

/// A stack of states, each with a note `N`.
#[derive(Clone, Debug)]
pub struct Stack<S, N> {
    items: Vec<(S, N)>,
    heap: Heap,
    /// The most items since the stack was cleared. It still has room for them.
    peak: usize,
}

impl<S, N> Stack<S, N> {
    #[inline]
    pub fn clear(&mut self) {
        clear_with_room(&mut self.items);
        (self.heap, self.peak) = Default::default();
    }

    #[inline(always)]
    pub fn push(&mut self, model: &impl Successors<State = S>, state: S, note: N) {
        self.heap.add(model, &state);
        self.items.push((state, note));
    }

    #[inline(always)]
    pub fn pop(&mut self, model: &impl Successors<State = S>) -> Option<(S, N)> {
        self.items.pop().inspect(|(state, _)| self.heap.remove(model, state))
    }

    #[inline]
    pub fn top(&self) -> Option<&S> {
        self.items.last().map(|(state, _)| state)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Reverses the items above the lowest `older`, so that they come off in the order of their arrival.
    #[inline(always)]
    pub fn reverse_above(&mut self, older: usize) {
        self.items[older..].reverse();
        self.peak = self.peak.max(self.items.len());
    }
}

impl<S, N> Footprint for Stack<S, N> {
    fn bytes(&self) -> usize {
        vec_bytes::<(S, N)>(self.peak.max(self.len())).saturating_add(self.heap.0)
    }
}

impl<S, N> Default for Stack<S, N> {
    fn default() -> Self {
        Self { items: Vec::new(), heap: Heap::default(), peak: 0 }
    }
}
