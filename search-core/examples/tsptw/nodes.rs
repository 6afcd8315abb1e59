//! A set of nodes, as bits.

use std::fmt;

pub const MOST_NODES: usize = 256;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Nodes([u64; MOST_NODES / 64]);

impl Nodes {
    pub fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub fn minus(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    pub fn without(mut self, node: usize) -> Self {
        self.0[node / 64] &= !(1 << (node % 64));
        self
    }

    pub fn has(self, node: usize) -> bool {
        self.0[node / 64] & 1 << (node % 64) != 0
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        let (mut word, mut bits) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let node = 64 * word + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(node)
        })
    }
}

impl FromIterator<usize> for Nodes {
    fn from_iter<I: IntoIterator<Item = usize>>(nodes: I) -> Self {
        let mut set = Self::default();
        nodes.into_iter().for_each(|node| set.0[node / 64] |= 1 << (node % 64));
        set
    }
}

impl fmt::Debug for Nodes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
