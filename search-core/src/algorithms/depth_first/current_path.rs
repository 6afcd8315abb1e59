//! The path that a depth-first search is on, which tells in constant time if a state is on it.
//!
//! That takes a hash table with chaining. States leave it in the reverse of the order in which they
//! came, so the one to remove is always first in its chain.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use crate::model::{Cost, InPlace, Path, State, Successors};
use crate::store::memory::{owned_bytes, vec_bytes};

/// So many that a state's bucket is nearly always empty, and the processor can bet on that.
const FEWEST_BUCKETS: usize = 1024;
const BUCKETS_PER_STATE: usize = 4;
const NONE: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub struct CurrentPath<S, A> {
    /// One for each state, from the start on.
    frames: Vec<Frame<A>>,
    /// Every state, or just the last if moves are made in place.
    pub states: Vec<S>,
    /// If moves are made in place, a copy of the last state to try them out on.
    pub twin: Option<S>,
    /// What the states own, unless moves are made in place.
    heap_bytes: usize,
    /// For each bucket, the depth of its deepest state.
    buckets: Vec<u32>,
    saved_states: Vec<S>,
    saved_actions: Vec<A>,
}

#[derive(Clone, Debug)]
struct Frame<A> {
    action: Option<A>,
    hash: u32,
    /// The depth of the next state in the same bucket.
    next_in_bucket: u32,
    /// Whether the saved path goes through here too.
    is_saved: bool,
}

/// The end of the path, borrowed for an expansion.
pub struct Tip<'a, S, A> {
    pub state: &'a S,
    /// The state before, unless moves are made in place.
    pub parent: Option<&'a S>,
    pub action: Option<&'a A>,
    pub twin: &'a mut Option<S>,
}

impl<S: State, A: Clone> CurrentPath<S, A> {
    /// The number of states.
    #[inline]
    pub fn len(&self) -> usize {
        self.frames.len()
    }

    #[inline]
    pub fn end(&self) -> &S {
        &self.states[self.states.len() - 1]
    }

