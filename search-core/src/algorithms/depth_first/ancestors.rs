//! The states above the one that a depth-first search is at, with a constant-time test for them.
//!
//! That takes a hash table with chaining. States leave it in the reverse of the order in which they
//! came, so the one to remove is always first in its chain.

use crate::model::{Cost, InPlace, Path, State, Successors};
use crate::store::StateHasher;
use crate::store::memory::{clear_with_room, owned_bytes, vec_bytes};

/// So many that a state's bucket is nearly always empty, and the processor can bet on that.
const BUCKETS_PER_STATE: usize = 8;
const FEWEST_BUCKETS: usize = 256;
const NONE: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub struct Ancestors<S, A> {
    /// One for each state, from the start on.
    frames: Vec<Frame<A>>,
    /// The states, unless moves are made in place.
    states: Vec<S>,
    /// What those states own.
    heap_bytes: usize,
    /// For each bucket, the depth of its deepest state.
    buckets: Vec<u32>,
    hasher: StateHasher,
}

#[derive(Clone, Debug)]
struct Frame<A> {
    /// What leads to the state, unless it is the start.
    action: Option<A>,
    hash: u32,
    /// The depth of the next state in the same bucket.
    next_in_bucket: u32,
    /// Whether the saved path goes through here too.
    is_saved: bool,
}

/// A copy of a path, whose vectors are reused.
#[derive(Clone, Debug)]
pub struct SavedPath<S, A> {
    states: Vec<S>,
    actions: Vec<A>,
}

impl<S: State, A: Clone> Ancestors<S, A> {
    #[inline]
    pub fn len(&self) -> usize {
        self.frames.len()
    }

    #[inline(always)]
    pub fn hash(&self, state: &S) -> u32 {
        (self.hasher.hash(state) >> 32) as u32
    }

    /// The last state, unless moves are made in place.
    #[inline]
    pub fn parent(&self) -> Option<&S> {
        self.states.last()
    }

    pub fn clear(&mut self) {
        let mask = self.buckets.len().wrapping_sub(1);
        for frame in self.frames.drain(..) {
            if let Some(bucket) = self.buckets.get_mut(frame.hash as usize & mask) {
                *bucket = NONE;
            }
        }
        clear_with_room(&mut self.frames);
        clear_with_room(&mut self.states);
        self.heap_bytes = 0;
    }

    /// Adds the state that `action` leads to. An acyclic model's has no `hash`.
    #[inline(always)]
    pub fn push<M>(&mut self, model: &M, action: Option<A>, state: Option<S>, hash: Option<u32>)
    where
        M: Successors<State = S, Action = A>,
    {
        let next_in_bucket = hash.map_or(NONE, |hash| {
            if self.len() * BUCKETS_PER_STATE >= self.buckets.len() {
                self.grow_table();
            }
            self.link(hash, self.len())
        });
        self.frames.push(Frame {
            action,
            hash: hash.unwrap_or(0),
            next_in_bucket,
            is_saved: false,
        });
        if let Some(state) = state {
            self.heap_bytes += owned_bytes(model, &state);
            self.states.push(state);
        }
    }

    /// Keeps the first `len` states, and gives `undo` the action of each of the rest, last first.
    #[inline(always)]
    pub fn truncate<M>(&mut self, model: &M, len: usize, mut undo: impl FnMut(&A))
    where
        M: Successors<State = S, Action = A>,
    {
        for frame in self.frames[len..].iter().rev() {
            if !model.is_acyclic() {
                let bucket = self.bucket(frame.hash);
                self.buckets[bucket] = frame.next_in_bucket;
            }
            frame.action.iter().for_each(&mut undo);
        }
        self.frames.truncate(len);
        if model.as_in_place().is_none() {
            let dropped = self.states.iter().skip(len).map(|state| owned_bytes(model, state));
            self.heap_bytes -= dropped.sum::<usize>();
            self.states.truncate(len);
        }
    }

    /// Whether `state`, which `action` leads to from the last ancestor, is an ancestor too.
    #[inline(always)]
    pub fn contains<M>(&self, model: &M, action: &A, state: &S, hash: u32) -> bool
    where
        M: Successors<State = S, Action = A>,
    {
        let mut depth = self.buckets[self.bucket(hash)] as usize;
        while let Some(frame) = self.frames.get(depth) {
            if frame.hash == hash
                && match model.as_in_place() {
                    Some(moves) => self.state_at(depth, &*moves, action.clone(), state) == *state,
                    None => self.states[depth] == *state,
                }
            {
                return true;
            }
            depth = frame.next_in_bucket as usize;
        }
        false
    }

