//! The open list: a bucket queue where that helps, and a binary heap where it does not.
//!
//! Each f belongs to a *bucket*. A small integer has a bucket to itself, and larger or fractional
//! values share one with their close neighbours. An entry lies in one of three places:
//!
//! - `current` holds the lowest bucket, sorted so that the next entry to pop is last.
//! - `later` is a ring of the next few thousand buckets. Most pushes go there, since a search mostly
//!   pushes an f a little above the one that it popped. A bucket is sorted only when its turn comes.
//! - `overflow` is a heap for every other entry. So no cost is too large, and f need not rise.
//!
//! A pair has the bucket of its first part. All values of a custom cost share one bucket, so for them
//! the heap does the work.
//!
//! Of entries with the same f, the newest comes first in a bucket, and the deepest in `overflow`. A very large
//! bucket of equal f is first sorted by highest g. All this makes A* run straight across a plateau.

mod buckets;

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use self::buckets::Buckets;
use super::memory::{Footprint, clear_with_room, vec_bytes};
use super::slab::Ticket;
use crate::model::{Cost, Sum};

#[derive(Clone, Copy, Debug)]
pub struct Entry<F: Cost> {
    pub f: Sum<F>,
    pub ticket: Ticket,
    /// The number of moves to the state.
    pub depth: u32,
}

#[derive(Clone, Debug)]
pub struct OpenList<F: Cost> {
    /// The number of the current bucket.
    bucket: u64,
    /// Its entries, with the next one to pop at the end.
    current: Vec<Entry<F>>,
    later: Buckets<Entry<F>>,
    overflow: BinaryHeap<Entry<F>>,
    len: usize,
    /// How many entries have been popped, which is a measure of the search's size.
    popped: usize,
}

impl<F: Cost> Default for OpenList<F> {
    fn default() -> Self {
        Self {
            bucket: 0,
            current: Vec::new(),
            later: Buckets::default(),
            overflow: BinaryHeap::new(),
            len: 0,
            popped: 0,
        }
    }
}

impl<F: Cost> OpenList<F> {
    pub fn clear(&mut self) {
        self.later.clear();
        clear_with_room(&mut self.current);
        self.overflow.clear();
        (self.bucket, self.len, self.popped) = (0, 0, 0);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn push(&mut self, entry: Entry<F>) {
        let (f, bucket) = (entry.f, entry.f.value().bucket());
        self.len += 1;
        if self.later.has_room(bucket, self.bucket) {
            self.later.push(bucket, entry);
        } else if bucket <= self.bucket && self.current.last().is_none_or(|next| f <= next.f) {
            self.current.push(entry);
        } else {
            self.push_overflow(f, entry.ticket, entry.depth);
        }
    }

    /// Whether the next entry is sure to have at most this `f`.
    #[inline(always)]
    pub fn has_within(&self, f: Sum<F>) -> bool {
        self.current.last().is_some_and(|next| next.f <= f)
    }

    /// The states that are likely to be popped next.
    #[inline]
    pub fn upcoming(&self) -> impl ExactSizeIterator<Item = Ticket> + Clone {
        self.current.iter().rev().map(|entry| entry.ticket)
    }

    /// An entry with the lowest f. If very many tie, those with the highest `tie_break` come first.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn peek(&mut self, tie_break: impl Fn(Ticket) -> u32) -> Option<Entry<F>> {
        if self.current.is_empty() {
            self.next_bucket(&tie_break);
        }
        if let Some(other) = self.overflow.peek()
            && self.current.last().is_none_or(|next| other.f < next.f)
        {
            self.promote_overflow();
        }
        self.current.last().copied()
    }

    /// Removes the entry that [`peek`](Self::peek) has just given.
    #[inline(always)]
    pub fn remove_peeked(&mut self) {
        self.current.pop();
        self.len -= 1;
        self.popped += 1;
    }

    /// Removes an entry with the lowest f.
    pub fn pop(&mut self) -> Option<Entry<F>> {
        self.peek(|_| 0).inspect(|_| self.remove_peeked())
    }

