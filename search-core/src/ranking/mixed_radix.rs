//! Numbers in which each digit has a base of its own.

use crate::model::Error;

/// Ranks lists of digits, in which each digit is below its own radix. The first digit is the most
/// significant.
///
/// A digit may be the rank of something else, so this also joins several ranks into one index.
///
/// ```
/// use search_core::ranking::MixedRadix;
///
/// let times = MixedRadix::new([24, 60, 60])?;
/// assert_eq!(times.rank([1, 2, 3]), 3723);
/// assert!(times.unrank(3723).eq([1, 2, 3]));
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MixedRadix {
    /// What a 1 in each position is worth: the product of the later radices.
    weights: Vec<usize>,
    count: usize,
}

impl MixedRadix {
    /// The lists that have one digit for each of `radices`.
    ///
    /// # Errors
    ///
    /// [`Error::TableTooLarge`] if a `usize` cannot count them.
    pub fn new(radices: impl IntoIterator<Item = usize>) -> Result<Self, Error> {
        let (mut weights, mut count) = (Vec::from_iter(radices), 1usize);
        for weight in weights.iter_mut().rev() {
            // After a radix of 0 there are no lists, but `unrank` must still not divide by zero.
            let radix = std::mem::replace(weight, count.max(1));
            count = count.checked_mul(radix).ok_or(Error::TableTooLarge)?;
        }
        Ok(Self { weights, count })
    }

    /// The number of lists.
    #[inline]
    pub fn count(&self) -> usize {
        self.count
    }

    /// The rank of `digits`.
    #[inline]
    pub fn rank(&self, digits: impl IntoIterator<Item = usize>) -> usize {
        let values =
            self.weights.iter().zip(digits).map(|(weight, digit)| weight.wrapping_mul(digit));
        values.fold(0, usize::wrapping_add)
    }

    /// The digits that have this `rank`.
    #[inline]
    pub fn unrank(&self, mut rank: usize) -> impl Iterator<Item = usize> {
        self.weights.iter().map(move |weight| {
            let digit = rank / weight;
            rank %= weight;
            digit
        })
    }
}
