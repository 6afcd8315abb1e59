//! A ring of buckets, as in Dial's bucket queue.
//!
//! Each is a circular list of small chunks of one shared vector. So memory follows the size of the
//! open list, and a new entry goes where an old one has just left, which is still in the cache.

use std::mem::replace;

use crate::store::memory::{bytes_of, clear_with_room};

pub const BUCKETS: usize = 4096;

/// The entries in a chunk. All of a bucket's chunks but the newest are full.
const CHUNK: usize = 8;

/// A chunk's place in `Buckets::links`.
type ChunkId = u32;

const NO_CHUNK: ChunkId = ChunkId::MAX;

#[derive(Clone, Debug)]
pub struct Buckets<E> {
    /// Where each bucket's newest entry ends in `entries`, or zero, as far as the ring was used.
    ends: Vec<u32>,
    occupied: [u64; BUCKETS / 64],
    entries: Vec<E>,
    /// For each chunk the next newer one, or after the newest the oldest.
    links: Vec<ChunkId>,
    free: ChunkId,
}

impl<E> Default for Buckets<E> {
    fn default() -> Self {
        let (ends, entries, links) = Default::default();
        Self { ends, occupied: [0; BUCKETS / 64], entries, links, free: NO_CHUNK }
    }
}

impl<E: Copy> Buckets<E> {
    pub fn clear(&mut self) {
        for (index, word) in self.occupied.iter_mut().take(self.ends.len() / 64).enumerate() {
            while *word != 0 {
                self.ends[index * 64 + word.trailing_zeros() as usize] = 0;
                *word &= *word - 1;
            }
        }
        clear_with_room(&mut self.entries);
        clear_with_room(&mut self.links);
        self.free = NO_CHUNK;
    }

    /// Whether the ring reaches from `current`, which is not in it, as far as `bucket`.
    #[inline]
    pub fn has_room(&self, bucket: u64, current: u64) -> bool {
        bucket > current && bucket - current < BUCKETS as u64 && self.entries.len() < 1 << 31
    }

    #[inline(always)]
    pub fn push(&mut self, bucket: u64, entry: E) {
        let bucket = bucket as usize % BUCKETS;
        match self.ends.get_mut(bucket) {
            Some(end) if !(*end as usize).is_multiple_of(CHUNK) => {
                self.entries[*end as usize] = entry;
                *end += 1;
            }
            _ => self.push_in_new_chunk(bucket, entry),
        }
    }

    #[inline(always)]
    fn push_in_new_chunk(&mut self, bucket: usize, entry: E) {
        if bucket >= self.ends.len() {
            self.reach(bucket);
        }
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
        if self.free == NO_CHUNK {
            self.free = self.links.len() as ChunkId;
            self.links.push(NO_CHUNK);
            self.entries.extend_from_slice(&[entry; CHUNK]);
        }
        let (id, start) = (self.free, self.free as usize * CHUNK);
        let full_end = replace(&mut self.ends[bucket], start as u32 + 1) as usize;
        let oldest = match (full_end / CHUNK).checked_sub(1) {
            Some(full) => replace(&mut self.links[full], id),
            None => id,
        };
        self.free = replace(&mut self.links[id as usize], oldest);
        self.entries[start] = entry;
    }

    #[cold]
    fn reach(&mut self, bucket: usize) {
        self.ends.resize((bucket + 1).next_multiple_of(64), 0);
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

    /// Moves the entries of `bucket`, which has some, to `taken`, oldest first.
    #[inline]
    pub fn take(&mut self, bucket: u64, taken: &mut Vec<E>) {
        let bucket = bucket as usize % BUCKETS;
        self.occupied[bucket / 64] &= !(1 << (bucket % 64));
        let end = replace(&mut self.ends[bucket], 0) as usize;
        let newest = (end - 1) / CHUNK;
        self.free = replace(&mut self.links[newest], self.free);
        let mut chunk = self.free as usize;
        loop {
            // A copy of a fixed size needs no call.
            taken.extend_from_slice(&self.entries[chunk * CHUNK..][..CHUNK]);
            if chunk == newest {
                return taken.truncate(taken.len() - ((newest + 1) * CHUNK - end));
            }
            chunk = self.links[chunk] as usize;
        }
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.entries) + bytes_of(&self.links)
    }
}
