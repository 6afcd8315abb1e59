//! A hash table for searches that compare a state with a group of others, or that back up.

use std::hint::select_unpredictable;

use super::label::NodeId;
use super::memory::vec_bytes;
use crate::model::Error;

/// A stack of values that can also be found by their hashes. Many values may share a hash, as the
/// states with one dominance key do. The caller compares the values.
///
/// Values whose hashes end in the same bits form a linked list, or *chain*, from the newest to the
/// oldest. So the top of the stack is always first in its chain, and popping it needs no search.
///
/// The table grows by linear hashing: it splits a few chains at a time, so that no deadline has to
/// wait while everything is rehashed. No library's table has both of these properties.
#[derive(Clone, Debug)]
pub struct Chains<V> {
    /// The newest entry of each chain.
    heads: Vec<NodeId>,
    entries: Vec<Entry<V>>,
    /// The bits of a hash that number its chain, once that chain has been split off.
    mask: usize,
}

#[derive(Clone, Debug)]
struct Entry<V> {
    value: V,
    hash: u32,
    /// The next older entry of the chain. An entry that has been removed points to itself.
    next: NodeId,
}

impl<V> Chains<V> {
    const CHAINS_AT_A_TIME: usize = 256;
    const CHAINS_PER_ENTRY: usize = 2;

    /// The newest value that has this `hash` and is wanted.
    #[inline(always)]
    pub fn find(&self, hash: u32, mut is_wanted: impl FnMut(&V) -> bool) -> Option<&V> {
        let mut id = *self.heads.get(self.chain(hash))?;
        while let Some(entry) = self.entries.get(id.index()) {
            if entry.hash == hash && is_wanted(&entry.value) {
                return Some(&entry.value);
            }
            id = entry.next;
        }
        None
    }

    #[inline(always)]
    pub fn push(&mut self, hash: u32, value: V) -> Result<(), Error> {
        if self.entries.len() * Self::CHAINS_PER_ENTRY >= self.heads.len() {
            self.grow()?;
        }
        let chain = self.chain(hash);
        let next = std::mem::replace(&mut self.heads[chain], NodeId::new(self.entries.len()));
        self.entries.push(Entry { value, hash, next });
        Ok(())
    }

    /// Hides from [`find`](Self::find) each value that has this `hash` and is unwanted. The value
    /// keeps its place on the stack.
    #[inline]
    pub fn remove(&mut self, hash: u32, mut is_unwanted: impl FnMut(&mut V) -> bool) {
        let chain = self.chain(hash);
        let Some(mut id) = self.heads.get(chain).copied() else { return };
        let mut newer = NodeId::NONE;
        while let Some(entry) = self.entries.get_mut(id.index()) {
            let next = entry.next;
            if entry.hash == hash && is_unwanted(&mut entry.value) {
                entry.next = id;
                self.link(chain, newer, next);
            } else {
                newer = id;
            }
            id = next;
        }
    }

    /// The top of the stack.
    #[inline(always)]
    pub fn last(&self) -> Option<&V> {
        self.entries.last().map(|entry| &entry.value)
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        if let Some(Entry { hash, next, .. }) = self.entries.pop()
            && next.index() != self.entries.len()
        {
            let chain = self.chain(hash);
            self.heads[chain] = next;
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Takes time in proportion to the number of values, however large the table has been.
    pub fn clear(&mut self) {
        if self.entries.len() * 16 >= self.heads.len() {
            self.heads.fill(NodeId::NONE);
            self.entries.clear();
        }
        (0..self.entries.len()).for_each(|_| self.pop());
    }

    /// The memory of a table with `len` values.
    pub fn bytes(len: usize) -> usize {
        vec_bytes::<Entry<V>>(len) + vec_bytes::<NodeId>(len * Self::CHAINS_PER_ENTRY)
    }

    /// The low bits of `hash`, or one bit fewer if that chain has not been split off yet.
    #[inline(always)]
    fn chain(&self, hash: u32) -> usize {
        let chain = hash as usize & self.mask;
        select_unpredictable(chain < self.heads.len(), chain, chain & self.mask >> 1)
    }

    /// Makes `id` follow `newer` in `chain`, or come first if there is no newer entry.
    #[inline]
    fn link(&mut self, chain: usize, newer: NodeId, id: NodeId) {
        match self.entries.get_mut(newer.index()) {
            Some(newer) => newer.next = id,
            None => self.heads[chain] = id,
        }
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Error> {
        if self.entries.len() >= NodeId::LIMIT {
            return Err(Error::TableTooLarge);
        }
        let added = self.heads.len()..self.heads.len() + Self::CHAINS_AT_A_TIME;
        self.heads.resize(added.end, NodeId::NONE);
        self.mask = added.end.next_power_of_two() - 1;
        if !self.entries.is_empty() {
            added.for_each(|chain| self.split(chain & self.mask >> 1));
        }
        Ok(())
    }

    /// Moves each entry of `chain` to the end of the chain that it now belongs in.
    fn split(&mut self, chain: usize) {
        let mut id = std::mem::replace(&mut self.heads[chain], NodeId::NONE);
        let mut tails = [NodeId::NONE; 2];
        while let Some(entry) = self.entries.get_mut(id.index()) {
            let (hash, next) = (entry.hash, std::mem::replace(&mut entry.next, NodeId::NONE));
            let target = self.chain(hash);
            let tail = std::mem::replace(&mut tails[usize::from(target != chain)], id);
            self.link(target, tail, id);
            id = next;
        }
    }
}

impl<V> Default for Chains<V> {
    fn default() -> Self {
        Self { heads: Vec::new(), entries: Vec::new(), mask: 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_outlast_growth_until_they_are_removed_or_popped() {
        const KEYS: usize = 1500;
        let hash = |value: usize| ((value % KEYS) as u32).wrapping_mul(0x9E37_79B9).rotate_left(9);
        let (mut chains, mut is_live) = (Chains::default(), Vec::new());
        for value in 0..4 * KEYS {
            chains
                .remove(hash(value), |&mut old| old % 3 == 0 && std::mem::take(&mut is_live[old]));
            chains.push(hash(value), value).unwrap();
            is_live.push(true);
        }
        for len in [4 * KEYS, 3 * KEYS - 7, 10] {
            (len..chains.len()).for_each(|_| chains.pop());
            for (value, &is_live) in is_live.iter().enumerate() {
                let is_found = chains.find(hash(value), |&other| other == value).is_some();
                assert_eq!(is_found, is_live && value < len);
            }
        }
    }
}
