//! Ranks subsets by the combinatorial number system.
//!
//! If the items are a < b < c …, the rank is C(a, 1) + C(b, 2) + C(c, 3) + …, where C is the binomial
//! coefficient.

use crate::model::Error;

/// Ranks the sets of `k` items from `0..n`, such as the cells that `k` identical pieces are in.
///
/// A set is a list in ascending order. Sets are ordered by their largest item, then by the next
/// largest, and so on.
///
/// ```
/// use search_core::ranking::Combinations;
///
/// let pairs = Combinations::new(4, 2)?;
/// assert_eq!([[0, 1], [0, 2], [1, 2], [0, 3]].map(|pair| pairs.rank(pair)), [0, 1, 2, 3]);
/// assert!(pairs.unrank(5).eq([2, 3]));
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Combinations {
    /// `terms[place][item]` is C(item, place + 1), or `usize::MAX` if that does not fit.
    terms: Vec<Vec<usize>>,
    count: usize,
}

impl Combinations {
    /// The sets of `k` items from `0..n`.
    ///
    /// # Errors
    ///
    /// [`Error::TableTooLarge`] if a `usize` cannot count them.
    pub fn new(n: u8, k: u8) -> Result<Self, Error> {
        // By Pascal's rule, each row has the running sums of the row before.
        let (mut terms, mut row) = (Vec::new(), vec![1usize; usize::from(n) + 1]);
        for _ in 0..k {
            let mut sum = 0;
            for term in &mut row {
                (*term, sum) = (sum, term.saturating_add(sum));
            }
            terms.push(row[..n.into()].to_vec());
        }
        match row[usize::from(n)] {
            usize::MAX => Err(Error::TableTooLarge),
            count => Ok(Self { terms, count }),
        }
    }

    /// The number of sets.
    #[inline]
    pub fn count(&self) -> usize {
        self.count
    }

    /// The rank of `items`, which must be in ascending order.
    #[inline]
    pub fn rank(&self, items: impl IntoIterator<Item = u8>) -> usize {
        let terms =
            self.terms.iter().zip(items).filter_map(|(row, item)| row.get(usize::from(item)));
        terms.fold(0, |rank, &term| rank.wrapping_add(term))
    }

    /// The items that have this `rank`, in ascending order.
    #[inline]
    pub fn unrank(&self, mut rank: usize) -> impl Iterator<Item = u8> {
        // The items are found from the largest down. Each is the largest whose term fits the rank.
        let mut items = [0; u8::MAX as usize];
        for (item, row) in items.iter_mut().zip(&self.terms).rev() {
            let largest = row.partition_point(|&term| term <= rank).saturating_sub(1);
            rank -= row.get(largest).unwrap_or(&0);
            *item = largest as u8;
        }
        items.into_iter().take(self.terms.len())
    }
}