    #[inline(always)]
    pub fn tip(&mut self) -> Tip<'_, S, A> {
        let (state, earlier) = self.states.split_last().expect("the path has a start");
        let action = self.frames.last().and_then(|frame| frame.action.as_ref());
        Tip { state, parent: earlier.last(), action, twin: &mut self.twin }
    }

    /// Forgets the path, but not the saved one.
    pub fn clear(&mut self) {
        let mask = self.buckets.len().wrapping_sub(1);
        for frame in self.frames.drain(..) {
            if let Some(bucket) = self.buckets.get_mut(frame.hash as usize & mask) {
                *bucket = NONE;
            }
        }
        self.states.clear();
        (self.twin, self.heap_bytes) = (None, 0);
    }

    /// Adds a state, which `action` leads to or which is the start. It is `None` for a move in
    /// place. Tells whether the path is still simple.
    #[inline(always)]
    pub fn push<M>(&mut self, model: &M, action: Option<A>, state: Option<S>) -> bool
    where
        M: Successors<State = S, Action = A>,
    {
        if let Some(state) = state {
            self.heap_bytes += owned_bytes(model, &state);
            self.states.push(state);
        } else if let (Some(moves), Some(action)) = (model.as_in_place(), &action) {
            moves.apply(&mut self.states[0], action);
            if let Some(twin) = &mut self.twin {
                moves.apply(twin, action);
            }
        }
        if model.is_acyclic() {
            self.frames.push(Frame { action, hash: 0, next_in_bucket: NONE, is_saved: false });
            return true;
        }
        if self.len() * BUCKETS_PER_STATE >= self.buckets.len() {
            self.grow_table();
        }
        let hash = FixedState::default().hash_one(self.end()) as u32;
        let bucket = self.bucket(hash);
        let next_in_bucket = std::mem::replace(&mut self.buckets[bucket], self.frames.len() as u32);
        self.frames.push(Frame { action, hash, next_in_bucket, is_saved: false });
        next_in_bucket == NONE || !self.ends_in_cycle(model)
    }

    /// Removes the last state, and gives back what [`push`](Self::push) took.
    #[inline(always)]
    pub fn pop<M>(&mut self, model: &M) -> (Option<A>, Option<S>)
    where
        M: Successors<State = S, Action = A>,
    {
        let Some(Frame { action, hash, next_in_bucket, .. }) = self.frames.pop() else {
            return (None, None);
        };
        if !model.is_acyclic() {
            let bucket = self.bucket(hash);
            self.buckets[bucket] = next_in_bucket;
        }
        if let (Some(moves), Some(action)) = (model.as_in_place(), &action) {
            moves.undo(&mut self.states[0], action);
            if let Some(twin) = &mut self.twin {
                moves.undo(twin, action);
            }
            return (Some(action.clone()), None);
        }
        let state = self.states.pop();
        self.heap_bytes -= state.as_ref().map_or(0, |state| owned_bytes(model, state));
        (action, state)
    }

    #[inline(always)]
    pub fn truncate(&mut self, model: &impl Successors<State = S, Action = A>, len: usize) {
        while self.len() > len {
            self.pop(model);
        }
    }

    #[inline]
    fn bucket(&self, hash: u32) -> usize {
        hash as usize & (self.buckets.len() - 1)
    }

    #[cold]
    fn grow_table(&mut self) {
        let buckets = FEWEST_BUCKETS.max(2 * self.buckets.len());
        self.buckets.clear();
        self.buckets.resize(buckets, NONE);
        for depth in 0..self.len() {
            let bucket = self.bucket(self.frames[depth].hash);
            self.frames[depth].next_in_bucket = self.buckets[bucket];
            self.buckets[bucket] = depth as u32;
        }
    }

    /// Whether the last state is on the path twice.
    #[inline(never)]
    fn ends_in_cycle(&self, model: &impl Successors<State = S, Action = A>) -> bool {
        let Frame { hash, next_in_bucket: mut depth, .. } = self.frames[self.len() - 1];
        while let Some(frame) = self.frames.get(depth as usize) {
            if frame.hash == hash && self.ends_as_at(model, depth as usize) {
                return true;
            }
            depth = frame.next_in_bucket;
        }
        false
    }

    fn ends_as_at(&self, model: &impl Successors<State = S, Action = A>, depth: usize) -> bool {
        let Some(moves) = model.as_in_place() else { return self.states[depth] == *self.end() };
        let mut earlier = self.end().clone();
        self.actions_after(depth).rev().for_each(|action| moves.undo(&mut earlier, action));
        earlier == *self.end()
    }

    fn actions_after(&self, depth: usize) -> impl DoubleEndedIterator<Item = &A> {
        self.frames[depth + 1..].iter().filter_map(|frame| frame.action.as_ref())
    }

    /// Copies the path, in time that grows only with what has changed since the last copy.
    #[inline(never)]
    pub fn save(&mut self, model: &impl Successors<State = S, Action = A>) {
        let shared = self.frames.iter().rposition(|frame| frame.is_saved).map_or(0, |at| at + 1);
        self.saved_states.truncate(shared);
        self.saved_actions.truncate(shared.saturating_sub(1));
        for frame in &mut self.frames[shared..] {
            frame.is_saved = true;
            self.saved_actions.extend(frame.action.clone());
        }
        let Some(moves) = model.as_in_place() else {
            return self.saved_states.extend_from_slice(&self.states[shared..]);
        };
        let mut state = self.end().clone();
        for frame in self.frames[shared..].iter().rev() {
            self.saved_states.push(state.clone());
            frame.action.iter().for_each(|action| moves.undo(&mut state, action));
        }
        self.saved_states[shared..].reverse();
    }

    /// Makes the saved path one of no moves, or none. The current path must be empty.
    pub fn save_only(&mut self, start: Option<&S>) {
        self.saved_states.clear();
        self.saved_actions.clear();
        self.saved_states.extend(start.cloned());
    }

    pub fn saved<C: Cost>(&self, cost: impl FnOnce(usize) -> C) -> Option<Path<S, A, C>> {
        let Self { saved_states: states, saved_actions: actions, .. } = self;
        (!states.is_empty())
            .then(|| Path::from_parts(states.clone(), actions.clone(), cost(actions.len())))
    }

    /// The bytes of the path and of two copies: the saved one, and the one that the user gets.
    pub fn bytes(&self, model: &impl Successors<State = S, Action = A>) -> usize {
        let len = self.len();
        let (own_heap, copy_heap) = if model.as_in_place().is_some() {
            let each = owned_bytes(model, self.end());
            (each.saturating_mul(3), each.saturating_mul(len))
        } else {
            (self.heap_bytes, self.heap_bytes)
        };
        let table = if model.is_acyclic() { 0 } else { vec_bytes::<[u32; BUCKETS_PER_STATE]>(len) };
        let own = vec_bytes::<Frame<A>>(len) + vec_bytes::<S>(self.states.len()) + table;
        let copies = vec_bytes::<(S, A)>(len) + len * size_of::<(S, A)>();
        (own + copies).saturating_add(own_heap).saturating_add(copy_heap.saturating_mul(2))
    }
}

impl<S, A> Default for CurrentPath<S, A> {
    fn default() -> Self {
        Self {
            frames: Vec::new(),
            states: Vec::new(),
            twin: None,
            heap_bytes: 0,
            buckets: Vec::new(),
            saved_states: Vec::new(),
            saved_actions: Vec::new(),
        }
    }
}
