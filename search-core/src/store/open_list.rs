//! A priority queue of nodes: buckets where they help, and a heap where they do not.
//!
//! A best-first search mostly pushes ranks a little above the last one that it popped. Those go
//! unsorted into a ring of buckets, one for each band of ranks, and a bucket is sorted only when
//! its turn comes: never, for small integers. Any other rank goes to a binary heap, so no cost is
//! too large and no order of pushes is wrong.
//!
//! An entry that ties with the last one popped comes next, which makes A* run straight across a
//! plateau.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::node::NodeId;
use super::ring::Ring;
use crate::model::Cost;

#[derive(Clone, Copy, Debug)]
pub struct Ranked<R> {
    pub rank: R,
    pub node: NodeId,
}

#[derive(Clone, Debug, Default)]
pub struct OpenList<R> {
    /// Entries of bands up to `band`, with the next one to pop at the end.
    ready: Vec<Ranked<R>>,
    band: u64,
    /// The buckets of the bands just above `band`.
    ring: Ring<R>,
    misfits: BinaryHeap<Ranked<R>>,
    len: usize,
}

impl<R: Cost> OpenList<R> {
    pub fn clear(&mut self) {
        self.ring.clear();
        self.ready.clear();
        self.misfits.clear();
        self.band = 0;
        self.len = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, rank: R, node: NodeId) {
        let entry = Ranked { rank, node };
        let band = rank.bucket();
        self.len += 1;
        if self.ring.takes(band, self.band) {
            self.ring.push(band, entry);
        } else if band <= self.band && self.ready.last().is_none_or(|next| rank <= next.rank) {
            self.ready.push(entry);
        } else {
            self.push_misfit(entry);
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Ranked<R>> {
        self.len = self.len.checked_sub(1)?;
        if self.ready.is_empty() {
            self.turn_ring();
        }
        match (self.ready.last(), self.misfits.peek()) {
            (Some(next), Some(misfit)) if misfit.rank < next.rank => self.pop_misfit(),
            (Some(_), _) => self.ready.pop(),
            (None, _) => self.pop_misfit(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.len * size_of::<Ranked<R>>()
    }

    #[inline(never)]
    fn push_misfit(&mut self, entry: Ranked<R>) {
        self.misfits.push(entry);
    }

    #[inline(never)]
    fn pop_misfit(&mut self) -> Option<Ranked<R>> {
        self.misfits.pop()
    }

    /// Moves on to the lowest band that has an entry.
    #[inline(never)]
    fn turn_ring(&mut self) {
        let misfit_band = self.misfits.peek().map_or(u64::MAX, |misfit| misfit.rank.bucket());
        let Some(band) = self.ring.next_band(self.band).filter(|&band| band <= misfit_band) else {
            self.band = self.band.max(misfit_band);
            return;
        };
        self.band = band;
        self.ring.take(band, &mut self.ready);
        if self.ready[0].rank.is_alone_in_bucket() {
            self.ready.reverse();
        } else {
            self.ready.sort_unstable();
        }
    }
}

/// The greater entry is the more urgent one.
impl<R: Cost> Ord for Ranked<R> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (other.rank.key(), self.node).cmp(&(self.rank.key(), other.node))
    }
}

impl<R: Cost> PartialOrd for Ranked<R> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<R: Cost> PartialEq for Ranked<R> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<R: Cost> Eq for Ranked<R> {}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::store::ring::BUCKETS;

    /// A pop, or a push this far above or below the last rank popped.
    type Step = Option<i64>;

    fn steps() -> impl Strategy<Value = Vec<Step>> {
        let near_the_ring = BUCKETS as i64 - 2..BUCKETS as i64 + 2;
        let rise = prop_oneof![0..4i64, -70..70i64, near_the_ring, -9_000..9_000i64];
        vec(prop::option::weighted(0.6, rise), 0..150)
    }

    /// Leaves entries behind after each round, for `clear` to remove.
    fn acts_as_a_sorted_list<R: Cost>(rounds: &[Vec<Step>], rank: impl Fn(u64) -> R) {
        let mut frontier = OpenList::default();
        for steps in rounds {
            frontier.clear();
            let (mut list, mut level) = (Vec::new(), 0u64);
            for (node, step) in steps.iter().enumerate() {
                if let Some(rise) = *step {
                    let (level, node) = (level.saturating_add_signed(rise), NodeId::new(node));
                    frontier.push(rank(level), node);
                    list.push((level, node));
                    list.sort();
                } else if let Some(entry) = frontier.pop() {
                    let at = list.iter().position(|&(_, node)| node == entry.node).unwrap();
                    assert_eq!((entry.rank, rank(list[at].0)), (rank(list[0].0), entry.rank));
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
        fn a_pop_gives_the_lowest_rank(rounds in vec(steps(), 3)) {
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
        for rank in [0u32, 7, 5_000, 1 << 30] {
            let mut frontier = OpenList::default();
            frontier.clear();
            (0..3).for_each(|node| frontier.push(rank, NodeId::new(node)));
            frontier.pop();
            frontier.push(rank, NodeId::new(3));
            assert_eq!(frontier.pop().map(|entry| entry.node), Some(NodeId::new(3)));
        }
    }
}
