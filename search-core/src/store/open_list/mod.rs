//! The open list: a bucket queue where that helps, and a binary heap where it does not.
//!
//! A best-first search mostly pushes an f a little above the last one that it popped. Such entries
//! go unsorted into a ring of buckets, and a bucket is sorted only when its turn comes. A small
//! integer has a bucket to itself, which needs no sorting. Any other entry goes to the heap, so no
//! cost is too large and no order of pushes is wrong.
//!
//! Of entries that tie, the newest comes first, which makes A* run straight across a plateau. Only a
//! bucket that may be much of the search is first put in the order of the caller's tie-break.

mod buckets;

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use self::buckets::Buckets;
use super::memory::{clear_with_room, vec_bytes};
use super::node::NodeId;
use crate::model::Cost;

#[derive(Clone, Copy, Debug)]
pub struct Entry<F> {
    pub f: F,
    pub node: NodeId,
}

#[derive(Clone, Debug)]
pub struct OpenList<F> {
    /// The number of the current bucket.
    bucket: u64,
    /// Its entries, with the next one to pop at the end.
    current: Vec<Entry<F>>,
    later: Buckets<Entry<F>>,
    overflow: BinaryHeap<Entry<F>>,
    len: usize,
    popped: usize,
}

// In Rust 1.88 only a heap of ordered items has a default.
impl<F: Cost> Default for OpenList<F> {
    fn default() -> Self {
        let (current, later, overflow) = Default::default();
        Self { bucket: 0, current, later, overflow, len: 0, popped: 0 }
    }
}

impl<F: Cost> OpenList<F> {
    pub fn clear(&mut self) {
        self.later.clear();
        clear_with_room(&mut self.current);
        self.overflow.clear();
        (self.bucket, self.len, self.popped) = (0, 0, 0);
    }

    #[inline(always)]
    pub fn push(&mut self, f: F, node: NodeId) {
        let (entry, bucket) = (Entry { f, node }, f.bucket());
        self.len += 1;
        if self.later.has_room(bucket, self.bucket) {
            self.later.push(bucket, entry);
        } else if bucket <= self.bucket && self.current.last().is_none_or(|next| f <= next.f) {
            self.current.push(entry);
        } else {
            self.push_overflow(entry);
        }
    }

    /// Whether the entry that `pop` would give is sure to have at most this `f`.
    #[inline(always)]
    pub fn has_within(&self, f: F) -> bool {
        self.current.last().is_some_and(|next| next.f <= f)
    }

    /// The nodes that are likely to be popped next.
    #[inline]
    pub fn upcoming(&self) -> impl ExactSizeIterator<Item = NodeId> + Clone {
        self.current.iter().rev().map(|entry| entry.node)
    }

    /// An entry with the lowest f. Of many that tie, those with the highest `tie_break` come first.
    #[inline(always)]
    pub fn pop(&mut self, tie_break: impl Fn(NodeId) -> u32) -> Option<Entry<F>> {
        self.len = self.len.checked_sub(1)?;
        self.popped += 1;
        if self.current.is_empty() {
            self.next_bucket(tie_break);
        }
        if let Some(other) = self.overflow.peek()
            && self.current.last().is_none_or(|next| other.f < next.f)
        {
            self.promote_overflow();
        }
        self.current.pop()
    }

    /// Any entry may come to lie in `current`, and sorting it takes as much again.
    pub fn bytes(&self) -> usize {
        self.later.bytes() + 3 * vec_bytes::<Entry<F>>(self.len)
    }

    #[inline(never)]
    fn push_overflow(&mut self, entry: Entry<F>) {
        self.overflow.push(entry);
    }

    #[inline(never)]
    fn promote_overflow(&mut self) {
        self.current.extend(self.overflow.pop());
    }

    /// Moves on to the lowest bucket that has an entry.
    #[inline(never)]
    fn next_bucket(&mut self, tie_break: impl Fn(NodeId) -> u32) {
        let in_heap = self.overflow.peek().map_or(u64::MAX, |entry| entry.f.bucket());
        let Some(bucket) = self.later.first_after(self.bucket).filter(|&next| next <= in_heap)
        else {
            self.bucket = self.bucket.max(in_heap);
            return;
        };
        self.bucket = bucket;
        self.later.take(bucket, &mut self.current);
        if self.current.len() == 1 {
            return;
        }
        if !self.current[0].f.is_alone_in_bucket() {
            return self.current.sort_by_key(|entry| Reverse(entry.f.key()));
        }
        // Ties matter only in the last bucket, so sort just one that may be much of the search.
        if self.current.len() > 256 + self.popped / 8 {
            self.current.sort_by_cached_key(|entry| tie_break(entry.node));
        }
    }
}

/// The greater entry is the more urgent one.
impl<F: Cost> Ord for Entry<F> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (other.f.key(), self.node).cmp(&(self.f.key(), other.node))
    }
}

impl<F: Cost> PartialOrd for Entry<F> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<F: Cost> PartialEq for Entry<F> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<F: Cost> Eq for Entry<F> {}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::buckets::BUCKETS;
    use super::*;

    /// A pop, or a push this far above or below the last f popped.
    type Step = Option<i64>;

    fn steps() -> impl Strategy<Value = Vec<Step>> {
        let near_the_ring = BUCKETS as i64 - 2..BUCKETS as i64 + 2;
        let rise = prop_oneof![0..4i64, -70..70i64, near_the_ring, -9_000..9_000i64];
        vec(prop::option::weighted(0.6, rise), 0..150)
    }

    /// Leaves entries behind after each round, for `clear` to remove.
    fn acts_as_a_sorted_list<F: Cost>(rounds: &[Vec<Step>], f: impl Fn(u64) -> F) {
        let mut open = OpenList::default();
        for steps in rounds {
            open.clear();
            let (mut list, mut level) = (Vec::new(), 0u64);
            for (node, step) in steps.iter().enumerate() {
                if let Some(rise) = *step {
                    let (level, node) = (level.saturating_add_signed(rise), NodeId::new(node));
                    open.push(f(level), node);
                    list.push((level, node));
                    list.sort();
                } else if let Some(entry) = open.pop(|_| 0) {
                    let at = list.iter().position(|&(_, node)| node == entry.node).unwrap();
                    assert_eq!((entry.f, f(list[at].0)), (f(list[0].0), entry.f));
                    level = list.remove(at).0;
                } else {
                    assert_eq!(list, []);
                }
            }
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::with_cases(100)
        })]

        #[test]
        fn a_pop_gives_the_lowest_f(rounds in vec(steps(), 3)) {
            acts_as_a_sorted_list(&rounds, |level| level);
            acts_as_a_sorted_list(&rounds, |level| level + (1 << 16));
            acts_as_a_sorted_list(&rounds, |level| level << 40);
            acts_as_a_sorted_list(&rounds, |level| u64::MAX - (1 << 30) + level);
            acts_as_a_sorted_list(&rounds, |level| level as f64 * 0.1);
            acts_as_a_sorted_list(&rounds, |level| 1e4 + level as f32 * 0.1);
        }
    }

    #[test]
    fn an_entry_that_ties_with_the_last_pop_comes_next() {
        for f in [0u32, 7, 5_000, 1 << 30] {
            let mut open = OpenList::default();
            open.clear();
            (0..3).for_each(|node| open.push(f, NodeId::new(node)));
            open.pop(|_| 0);
            open.push(f, NodeId::new(3));
            assert_eq!(open.pop(|_| 0).map(|entry| entry.node), Some(NodeId::new(3)));
        }
    }
}
