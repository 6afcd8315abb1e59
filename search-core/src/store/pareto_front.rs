//! The Pareto frontier of each key: the entries that no other dominates.

use std::hint::select_unpredictable;

use super::memory::vec_bytes;
use super::node::NodeId;
use crate::model::Error;

/// A chained hash table of entry numbers, which count up from zero. The caller keeps the entries,
/// and compares them.
///
/// A chain runs from newer to older entries, so the newest can be taken back one by one. The table
/// grows by linear hashing, a few chains at a time, so that no deadline waits for a rehash.
#[derive(Clone, Debug, Default)]
pub struct ParetoFront {
    heads: Vec<NodeId>,
    links: Vec<Link>,
    mask: usize,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    hash: u32,
    /// The entry itself, once it is dominated and has left its chain.
    next: NodeId,
}

impl ParetoFront {
    const CHAINS_AT_A_TIME: usize = 256;
    const CHAINS_PER_ENTRY: usize = 2;

    /// Whether `dominates` holds for an entry on the frontier that has this `hash`.
    #[inline]
    pub fn any(&self, hash: u32, mut dominates: impl FnMut(NodeId) -> bool) -> bool {
        let mut id = self.heads.get(self.chain(hash)).copied().unwrap_or(NodeId::NONE);
        while let Some(link) = self.links.get(id.index()) {
            if link.hash == hash && dominates(id) {
                return true;
            }
            id = link.next;
        }
        false
    }

    /// Adds the next entry, in place of those with its `hash` for which `is_dominated` holds.
    #[inline]
    pub fn push(
        &mut self,
        hash: u32,
        mut is_dominated: impl FnMut(NodeId) -> bool,
    ) -> Result<NodeId, Error> {
        if self.links.len() * Self::CHAINS_PER_ENTRY >= self.heads.len() {
            self.grow()?;
        }
        let (new, chain) = (NodeId::new(self.links.len()), self.chain(hash));
        let mut id = std::mem::replace(&mut self.heads[chain], new);
        self.links.push(Link { hash, next: id });
        let mut previous = new;
        while let Some(&link) = self.links.get(id.index()) {
            if link.hash == hash && is_dominated(id) {
                self.links[previous.index()].next = link.next;
                self.links[id.index()].next = id;
            } else {
                previous = id;
            }
            id = link.next;
        }
        Ok(new)
    }

    #[inline]
    pub fn hash(&self, id: NodeId) -> u32 {
        self.links[id.index()].hash
    }

    /// Takes back the newest entry. Those that it replaced do not return.
    #[inline]
    pub fn pop(&mut self) {
        if let Some(Link { hash, next }) = self.links.pop()
            && next.index() != self.links.len()
        {
            let chain = self.chain(hash);
            self.heads[chain] = next;
        }
    }

    /// Takes time in proportion to the entries, however large the table has been.
    pub fn clear(&mut self) {
        if self.links.len() * 16 >= self.heads.len() {
            self.heads.fill(NodeId::NONE);
            self.links.clear();
        }
        (0..self.links.len()).for_each(|_| self.pop());
    }

    /// The memory in use with this many entries.
    pub fn bytes(entries: usize) -> usize {
        vec_bytes::<Link>(entries) + vec_bytes::<NodeId>(entries * Self::CHAINS_PER_ENTRY)
    }

    /// The low bits of `hash`, with one fewer if that chain is yet to be split off.
    #[inline]
    fn chain(&self, hash: u32) -> usize {
        let chain = hash as usize & self.mask;
        select_unpredictable(chain < self.heads.len(), chain, chain & self.mask >> 1)
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Error> {
        if self.links.len() >= NodeId::LIMIT {
            return Err(Error::TableTooLarge);
        }
        let added = self.heads.len()..self.heads.len() + Self::CHAINS_AT_A_TIME;
        self.heads.resize(added.end, NodeId::NONE);
        self.mask = added.end.next_power_of_two() - 1;
        if !self.links.is_empty() {
            added.for_each(|chain| self.split(chain & self.mask >> 1));
        }
        Ok(())
    }

    /// Moves each entry of `chain` to the end of the one that it belongs in now.
    fn split(&mut self, chain: usize) {
        let mut id = std::mem::replace(&mut self.heads[chain], NodeId::NONE);
        let mut tails = [NodeId::NONE; 2];
        while let Some(link) = self.links.get_mut(id.index()) {
            let (hash, next) = (link.hash, std::mem::replace(&mut link.next, NodeId::NONE));
            let target = self.chain(hash);
            let tail = std::mem::replace(&mut tails[usize::from(target != chain)], id);
            match self.links.get_mut(tail.index()) {
                Some(tail) => tail.next = id,
                None => self.heads[target] = id,
            }
            id = next;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_outlast_growth_until_they_are_replaced_or_taken_back() {
        const KEYS: usize = 1500;
        let hash = |entry: usize| ((entry % KEYS) as u32).wrapping_mul(0x9E37_79B9).rotate_left(9);
        let (mut frontier, mut is_live) = (ParetoFront::default(), Vec::new());
        for entry in 0..4 * KEYS {
            is_live.push(true);
            frontier
                .push(hash(entry), |id| {
                    id.index() % 3 == 0 && std::mem::take(&mut is_live[id.index()])
                })
                .unwrap();
        }
        for len in [4 * KEYS, 3 * KEYS - 7, 10] {
            (len..frontier.links.len()).for_each(|_| frontier.pop());
            for (entry, &is_live) in is_live.iter().enumerate() {
                assert_eq!(
                    frontier.any(hash(entry), |id| id.index() == entry),
                    is_live && entry < len
                );
            }
        }
    }
}
