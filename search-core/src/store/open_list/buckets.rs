//! A ring of buckets, as in Dial's bucket queue.
//!
//! Each is a linked list in one shared vector. So memory follows the size of the open list, and a
//! new entry goes where an old one has just left, which is still in the cache.

use std::mem::replace;

use crate::store::memory::bytes_of;

pub const BUCKETS: usize = 4096;

/// A place in `Buckets::links`.
type LinkId = u32;

const END: LinkId = LinkId::MAX;

#[derive(Clone, Debug)]
pub struct Buckets<E> {
    /// The newest link of each bucket, as far as the ring has been used.
    heads: Vec<LinkId>,
    occupied: [u64; BUCKETS / 64],
    links: Vec<Link<E>>,
    free: LinkId,
}

#[derive(Clone, Copy, Debug)]
struct Link<E> {
    entry: E,
    next: LinkId,
}

impl<E> Default for Buckets<E> {
    fn default() -> Self {
        Self { heads: Vec::new(), occupied: [0; BUCKETS / 64], links: Vec::new(), free: END }
    }
}

impl<E: Copy> Buckets<E> {
    pub fn clear(&mut self) {
        for (index, word) in self.occupied.iter_mut().take(self.heads.len() / 64).enumerate() {
            while *word != 0 {
                self.heads[index * 64 + word.trailing_zeros() as usize] = END;
                *word &= *word - 1;
            }
        }
        self.links.clear();
        self.free = END;
    }

    /// Whether the ring reaches from `current`, which is not in it, as far as `bucket`.
    #[inline]
    pub fn has_room(&self, bucket: u64, current: u64) -> bool {
        bucket > current && bucket - current < BUCKETS as u64 && self.links.len() < END as usize
    }

    #[inline(always)]
    pub fn push(&mut self, bucket: u64, entry: E) {
        let bucket = bucket as usize % BUCKETS;
        if bucket >= self.heads.len() {
            self.heads.resize((bucket + 1).next_multiple_of(256), END);
        }
        let link = Link { entry, next: self.heads[bucket] };
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
        self.heads[bucket] = if let Some(spare) = self.links.get_mut(self.free as usize) {
            replace(&mut self.free, replace(spare, link).next)
        } else {
            self.links.push(link);
            (self.links.len() - 1) as LinkId
        };
    }

    /// The first bucket after `current` that has an entry.
    pub fn first_after(&self, current: u64) -> Option<u64> {
        let mut bucket = current + 1;
        while bucket < current + BUCKETS as u64 {
            let ahead = self.occupied[bucket as usize % BUCKETS / 64] >> (bucket % 64);
            if ahead != 0 {
                return Some(bucket + u64::from(ahead.trailing_zeros()));
            }
            bucket = (bucket | 63) + 1;
        }
        None
    }

    /// Moves the entries of `bucket` to `entries`, newest first.
    pub fn take(&mut self, bucket: u64, entries: &mut Vec<E>) {
        let bucket = bucket as usize % BUCKETS;
        self.occupied[bucket / 64] &= !(1 << (bucket % 64));
        let mut id = replace(&mut self.heads[bucket], END);
        while let Some(link) = self.links.get_mut(id as usize) {
            entries.push(link.entry);
            id = replace(&mut link.next, replace(&mut self.free, id));
        }
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.links)
    }
}
