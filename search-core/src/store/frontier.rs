//! The Pareto frontier of each key: the entries that no other dominates.

use super::memory::vec_bytes;
use super::node::NodeId;
use crate::model::Error;

/// A chained hash table of entry numbers, which count up from zero. The caller keeps the entries,
/// and compares them.
///
/// A chain runs from newer to older entries, so the newest can be taken back one by one.
#[derive(Clone, Debug, Default)]
pub struct Frontier {
    heads: Vec<NodeId>,
    links: Vec<Link>,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    hash: u32,
    /// The entry itself, once it is dominated and has left its chain.
    next: NodeId,
}

impl Frontier {
    const FEWEST_CHAINS: usize = 256;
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

    #[inline]
    fn chain(&self, hash: u32) -> usize {
        hash as usize & self.heads.len().wrapping_sub(1)
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Error> {
        if self.links.len() >= NodeId::LIMIT {
            return Err(Error::TableTooLarge);
        }
        let chains = Self::FEWEST_CHAINS.max(2 * self.heads.len());
        self.heads.clear();
        self.heads.resize(chains, NodeId::NONE);
        for id in (0..self.links.len()).map(NodeId::new) {
            let Link { hash, next } = self.links[id.index()];
            if next != id {
                let chain = self.chain(hash);
                self.links[id.index()].next = std::mem::replace(&mut self.heads[chain], id);
            }
        }
        Ok(())
    }
}
