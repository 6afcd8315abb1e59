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
use crate::store::Footprint;
use crate::store::memory::owned_bytes;
use crate::store::sorted::{Layers, List};

#[derive(Clone, Debug)]
pub struct Trace<K> {
    /// Only their history is left.
    pub layers: Layers<K>,
    /// The sizes of the layers that the chain has not come to.
    counts: Vec<u64>,
    /// The sum of `counts`.
    earlier: u64,
    /// The states of the path, from the goal backwards.
    chain: Vec<K>,
    /// The states that could come before the chain: the next few, and the positions of the others in the history.
    waiting: VecDeque<K>,
    unread: Range<u64>,
    piece_len: usize,
}

impl<K: Key> Trace<K> {
    /// The trace of a path that begins at its goal.
    pub fn at_start(goal: K) -> Self {
        let (layers, counts, waiting) = Default::default();
        Self { layers, counts, earlier: 0, chain: vec![goal], waiting, unread: 0..0, piece_len: 0 }
    }

    /// Takes over from an `explorer` whose current layer has a move to a goal.
    pub fn new(explorer: Explorer<K>, LastMove { from, to }: LastMove<K>) -> Self {
        let piece_len = explorer.longest_piece();
        let Explorer { mut layers, mut counts, unrecorded, .. } = explorer;
        layers.keep_only_history();
        layers.history.append(List::of(&unrecorded.unwrap_or_default(), &layers.plan));
        counts.pop();
        let earlier = counts.iter().sum();
        let mut trace = Self { layers, counts, earlier, piece_len, ..Self::at_start(to) };
        trace.extend(from);
        trace
    }

    /// Puts `key` before the chain, and turns to the layer before it.
    fn extend(&mut self, key: K) {
        self.chain.push(key);
        self.waiting.clear();
        self.unread = self.earlier - self.counts.last().unwrap_or(&0)..self.earlier;
    }

    /// The chain, once it has come to a start.
    pub fn whole_chain(&self) -> Option<&[K]> {
        self.counts.is_empty().then_some(&self.chain)
    }

    /// Extends the chain to a start.
    pub fn complete<M: Packing<Key = K> + Sync, O>(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, O>,
    ) -> Result<(), Error> {
        // The path is made from a copy of its states.
        let state_bytes = size_of::<M::State>() + owned_bytes(model, &model.unpack(self.chain[0]));
        let step_bytes = size_of::<K>() + 2 * state_bytes + size_of::<M::Action>();
        self.layers.other_bytes = (self.chain.len() + self.counts.len()) * step_bytes;
        self.layers.fit()?;
        control.ledger.meter.check_memory(|| self.layers.bytes())?;

        while let (Some(&count), Some(&target)) = (self.counts.last(), self.chain.last()) {
            let leads_to_target = |key| {
                let state = model.unpack(key);
                let mut moves = model.successors(&state).into_iter();
                moves.any(|(_, next)| model.pack(&Symmetry::Used.reduce(model, next)) == target)
            };
            if self.waiting.is_empty() {
                let Range { start, end } = self.unread;
                self.unread.start =
                    end.min(start + (self.layers.plan.pieces * self.piece_len) as u64);
                self.waiting = self.layers.history.read(start..self.unread.start)?.into();
            }
            let key = self.waiting.pop_front().ok_or(Error::MissingMove)?;
            if leads_to_target(key) {
                self.counts.pop();
                self.earlier -= count;
                self.extend(key);
            } else if self.waiting.len() >= SHORTEST_PIECE {
                let (keys, piece_len) = (self.waiting.as_slices().0, self.piece_len);
                let pieces = spread(keys, piece_len, control.ledger, |worker| {
                    (worker.run(|key, control| control.poll().is_ok() && !leads_to_target(key)), ())
                });
                let passed: usize = pieces.map(|piece| piece.len).sum();
                self.waiting.drain(..passed);
            }
            control.poll()?;
        }
        self.layers = Layers::default();
        Ok(())
    }
}
