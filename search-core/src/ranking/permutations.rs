//! Ranks permutations by their Lehmer code.
//!
//! The code replaces each item by the number of smaller items that are still unused. The first of
//! these digits is below n, the second below n − 1, and so on, so they form a mixed-radix number.

use super::mixed_radix::MixedRadix;
use crate::model::Error;

/// Ranks the lists of distinct items from `0..n`, in lexicographic order.
///
/// ```
/// use search_core::ranking::Permutations;
///
/// let orders = Permutations::new(3)?;
/// assert_eq!([[0, 1, 2], [0, 2, 1], [2, 1, 0]].map(|order| orders.rank(order)), [0, 1, 5]);
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Permutations {
    n: u8,
    code: MixedRadix,
}

impl Permutations {
    /// The n! orders of all the items.
    ///
    /// # Errors
    ///
    /// [`Error::TableTooLarge`] if a `usize` cannot count them.
    pub fn new(n: u8) -> Result<Self, Error> {
        Self::partial(n, n)
    }

    /// The lists of `k` of the items, such as the cells that `k` tiles are in.
    ///
    /// # Errors
    ///
    /// [`Error::TableTooLarge`] if a `usize` cannot count them.
    pub fn partial(n: u8, k: u8) -> Result<Self, Error> {
        let code = MixedRadix::new((0..k).map(|used| n.saturating_sub(used).into()))?;
        Ok(Self { n, code })
    }

    /// The number of lists.
    #[inline]
    pub fn count(&self) -> usize {
        self.code.count()
    }

    /// The rank of `items`.
    #[inline]
    pub fn rank(&self, items: impl IntoIterator<Item = u8>) -> usize {
        if self.n <= 16 {
            // Each item has four bits here, which count the smaller items that have been used. One
            // addition updates all the counts.
            let mut used = 0u64;
            self.code.rank(items.into_iter().map(|item| {
                let shift = 4 * (item & 15);
                let digit = usize::from(item).wrapping_sub((used >> shift & 15) as usize);
                used = used.wrapping_add(0x1111_1111_1111_1110 << shift);
                digit
            }))
        } else {
            let mut used = Used::default();
            self.code.rank(items.into_iter().map(|item| {
                let smaller = used.items().iter().filter(|&&other| other < item).count();
                used.insert(used.len, item);
                usize::from(item).wrapping_sub(smaller)
            }))
        }
    }

    /// The items that have this `rank`.
    #[inline]
    pub fn unrank(&self, rank: usize) -> impl Iterator<Item = u8> {
        // The used items are kept sorted. Start at the digit, and step over each that is in the way.
        let mut used = Used::default();
        self.code.unrank(rank).map(move |digit| {
            let (mut item, mut place) = (digit as u8, 0);
            while used.items().get(place).is_some_and(|&other| other <= item) {
                (item, place) = (item.wrapping_add(1), place + 1);
            }
            used.insert(place, item);
            item
        })
    }
}

/// The items so far. No list has more than 20, since 21! does not fit 64 bits.
#[derive(Default)]
struct Used {
    items: [u8; 20],
    len: usize,
}

impl Used {
    #[inline]
    fn items(&self) -> &[u8] {
        &self.items[..self.len]
    }

    #[inline]
    fn insert(&mut self, place: usize, mut item: u8) {
        self.len = self.items.len().min(self.len + 1);
        self.items[place..self.len].iter_mut().for_each(|later| std::mem::swap(later, &mut item));
    }
}
