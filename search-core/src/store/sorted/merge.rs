//! The union of some sorted lists, made a little at a time.
//!
//! The keys are cut into ranges that are small enough for the processor's cache. A range is one piece of
//! work: decode its keys from every list, sort them, drop the duplicates, and encode the rest. The standard
//! stable sort notices that its input consists of sorted runs, and only merges them.

use std::collections::VecDeque;

use super::list::List;
use super::plan::Plan;
use crate::model::{Error, Key};

/// The most lists that one merge may take. A range can have up to a page more from each list than was
/// planned, and must still fit in a piece.
pub const MOST_INPUTS: usize = 16;

#[derive(Clone, Debug)]
pub struct Merge<K> {
    inputs: Vec<List<K>>,
    /// The highest key of each range that is left.
    highs: VecDeque<K>,
    /// The highest key of the ranges that are done.
    done: Option<K>,
    pub output: List<K>,
}

impl<K: Key> Merge<K> {
    pub fn new(inputs: Vec<List<K>>, plan: &Plan) -> Self {
        let mut pages = Vec::from_iter(inputs.iter().flat_map(List::pages));
        pages.sort_unstable();
        let (mut highs, mut len) = (VecDeque::new(), 0);
        for (place, &(&last, page_len)) in pages.iter().enumerate() {
            len += page_len;
            if len >= plan.piece_len() / 4 || place + 1 == pages.len() {
                highs.push_back(last);
                len = 0;
            }
        }
        Self { inputs, highs, done: None, output: List::default() }
    }

    pub fn is_done(&self) -> bool {
        self.highs.is_empty()
    }

    /// Merges the next few ranges, and leaves out the keys of the `known` lists.
    pub fn advance(&mut self, known: &[&List<K>], plan: &Plan) -> Result<(), Error> {
        let ranges = self.highs.len().min(plan.pieces);
        let parts = plan.map_pieces(ranges, |range| {
            let low = range.checked_sub(1).map(|before| self.highs[before]).or(self.done);
            let mut keys = Vec::new();
            for input in &self.inputs {
                input.read_between(low, self.highs[range], &mut keys)?;
            }
            keys.sort();
            keys.dedup();
            known.iter().try_for_each(|list| list.remove_from(&mut keys))?;
            Ok::<_, Error>(List::of(&keys, plan))
        });
        for part in parts {
            self.output.append(part?);
        }
        if let Some(high) = self.highs.drain(..ranges).next_back() {
            self.inputs.iter_mut().for_each(|input| input.release(high));
            self.done = Some(high);
        }
        Ok(())
    }

    pub fn lists_mut(&mut self) -> impl Iterator<Item = &mut List<K>> {
        self.inputs.iter_mut().chain([&mut self.output])
    }
}
