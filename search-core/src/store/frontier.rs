//! A priority queue of nodes: buckets where they help, and a heap where they do not.
//!
//! A best-first search mostly pushes ranks a little above the last one that it popped. Those go
//! unsorted into a ring of buckets, one for each band of ranks, and a bucket is sorted only when
//! its turn comes: never, for small integers. Any other rank goes to a binary heap, so no cost is
//! too large and no order of pushes is wrong.
//!
//! Among equal ranks the newest comes first, which makes A* run straight across a plateau.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::NodeId;
use crate::Cost;

const RING: usize = 1024;
const WORDS: usize = RING / 64;

#[derive(Clone, Copy, Debug)]
pub struct Ranked<R> {
    pub rank: R,
    pub node: NodeId,
}

#[derive(Clone, Debug, Default)]
pub struct Frontier<R> {
    /// Entries of bands up to `band`, with the next one to pop at the end.
    ready: Vec<Ranked<R>>,
    band: u64,
    /// The buckets of the bands just above `band`.
    ring: Vec<Vec<Ranked<R>>>,
    occupied: [u64; WORDS],
    misfits: BinaryHeap<Ranked<R>>,
    len: usize,
}

impl<R: Cost> Frontier<R> {
    pub fn clear(&mut self) {
        self.ring.resize_with(RING, Vec::new);
        for (index, word) in self.occupied.iter_mut().enumerate() {
            while *word != 0 {
                self.ring[index * 64 + word.trailing_zeros() as usize].clear();
                *word &= *word - 1;
            }
        }
        self.ready.clear();
        self.misfits.clear();
        self.band = 0;
        self.len = 0;
    }

    #[inline]
    pub fn push(&mut self, rank: R, node: NodeId) {
        let entry = Ranked { rank, node };
        let band = rank.band();
        self.len += 1;
        if band > self.band && band - self.band < RING as u64 {
            let bucket = band as usize % RING;
            self.ring[bucket].push(entry);
            self.occupied[bucket / 64] |= 1 << (bucket % 64);
        } else if band <= self.band && self.ready.last().is_none_or(|next| rank <= next.rank) {
            self.ready.push(entry);
        } else {
            self.misfits.push(entry);
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Ranked<R>> {
        self.len = self.len.checked_sub(1)?;
        if self.ready.is_empty() {
            self.turn_ring();
        }
        match (self.ready.last(), self.misfits.peek()) {
            (Some(next), Some(misfit)) if misfit.rank < next.rank => self.misfits.pop(),
            (Some(_), _) => self.ready.pop(),
            (None, _) => self.misfits.pop(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.len * size_of::<Ranked<R>>()
    }

    /// Moves on to the lowest band that has an entry.
    fn turn_ring(&mut self) {
        let misfit_band = self.misfits.peek().map_or(u64::MAX, |misfit| misfit.rank.band());
        let Some(band) = self.next_occupied_band().filter(|&band| band <= misfit_band) else {
            self.band = self.band.max(misfit_band);
            return;
        };
        let bucket = band as usize % RING;
        self.band = band;
        self.occupied[bucket / 64] &= !(1 << (bucket % 64));
        std::mem::swap(&mut self.ready, &mut self.ring[bucket]);
        if !self.ready[0].rank.is_alone_in_band() {
            self.ready.sort_unstable();
        }
    }

    fn next_occupied_band(&self) -> Option<u64> {
        let mut band = self.band + 1;
        while band < self.band + RING as u64 {
            let ahead = self.occupied[band as usize % RING / 64] >> (band % 64);
            if ahead != 0 {
                return Some(band + u64::from(ahead.trailing_zeros()));
            }
            band = (band | 63) + 1;
        }
        None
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
