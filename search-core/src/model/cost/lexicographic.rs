//! A cost with a tie-break.

use std::fmt;

use super::{Arithmetic, Cost};
use crate::model::error::Error;

/// A pair of costs that are combined separately along a path. Paths are compared by the first cost,
/// and the second breaks ties. For more parts, put another pair in the second place.
///
/// The first part must be [strict](crate::CustomCost::IS_STRICT), as a sum is, or a search gives
/// [`Error::CostNotStrict`]. Neither part may be negative. Floats tie only if they are exactly
/// equal, and a pair with a float in it is not strict itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias("pair", "tuple", "tie_break"))]
pub struct Lexicographic<A, B>(pub A, pub B);

impl<A: Cost, B: Cost> Cost for Lexicographic<A, B> {}

impl<A: Cost, B: Cost> Arithmetic for Lexicographic<A, B> {
    const ZERO: Self = Self(A::ZERO, B::ZERO);
    const IS_STRICT: bool = A::IS_STRICT && B::IS_STRICT && A::ROUNDING + B::ROUNDING == 0.0;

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
    fn bucket(self) -> u64 {
        self.0.bucket()
    }

    #[inline]
    fn is_clearly_below(self, other: Self) -> bool {
        self.0.is_clearly_below(other.0) || self.0 <= other.0 && self.1.is_clearly_below(other.1)
    }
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
