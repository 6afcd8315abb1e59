//! The moves that a depth-first search has yet to try.

use crate::model::Successors;
use crate::store::memory::{bytes_of, clear_with_room, owned_bytes};

/// The moves at every depth, in one stack.
#[derive(Clone, Debug)]
pub struct Untried<S, A, L> {
    /// The stack if the model lists states.
    listed: Vec<(Move<A, L>, S)>,
    /// The stack if it moves in place.
    in_place: Vec<Move<A, L>>,
    /// The starts, which come after every move.
    starts: Vec<(S, L)>,
    /// What the states and the starts own.
    heap_bytes: usize,
}

#[derive(Clone, Debug)]
pub struct Move<A, L> {
    pub action: A,
    pub label: L,
    /// That of the state that it leads to.
    pub depth: usize,
}

impl<S, A, L: Copy> Untried<S, A, L> {
    /// The number of moves.
    #[inline(always)]
    pub fn len(&self, model: &impl Successors) -> usize {
        if model.as_in_place().is_some() { self.in_place.len() } else { self.listed.len() }
    }

    pub fn clear(&mut self) {
        clear_with_room(&mut self.listed);
        self.in_place.clear();
        self.starts.clear();
        self.heap_bytes = 0;
    }

    /// `state` is `None` for a move in place.
    #[inline(always)]
    pub fn push(&mut self, model: &impl Successors<State = S>, next: Move<A, L>, state: Option<S>) {
        let Some(state) = state else { return self.in_place.push(next) };
        self.heap_bytes += owned_bytes(model, &state);
        self.listed.push((next, state));
    }

    #[inline(always)]
    pub fn pop(&mut self, model: &impl Successors<State = S>) -> Option<(Move<A, L>, Option<S>)> {
        if model.as_in_place().is_some() {
            return Some((self.in_place.pop()?, None));
        }
        let (next, state) = self.listed.pop()?;
        self.heap_bytes -= owned_bytes(model, &state);
        Some((next, Some(state)))
    }

    /// Makes the moves above the first `len` come out in the order in which they were pushed.
    #[inline(always)]
    pub fn reverse_above(&mut self, model: &impl Successors, len: usize) {
        if self.len(model) > len + 1 {
            match model.as_in_place() {
                Some(_) => self.in_place[len..].reverse(),
                None => self.listed[len..].reverse(),
            }
        }
    }

    #[cold]
    pub fn truncate(&mut self, model: &impl Successors<State = S>, len: usize) {
        while self.len(model) > len {
            self.pop(model);
        }
    }

    pub fn push_start(&mut self, model: &impl Successors<State = S>, start: S, label: L) {
        self.heap_bytes += owned_bytes(model, &start);
        self.starts.push((start, label));
    }

    pub fn pop_start(&mut self, model: &impl Successors<State = S>) -> Option<(S, L)> {
        self.starts.pop().inspect(|(start, _)| self.heap_bytes -= owned_bytes(model, start))
    }

    pub fn reverse_starts(&mut self) {
        self.starts.reverse();
    }

    pub fn labels(&self) -> impl Iterator<Item = L> {
        let moves = self.listed.iter().map(|(next, _)| next).chain(&self.in_place);
        moves.map(|next| next.label).chain(self.starts.iter().map(|&(_, label)| label))
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.listed) + bytes_of(&self.in_place) + self.heap_bytes
    }
}

impl<S, A, L> Default for Untried<S, A, L> {
    fn default() -> Self {
        Self { listed: Vec::new(), in_place: Vec::new(), starts: Vec::new(), heap_bytes: 0 }
    }
}
