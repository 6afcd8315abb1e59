//! The candidates for the next layer of a beam search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::memory::{Footprint, vec_bytes};

/// Items that are all pushed and then popped, lowest rank first. Of equal ranks the oldest is first.
///
/// This is a heap because a beam needs only the best few items, and because a search could not stop
/// at its deadline in the middle of a sort.
#[derive(Clone, Debug)]
pub struct Ranking<R, I> {
    /// `None` once an item is popped or removed.
    items: Vec<Option<I>>,
    /// Each rank, with its item's number.
    order: BinaryHeap<Reverse<(R, usize)>>,
    /// The heap memory of the items that were pushed.
    owned: usize,
    /// The most items in any layer of this search. The vectors still have room for them.
    peak: usize,
}

impl<R: Ord, I> Ranking<R, I> {
    /// Adds an item that owns `owned` bytes on the heap, and gives its number.
    #[inline]
    pub fn push(&mut self, rank: R, item: I, owned: usize) -> usize {
        let number = self.items.len();
        self.order.push(Reverse((rank, number)));
        self.items.push(Some(item));
        self.owned += owned;
        number
    }

    #[inline]
    pub fn pop(&mut self) -> Option<I> {
        std::iter::from_fn(|| self.order.pop()).find_map(|Reverse((_, at))| self.items[at].take())
    }

    /// The place of the item with this `number`. Empty it to remove the item.
    #[inline]
    pub fn slot(&mut self, number: usize) -> &mut Option<I> {
        &mut self.items[number]
    }

    /// Removes all items, ready for the next layer.
    pub fn clear(&mut self) {
        self.peak = self.peak.max(self.items.len());
        self.owned = 0;
        self.items.clear();
        self.order.clear();
    }

    /// Removes all items and forgets the peak size, ready for the next search.
    pub fn reset(&mut self) {
        self.clear();
        self.peak = 0;
    }
}

impl<R, I> Footprint for Ranking<R, I> {
    fn bytes(&self) -> usize {
        let most = self.peak.max(self.items.len());
        vec_bytes::<Option<I>>(most) + vec_bytes::<(R, usize)>(most) + self.owned
    }
}

impl<R: Ord, I> Default for Ranking<R, I> {
    fn default() -> Self {
        Self { items: Vec::new(), order: BinaryHeap::new(), owned: 0, peak: 0 }
    }
}
