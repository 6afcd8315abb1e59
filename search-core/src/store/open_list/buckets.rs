//! A ring of buckets, as in Dial's bucket queue.
//!
//! Each is a linked list of small chunks in one shared vector. So memory follows the size of the
//! open list, and a new entry goes where an old one has just left, which is still in the cache.

use std::mem::replace;

use crate::store::memory::bytes_of;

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
        self.chunks.clear();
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

    #[inline]
    fn push_chunk(&mut self, bucket: usize, entry: E) {
        if bucket >= self.heads.len() {
            self.heads.resize((bucket + 1).next_multiple_of(256), END);
        }
        let chunk = Chunk { entries: [entry; ENTRIES_PER_CHUNK], len: 1, next: self.heads[bucket] };
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
        self.heads[bucket] = if let Some(spare) = self.chunks.get_mut(self.free as usize) {
            replace(&mut self.free, replace(spare, chunk).next)
        } else {
            self.chunks.push(chunk);
            (self.chunks.len() - 1) as ChunkId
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

    /// Moves the entries of `bucket` to `entries`, oldest first.
    pub fn take(&mut self, bucket: u64, entries: &mut Vec<E>) {
        let bucket = bucket as usize % BUCKETS;
        self.occupied[bucket / 64] &= !(1 << (bucket % 64));
        let mut id = replace(&mut self.heads[bucket], END);
        while let Some(chunk) = self.chunks.get_mut(id as usize) {
            entries.extend(chunk.entries[..chunk.len as usize].iter().rev());
            id = replace(&mut chunk.next, replace(&mut self.free, id));
        }
        entries.reverse();
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.chunks)
    }
}
