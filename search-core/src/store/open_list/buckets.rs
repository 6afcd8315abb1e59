//! A ring of buckets, as in Dial's bucket queue.
//!
//! Each is a circular list of small chunks in one shared vector. So memory follows the size of the
//! open list, and a new entry goes where an old one has just left, which is still in the cache.

use std::mem::replace;

use crate::store::memory::{bytes_of, clear_with_room};

pub const BUCKETS: usize = 4096;

/// A chunk of eight-byte entries then fills a cache line.
const ENTRIES_PER_CHUNK: usize = 7;

/// A place in `Buckets::chunks`.
type ChunkId = u32;

const END: ChunkId = ChunkId::MAX;

#[derive(Clone, Debug)]
pub struct Buckets<E> {
    /// The newest chunk of each bucket, as far as the ring has been used.
    heads: Vec<ChunkId>,
    occupied: [u64; BUCKETS / 64],
    chunks: Vec<Chunk<E>>,
    free: ChunkId,
}

#[derive(Clone, Copy, Debug)]
struct Chunk<E> {
    entries: [E; ENTRIES_PER_CHUNK],
    len: u32,
    /// The next newer chunk, or after the newest the oldest.
    next: ChunkId,
}

impl<E> Default for Buckets<E> {
    fn default() -> Self {
        Self { heads: Vec::new(), occupied: [0; BUCKETS / 64], chunks: Vec::new(), free: END }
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
        clear_with_room(&mut self.chunks);
        self.free = END;
    }

    /// Whether the ring reaches from `current`, which is not in it, as far as `bucket`.
    #[inline]
    pub fn has_room(&self, bucket: u64, current: u64) -> bool {
        bucket > current && bucket - current < BUCKETS as u64 && self.chunks.len() < END as usize
    }

    #[inline(always)]
    pub fn push(&mut self, bucket: u64, entry: E) {
        let bucket = bucket as usize % BUCKETS;
        if let Some(&head) = self.heads.get(bucket)
            && let Some(chunk) = self.chunks.get_mut(head as usize)
            && let Some(place) = chunk.entries.get_mut(chunk.len as usize)
        {
            *place = entry;
            chunk.len += 1;
        } else {
            self.push_chunk(bucket, entry);
        }
    }

    #[inline(always)]
    fn push_chunk(&mut self, bucket: usize, entry: E) {
        if bucket >= self.heads.len() {
            self.reach(bucket);
        }
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
        let id = self.free.min(self.chunks.len() as ChunkId);
        let newest = self.chunks.get_mut(replace(&mut self.heads[bucket], id) as usize);
        let oldest = newest.map_or(id, |newest| replace(&mut newest.next, id));
        let chunk = Chunk { entries: [entry; ENTRIES_PER_CHUNK], len: 1, next: oldest };
        match self.chunks.get_mut(id as usize) {
            Some(spare) => self.free = replace(spare, chunk).next,
            None => self.chunks.push(chunk),
        }
    }

    #[cold]
    fn reach(&mut self, bucket: usize) {
        self.heads.resize((bucket + 1).next_multiple_of(64), END);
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

    /// Moves the entries of `bucket`, which has some, to `entries`, oldest first.
    #[inline]
    pub fn take(&mut self, bucket: u64, entries: &mut Vec<E>) {
        let bucket = bucket as usize % BUCKETS;
        self.occupied[bucket / 64] &= !(1 << (bucket % 64));
        let newest = replace(&mut self.heads[bucket], END);
        let mut id = replace(&mut self.chunks[newest as usize].next, self.free);
        self.free = id;
        loop {
            // A copy of a fixed size needs no call.
            let (chunk, len) = (&self.chunks[id as usize], entries.len());
            entries.extend_from_slice(&chunk.entries);
            entries.truncate(len + chunk.len as usize);
            if replace(&mut id, chunk.next) == newest {
                break;
            }
        }
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.chunks)
    }
}
