//! A ring of buckets, as in Dial's bucket queue.
//!
//! Bucket number b is at position b mod 4,096 of the ring. The ring holds only the buckets just after
//! the current one, so no two of them share a position.
//!
//! A vector for each bucket would take thousands of allocations, and each would keep its largest size.
//! So all buckets share one vector, which is cut into *chunks* of eight entries. A bucket is a circular
//! linked list of chunks, and knows only where its newest entry ends. When a bucket is taken, its
//! chunks go on a free list. They are reused at once, while they are still in the cache.

use std::mem::replace;

use crate::store::memory::{clear_with_room, vec_bytes};

pub const BUCKETS: usize = 4096;

/// The entries in a chunk. All of a bucket's chunks but the newest are full.
const CHUNK: usize = 8;

/// A chunk's place in `Buckets::links`.
type ChunkId = u32;

const NO_CHUNK: ChunkId = ChunkId::MAX;

/// How many buckets form a [`Group`].
const GROUP: usize = u64::BITS as usize;

#[derive(Clone, Debug)]
pub struct Buckets<E> {
    /// The ring, as far as it has been used. A small search needs only the first group.
    groups: Vec<Group>,
    entries: Vec<E>,
    /// For each chunk, the next newer chunk of its bucket. The newest links to the oldest.
    links: Vec<ChunkId>,
    /// The first chunk of the free list, which runs through `links` too.
    free: ChunkId,
}

/// Neighbouring buckets of the ring.
#[derive(Clone, Debug)]
struct Group {
    /// A bit for each bucket that has an entry.
    occupied: u64,
    /// Where each bucket's newest entry ends in `entries`, or zero if the bucket is empty.
    ends: [u32; GROUP],
}

impl Group {
    const EMPTY: Self = Self { occupied: 0, ends: [0; GROUP] };
}

impl<E> Default for Buckets<E> {
    fn default() -> Self {
        Self { groups: Vec::new(), entries: Vec::new(), links: Vec::new(), free: NO_CHUNK }
    }
}

/// The group of a bucket, and its place in that group.
#[inline(always)]
fn locate(bucket: u64) -> (usize, usize) {
    (bucket as usize % BUCKETS / GROUP, bucket as usize % GROUP)
}

impl<E: Copy> Buckets<E> {
    pub fn clear(&mut self) {
        for group in self.groups.iter_mut().filter(|group| group.occupied != 0) {
            *group = Group::EMPTY;
        }
        self.entries.clear();
        self.links.clear();
        self.free = NO_CHUNK;
    }

    /// Whether the ring reaches from `current`, which is not in it, as far as `bucket`.
    #[inline]
    pub fn has_room(&self, bucket: u64, current: u64) -> bool {
        bucket > current && bucket - current < BUCKETS as u64 && self.entries.len() < 1 << 31
    }

    #[inline(always)]
    pub fn push(&mut self, bucket: u64, entry: E) {
        let (group, place) = locate(bucket);
        match self.groups.get_mut(group).map(|group| &mut group.ends[place]) {
            Some(end) if !(*end as usize).is_multiple_of(CHUNK) => {
                self.entries[*end as usize] = entry;
                *end += 1;
            }
            _ => self.push_in_new_chunk(bucket, entry),
        }
    }

    #[inline(always)]
    fn push_in_new_chunk(&mut self, bucket: u64, entry: E) {
        let (group, place) = locate(bucket);
        if group >= self.groups.len() {
            self.reach(group);
        }
        if self.free == NO_CHUNK {
            self.free = self.links.len() as ChunkId;
            self.links.push(NO_CHUNK);
            self.entries.extend_from_slice(&[entry; CHUNK]);
        }
        let (group, id, start) = (&mut self.groups[group], self.free, self.free as usize * CHUNK);
        group.occupied |= 1 << place;
        // The new chunk goes between the bucket's full newest chunk, if it has one, and its oldest.
        let full_end = replace(&mut group.ends[place], start as u32 + 1) as usize;
        let oldest = match (full_end / CHUNK).checked_sub(1) {
            Some(full) => replace(&mut self.links[full], id),
            None => id,
        };
        self.free = replace(&mut self.links[id as usize], oldest);
        self.entries[start] = entry;
    }

    #[cold]
    fn reach(&mut self, group: usize) {
        if self.groups.is_empty() {
            clear_with_room(&mut self.entries);
            clear_with_room(&mut self.links);
        }
        self.groups.resize(group + 1, Group::EMPTY);
    }

    /// The first bucket after `current` that has an entry.
    pub fn first_after(&self, current: u64) -> Option<u64> {
        let mut bucket = current + 1;
        while bucket < current + BUCKETS as u64 {
            let (group, place) = locate(bucket);
            let ahead = self.groups.get(group).map_or(0, |group| group.occupied >> place);
            if ahead != 0 {
                return Some(bucket + u64::from(ahead.trailing_zeros()));
            }
            bucket += (GROUP - place) as u64;
        }
        None
    }

    /// Moves the entries of `bucket`, which has some, to `taken`, oldest first.
    #[inline]
    pub fn take(&mut self, bucket: u64, taken: &mut Vec<E>) {
        let (group, place) = locate(bucket);
        let group = &mut self.groups[group];
        group.occupied &= !(1 << place);
        let end = replace(&mut group.ends[place], 0) as usize;
        let newest = (end - 1) / CHUNK;
        // Cutting the circle after the newest chunk puts the whole bucket on the free list.
        self.free = replace(&mut self.links[newest], self.free);
        let mut chunk = self.free as usize;
        loop {
            // Copying whole chunks needs no call to `memcpy`. The unused end is cut off below.
            taken.extend_from_slice(&self.entries[chunk * CHUNK..][..CHUNK]);
            if chunk == newest {
                return taken.truncate(taken.len() - ((newest + 1) * CHUNK - end));
            }
            chunk = self.links[chunk] as usize;
        }
    }

    pub fn bytes(&self) -> usize {
        let chunks = self.links.len();
        vec_bytes::<E>(chunks * CHUNK) + vec_bytes::<ChunkId>(chunks)
    }
}
