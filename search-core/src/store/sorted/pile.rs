//! A set of keys that grows by whole lists.

use std::ops::Range;

use super::list::List;
use crate::model::Key;

/// Sorted lists that together make a set. The lowest rank comes first, and within a rank the latest list.
///
/// A list's rank is the number of merges that it has been through. Like a digit of a counter, a rank is
/// emptied into the next when it is full. So the number of lists, and the number of times that a key is
/// merged, grow only with the logarithm of the set's size.
#[derive(Clone, Debug)]
pub struct Pile<K>(Vec<Ranked<K>>);

#[derive(Clone, Debug)]
struct Ranked<K> {
    rank: usize,
    list: List<K>,
}

impl<K: Key> Pile<K> {
    pub fn add(&mut self, list: List<K>, rank: usize) {
        if list.len() > 0 {
            self.0.insert(self.0.partition_point(|other| other.rank < rank), Ranked { rank, list });
        }
    }

    pub fn lists(&self) -> impl Iterator<Item = &List<K>> {
        self.0.iter().map(|ranked| &ranked.list)
    }

    pub fn lists_mut(&mut self) -> impl Iterator<Item = &mut List<K>> {
        self.0.iter_mut().map(|ranked| &mut ranked.list)
    }

    /// The number of lists.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// [`take`](Self::take)s `count` lists of the same rank, if there are that many.
    pub fn take_full(&mut self, count: usize) -> Option<(Vec<List<K>>, usize)> {
        let first =
            self.0.windows(count).position(|lists| lists[0].rank == lists[count - 1].rank)?;
        Some(self.take(first..first + count))
    }

    /// Removes some lists, and gives them with the rank of their union.
    pub fn take(&mut self, places: Range<usize>) -> (Vec<List<K>>, usize) {
        let rank = self.0[places.clone()].last().map_or(0, |highest| highest.rank + 1);
        (self.0.drain(places).map(|ranked| ranked.list).collect(), rank)
    }
}

impl<K> Default for Pile<K> {
    fn default() -> Self {
        Self(Vec::new())
    }
}
