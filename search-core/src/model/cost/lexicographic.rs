//! A cost with a tie-break.

use std::cmp::Ordering;
use std::fmt;

use super::{Arithmetic, Cost, Sum};
use crate::model::error::Error;

/// A pair of costs that are combined separately along a path. Paths are compared by the first cost,
/// and the second breaks ties. For more parts, put another pair in the second place.
///
/// The first part must be [strict](crate::CustomCost::IS_STRICT), as a sum is, or a search gives
/// [`Error::CostNotStrict`]. Neither part may be negative. In a search, floats tie if
/// they differ only by [rounding](Cost).
///
/// So "the least [`Bottleneck`](crate::Bottleneck), and then the least sum" cannot be one cost.
/// Suppose that each road has a temperature and a length. A cool, long path beats a warm, short
/// path until both take a hot road, and then the short path wins. Search twice instead: find the
/// least bottleneck, and then the least sum over the moves that do not exceed it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias("pair", "tuple", "tie_break"))]
pub struct Lexicographic<A, B>(pub A, pub B);

impl<A: Cost, B: Cost> Cost for Lexicographic<A, B> {}

impl<A: Cost, B: Cost> Arithmetic for Lexicographic<A, B> {
    type RoundingResidue = (A::RoundingResidue, B::RoundingResidue);

    const ZERO: Self = Self(A::ZERO, B::ZERO);
    const NO_RESIDUE: Self::RoundingResidue = (A::NO_RESIDUE, B::NO_RESIDUE);
    const IS_STRICT: bool = A::IS_STRICT && B::IS_STRICT;
    const ROUNDING: f64 = A::ROUNDING.max(B::ROUNDING);

    #[inline]
    fn checked(self) -> Result<Self, Error> {
        // If a move could make two first parts equal, the second parts could reverse their order.
        A::require_strict()?;
        Ok(Self(self.0.checked()?, self.1.checked()?))
    }

    #[inline]
    fn plus(self, other: Self) -> Result<Self, Error> {
        Ok(Self(self.0.plus(other.0)?, self.1.plus(other.1)?))
    }

    #[inline]
    fn add_sums(a: Sum<Self>, b: Sum<Self>) -> Result<Sum<Self>, Error> {
        let (a, b) = (parts(a), parts(b));
        let (first, second) = (A::add_sums(a.0, b.0)?, B::add_sums(a.1, b.1)?);
        Ok(Sum { value: Self(first.value, second.value), residue: (first.residue, second.residue) })
    }

    #[inline]
    fn compare_sums(a: Sum<Self>, b: Sum<Self>) -> Ordering {
        let (a, b) = (parts(a), parts(b));
        if a.0.ties_with(b.0) { a.1.cmp(&b.1) } else { a.0.cmp(&b.0) }
    }

    #[inline]
    fn compare(self, other: Self) -> Ordering {
        Sum::of(self).cmp(&Sum::of(other))
    }

    /// Floats that tie may lie in different buckets, and ties are not transitive, as sorting a bucket
    /// would need. So pairs with a float share one bucket, and the open list's heap orders them.
    #[inline]
    fn bucket(self) -> u64 {
        if Self::ROUNDING > 0.0 { 0 } else { self.0.bucket() }
    }

    #[inline]
    fn is_clearly_below(self, other: Self) -> bool {
        self.0.is_clearly_below(other.0)
            || !other.0.is_clearly_below(self.0) && self.1.is_clearly_below(other.1)
    }
}

#[inline(always)]
fn parts<A: Cost, B: Cost>(Sum { value, residue }: Sum<Lexicographic<A, B>>) -> (Sum<A>, Sum<B>) {
    (Sum { value: value.0, residue: residue.0 }, Sum { value: value.1, residue: residue.1 })
}

impl<A: fmt::Display, B: fmt::Display> fmt::Display for Lexicographic<A, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("(")?;
        self.0.fmt(f)?;
        f.write_str(", ")?;
        self.1.fmt(f)?;
        f.write_str(")")
    }
}