    /// This takes separate fields, so that `push` can keep the entry in registers.
    #[inline(never)]
    fn push_overflow(&mut self, f: Sum<F>, ticket: Ticket, depth: u32) {
        self.overflow.push(Entry { f, ticket, depth });
    }

    #[inline(never)]
    fn promote_overflow(&mut self) {
        self.current.extend(self.overflow.pop());
    }

    /// Moves on to the lowest bucket that has an entry.
    #[inline(never)]
    fn next_bucket(&mut self, tie_break: &dyn Fn(Ticket) -> u32) {
        if self.len == 0 {
            return;
        }
        let in_heap = self.overflow.peek().map(|entry| entry.f.value().bucket());
        let in_ring = self.later.first_after(self.bucket);
        let Some(bucket) = in_ring.filter(|&ring| in_heap.is_none_or(|heap| ring <= heap)) else {
            self.bucket = self.bucket.max(in_heap.unwrap_or(0));
            return;
        };
        self.bucket = bucket;
        self.later.take(bucket, &mut self.current);
        if self.current.len() == 1 {
            return;
        }
        // A bucket with several values of f must be sorted by f. Breaking ties saves work only in
        // the bucket that holds the goal, so ties are sorted only if the bucket is a large part of
        // the search.
        if !self.current[0].f.value().is_alone_in_bucket() {
            self.current.sort_by_key(|entry| Reverse(entry.f));
        } else if self.current.len() > 256 + self.popped / 8 {
            let mut ties = Vec::from_iter(self.current.iter().map(|it| (it.ticket, it.depth)));
            sort_ties(&mut ties, tie_break);
            self.current.iter_mut().zip(ties).for_each(|(it, tie)| (it.ticket, it.depth) = tie);
        }
    }
}

impl<F: Cost> Footprint for OpenList<F> {
    /// Every entry might come to lie in `current`, and sorting that needs twice its size.
    fn bytes(&self) -> usize {
        self.later.bytes() + 3 * vec_bytes::<Entry<F>>(self.len)
    }
}

/// A sort is a lot of code. This one is not generic, so that a user's crate does not compile it again.
#[inline(never)]
fn sort_ties(ties: &mut [(Ticket, u32)], tie_break: &dyn Fn(Ticket) -> u32) {
    ties.sort_by_cached_key(|&(ticket, _)| tie_break(ticket));
}

/// The greater entry is the more urgent one.
impl<F: Cost> Ord for Entry<F> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (other.f, self.depth).cmp(&(self.f, other.depth))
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
                    let (level, node) = (level.saturating_add_signed(rise), node as Ticket);
                    open.push(Entry { f: Sum::of(f(level)), ticket: node, depth: 0 });
                    list.push((level, node));
                    list.sort();
                } else if let Some(entry) = open.pop() {
                    let at = list.iter().position(|&(_, node)| node == entry.ticket).unwrap();
                    assert_eq!((entry.f.value(), f(list[at].0)), (f(list[0].0), entry.f.value()));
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
            acts_as_a_sorted_list(&rounds, |level| u128::from(level) << 52);
            acts_as_a_sorted_list(&rounds, |level| crate::Lexicographic(level / 5, level % 5));
            acts_as_a_sorted_list(&rounds, crate::Bottleneck);
            acts_as_a_sorted_list(&rounds, |level| level as f64 * 0.1);
            acts_as_a_sorted_list(&rounds, |level| 1e4 + level as f32 * 0.1);
        }
    }

    #[test]
    fn an_entry_that_ties_with_the_last_pop_comes_next() {
        for f in [0u32, 7, 5_000, 1 << 30] {
            let mut open = OpenList::default();
            open.clear();
            let entry = |ticket| Entry { f: Sum::of(f), ticket, depth: 0 };
            (0..3).for_each(|ticket| open.push(entry(ticket)));
            open.pop();
            open.push(entry(3));
            assert_eq!(open.pop().map(|entry| entry.ticket), Some(3));
        }
    }
}
