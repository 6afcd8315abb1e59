//! The moves that a depth-first search has yet to try.

use crate::model::Successors;
use crate::store::memory::{bytes_of, owned_bytes};

/// The moves at every depth, in one stack.
#[derive(Clone, Debug)]
pub struct Untried<S, A, L> {
    moves: Vec<Move<A, L>>,
    /// Their states, unless moves are made in place.
    states: Vec<S>,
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
    #[inline]
    pub fn len(&self) -> usize {
        self.moves.len()
    }

    pub fn clear(&mut self) {
        self.moves.clear();
        self.states.clear();
        self.starts.clear();
        self.heap_bytes = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, model: &impl Successors<State = S>, next: Move<A, L>, state: Option<S>) {
        self.moves.push(next);
        if let Some(state) = state {
            self.heap_bytes += owned_bytes(model, &state);
            self.states.push(state);
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Move<A, L>> {
        self.moves.pop()
    }

    /// The state of the move that was popped, if moves are not made in place.
    #[inline(always)]
    pub fn pop_state(&mut self, model: &impl Successors<State = S>) -> Option<S> {
        self.states.pop().inspect(|state| self.heap_bytes -= owned_bytes(model, state))
    }

    /// Makes the moves above the first `len` come out in the order in which they were pushed.
    #[inline(always)]
    pub fn reverse_above(&mut self, model: &impl Successors<State = S>, len: usize) {
        if self.len() > len + 1 {
            self.moves[len..].reverse();
            if model.as_in_place().is_none() {
                self.states[len..].reverse();
            }
        }
    }

    pub fn truncate(&mut self, model: &impl Successors<State = S>, len: usize) {
        while self.len() > len {
            self.pop();
            self.pop_state(model);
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
        self.moves.iter().map(|next| next.label).chain(self.starts.iter().map(|&(_, label)| label))
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.moves) + bytes_of(&self.states) + self.heap_bytes
    }
}

impl<S, A, L> Default for Untried<S, A, L> {
    fn default() -> Self {
        Self { moves: Vec::new(), states: Vec::new(), starts: Vec::new(), heap_bytes: 0 }
    }
}
