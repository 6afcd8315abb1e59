//! Finding the way back from a goal, through layers that keep no parents.
//!
//! Moves may go only one way, so the states of a layer are expanded again, until one has a move to the
//! target. That lists half of the search's moves a second time on average, but needs no sorting.

use std::collections::VecDeque;
use std::ops::Range;

use super::explorer::{Explorer, LastMove};
use super::pieces::{SHORTEST_PIECE, spread};
use crate::engine::{Control, Symmetry};
use crate::model::{Error, Key, Packing};
use crate::store::memory::owned_bytes;
use crate::store::sorted::{List, Plan};

#[derive(Clone, Debug)]
pub struct Trace<K> {
    /// The end of the path, from the goal backwards.
    chain: Vec<K>,
    /// The states of all the expanded layers, one layer after another.
    history: List<K>,
    /// The size of each layer that has no state in the chain yet. The last of these is being searched.
    counts: Vec<u64>,
    /// The position in the history where that layer ends.
    end: u64,
    /// The next few states of that layer.
    waiting: VecDeque<K>,
    /// The positions of its further states.
    unread: Range<u64>,
    /// How many states a thread gets at a time.
    piece_len: usize,
}

impl<K: Key> Trace<K> {
    /// The trace of a path that begins at its goal.
    pub fn at_start(goal: K) -> Self {
        let (history, counts, waiting) = Default::default();
        Self { chain: vec![goal], history, counts, end: 0, waiting, unread: 0..0, piece_len: 0 }
    }

    /// Takes over from an `explorer` whose current layer has a move to a goal.
    pub fn new(explorer: Explorer<K>, LastMove { from, to }: LastMove<K>) -> Self {
        let piece_len = explorer.longest_piece();
        let Explorer { layers, counts, unrecorded, .. } = explorer;
        let (mut history, end) = (layers.history, counts.iter().sum());
        history.append(List::of(&unrecorded.unwrap_or_default(), &layers.plan));
        let mut trace = Self { history, counts, end, piece_len, ..Self::at_start(to) };
        trace.chain.reserve_exact(trace.counts.len());
        trace.extend(from);
        trace
    }

    /// Adds `key`, from the layer that is being searched, to the chain. Then turns to the layer before.
    fn extend(&mut self, key: K) {
        self.chain.push(key);
        self.end -= self.counts.pop().unwrap_or(0);
        self.waiting.clear();
        self.unread = self.end - self.counts.last().unwrap_or(&0)..self.end;
    }

    /// The chain, once it has come to a start.
    pub fn whole_chain(&self) -> Option<&[K]> {
        self.counts.is_empty().then_some(&self.chain)
    }

    /// Extends the chain to a start.
    pub fn complete<M: Packing<Key = K> + Sync, O>(
        &mut self,
        model: &M,
        plan: &Plan,
        control: &mut Control<'_, u32, O>,
    ) -> Result<(), Error> {
        if !self.counts.is_empty() {
            let bytes = self.make_room(model, plan)?;
            control.ledger.meter.check_memory(|| bytes)?;
        }
        while let (Some(&target), false) = (self.chain.last(), self.counts.is_empty()) {
            let leads_to_target = |key| {
                let state = model.unpack(key);
                let mut moves = model.successors(&state).into_iter();
                moves.any(|(_, next)| model.pack(&Symmetry::Used.reduce(model, next)) == target)
            };
            if self.waiting.is_empty() {
                let Range { start, end } = self.unread;
                self.unread.start = end.min(start + (plan.pieces * self.piece_len) as u64);
                self.waiting = self.history.read(start..self.unread.start)?.into();
            }
            let key = self.waiting.pop_front().ok_or(Error::MissingMove)?;
            if leads_to_target(key) {
                self.extend(key);
            } else if self.waiting.len() >= SHORTEST_PIECE {
                let keys = self.waiting.as_slices().0;
                let pieces = spread(keys, self.piece_len, plan, control.ledger, |worker| {
                    (worker.run(|key, control| control.poll().is_ok() && !leads_to_target(key)), ())
                });
                let passed: usize = pieces.iter().map(|piece| piece.len).sum();
                self.waiting.drain(..passed);
            }
            control.poll()?;
        }
        (self.history, self.counts, self.waiting) = Default::default();
        Ok(())
    }

    /// Moves the history to a file if the path needs its memory. Gives the bytes that count towards the limit.
    fn make_room<M: Packing<Key = K>>(&mut self, model: &M, plan: &Plan) -> Result<usize, Error> {
        // The path is made from a copy of its states.
        let state_bytes = size_of::<M::State>() + owned_bytes(model, &model.unpack(self.chain[0]));
        let step_bytes = size_of::<K>() + 2 * state_bytes + size_of::<M::Action>();
        let path_bytes = (self.chain.len() + self.counts.len()) * step_bytes;
        if let Some(folder) = &plan.folder
            && self.history.bytes() + path_bytes > plan.room
        {
            self.history.spill(folder)?;
        }
        Ok(plan.charge(self.history.bytes() + path_bytes))
    }
}