    /// Works out an ancestor of `state` by taking back moves.
    #[cold]
    fn state_at<M>(&self, depth: usize, moves: &M, last: A, state: &S) -> S
    where
        M: InPlace<State = S, Action = A> + ?Sized,
    {
        let earlier = self.frames[depth + 1..].iter().filter_map(|frame| frame.action.as_ref());
        let mut ancestor = state.clone();
        earlier.chain([&last]).rev().for_each(|action| moves.undo(&mut ancestor, action));
        ancestor
    }

    #[inline]
    fn bucket(&self, hash: u32) -> usize {
        hash as usize & (self.buckets.len() - 1)
    }

    /// Puts `depth` first in its bucket, and gives what was first before.
    #[inline]
    fn link(&mut self, hash: u32, depth: usize) -> u32 {
        let bucket = self.bucket(hash);
        std::mem::replace(&mut self.buckets[bucket], depth as u32)
    }

    #[cold]
    fn grow_table(&mut self) {
        let buckets = FEWEST_BUCKETS.max(2 * self.buckets.len());
        self.buckets.clear();
        self.buckets.resize(buckets, NONE);
        for depth in 0..self.len() {
            self.frames[depth].next_in_bucket = self.link(self.frames[depth].hash, depth);
        }
    }

    /// Copies the path that ends in `action` and `end`. That takes time only for what has changed
    /// since the last copy.
    #[inline(never)]
    pub fn save<M>(&mut self, model: &M, action: Option<A>, end: S, saved: &mut SavedPath<S, A>)
    where
        M: Successors<State = S, Action = A>,
    {
        let SavedPath { states, actions } = saved;
        let shared = self.frames.iter().rposition(|frame| frame.is_saved).map_or(0, |at| at + 1);
        states.truncate(shared);
        actions.truncate(shared.saturating_sub(1));
        for frame in &mut self.frames[shared..] {
            frame.is_saved = true;
            actions.extend(frame.action.clone());
        }
        actions.extend(action);
        if let Some(moves) = model.as_in_place() {
            states.push(end);
            for action in actions[shared..].iter().rev() {
                let mut before = states[states.len() - 1].clone();
                moves.undo(&mut before, action);
                states.push(before);
            }
            states[shared..].reverse();
        } else {
            states.extend_from_slice(&self.states[shared..]);
            states.push(end);
        }
    }

    /// The bytes of the path to a state that owns `end_bytes`, and of two copies of it: the saved
    /// one, and the one that the user gets.
    pub fn bytes(&self, model: &impl Successors<State = S, Action = A>, end_bytes: usize) -> usize {
        let len = self.len() + 1;
        let (states, own_heap, copy_heap) = match model.as_in_place() {
            Some(_) => (0, end_bytes.saturating_mul(3), end_bytes.saturating_mul(len)),
            None => (len, self.heap_bytes + end_bytes, self.heap_bytes + end_bytes),
        };
        let table = if model.is_acyclic() { 0 } else { vec_bytes::<[u32; BUCKETS_PER_STATE]>(len) };
        let own = vec_bytes::<Frame<A>>(len) + vec_bytes::<S>(states) + table;
        let copies = vec_bytes::<(S, A)>(len) + len * size_of::<(S, A)>();
        (own + copies).saturating_add(own_heap).saturating_add(copy_heap.saturating_mul(2))
    }
}

impl<S: State, A: Clone> SavedPath<S, A> {
    /// Becomes a path of no moves, or none. There must be no ancestors.
    pub fn reset(&mut self, start: Option<&S>) {
        clear_with_room(&mut self.states);
        self.actions.clear();
        self.states.extend(start.cloned());
    }

    pub fn to_path<C: Cost>(&self, cost: impl FnOnce(usize) -> C) -> Option<Path<S, A, C>> {
        let Self { states, actions } = self;
        let copy = || Path::from_parts(states.clone(), actions.clone(), cost(actions.len()));
        (!states.is_empty()).then(copy)
    }
}

impl<S, A> Default for Ancestors<S, A> {
    fn default() -> Self {
        let (frames, states, buckets, hasher) = Default::default();
        Self { frames, states, heap_bytes: 0, buckets, hasher }
    }
}

impl<S, A> Default for SavedPath<S, A> {
    fn default() -> Self {
        Self { states: Vec::new(), actions: Vec::new() }
    }
}
