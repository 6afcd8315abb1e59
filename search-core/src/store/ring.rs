//! Buckets for the next thousand bands of ranks.
//!
//! Each is a linked list in one shared vector. So memory follows the size of the frontier, and a
//! new entry goes where an old one has just left, which is still in the cache.

use std::mem::replace;

use super::node::NodeId;
use super::open_list::Ranked;

pub const BUCKETS: usize = 1024;

/// A place in `Ring::links`.
type LinkId = u32;

const END: LinkId = LinkId::MAX;

#[derive(Clone, Debug, Default)]
pub struct Ring<R> {
    /// The newest link of each bucket.
    heads: Vec<LinkId>,
    occupied: [u64; BUCKETS / 64],
    links: Vec<Link<R>>,
    free: LinkId,
}

#[derive(Clone, Copy, Debug)]
struct Link<R> {
    rank: R,
    node: NodeId,
    next: LinkId,
}

impl<R: Copy> Ring<R> {
    pub fn clear(&mut self) {
        self.heads.resize(BUCKETS, END);
        for (index, word) in self.occupied.iter_mut().enumerate() {
            while *word != 0 {
                self.heads[index * 64 + word.trailing_zeros() as usize] = END;
                *word &= *word - 1;
            }
        }
        self.links.clear();
        self.free = END;
    }

    /// Whether there is room for an entry of `band`, while the bands up to `passed` are empty.
    #[inline]
    pub fn takes(&self, band: u64, passed: u64) -> bool {
        band > passed && band - passed < BUCKETS as u64 && self.links.len() < END as usize
    }

    #[inline(always)]
    pub fn push(&mut self, band: u64, Ranked { rank, node }: Ranked<R>) {
        let bucket = band as usize % BUCKETS;
        let link = Link { rank, node, next: self.heads[bucket] };
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
        self.heads[bucket] = if let Some(spare) = self.links.get_mut(self.free as usize) {
            replace(&mut self.free, replace(spare, link).next)
        } else {
            self.links.push(link);
            (self.links.len() - 1) as LinkId
        };
    }

    /// The lowest band above `passed` that has an entry.
    pub fn next_band(&self, passed: u64) -> Option<u64> {
        let mut band = passed + 1;
        while band < passed + BUCKETS as u64 {
            let ahead = self.occupied[band as usize % BUCKETS / 64] >> (band % 64);
            if ahead != 0 {
                return Some(band + u64::from(ahead.trailing_zeros()));
            }
            band = (band | 63) + 1;
        }
        None
    }

    /// Moves the entries of `band` to `entries`, newest first.
    pub fn take(&mut self, band: u64, entries: &mut Vec<Ranked<R>>) {
        let bucket = band as usize % BUCKETS;
        self.occupied[bucket / 64] &= !(1 << (bucket % 64));
        let mut id = replace(&mut self.heads[bucket], END);
        while let Some(link) = self.links.get_mut(id as usize) {
            entries.push(Ranked { rank: link.rank, node: link.node });
            id = replace(&mut link.next, replace(&mut self.free, id));
        }
    }
}
