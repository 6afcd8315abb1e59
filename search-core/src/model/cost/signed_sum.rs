//! Sums whose terms have either sign, as scores do.
//!
//! Such terms can cancel, so the sum does not tell how large they were: 0.1 + 0.2 - 0.3 is nearly
//! zero, and all of it is rounding error. The margin for a [tie](super::sum) is therefore added up
//! beside the sum.

use super::{Cost, Sum};
use crate::model::error::Error;

/// The score of a path. The cost must be a [number](super::Arithmetic::IS_NUMBER), and for an
/// integer this is just that integer.
#[derive(Clone, Copy, Debug)]
pub struct SignedSum<C: Cost> {
    pub(super) sum: Sum<C>,
    /// [`ROUNDING`](super::Arithmetic::ROUNDING) times the total size of the terms.
    pub(super) margin: C::RoundingResidue,
}

impl<C: Cost> SignedSum<C> {
    pub const ZERO: Self = Self { sum: Sum::ZERO, margin: C::NO_RESIDUE };

    /// The sum, rounded to the cost's type.
    #[inline(always)]
    pub fn value(self) -> C {
        self.sum.value
    }

    /// Fails if the sum overflows or is NaN.
    #[inline(always)]
    pub fn plus(self, term: C) -> Result<Self, Error> {
        Ok(Self { sum: self.sum.plus(term)?, margin: C::widen_margin(self.margin, term) })
    }

    /// The exact order.
    #[inline(always)]
    pub fn is_below(self, other: Self) -> bool {
        self.sum < other.sum
    }

    /// Whether this is below `other` and does not tie with it.
    #[inline(always)]
    pub fn is_clearly_below(self, other: Self) -> bool {
        C::is_below_by_margin(self, other)
    }

    /// The value to compare with an upper limit on plain costs. That comparison allows only for the
    /// rounding of a sum in which nothing cancels, so this takes off the rest of the margin.
    #[inline(always)]
    pub fn value_for_limit(self) -> C {
        C::without_cancelled_margin(self)
    }
}
