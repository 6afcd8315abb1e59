//! Sums of costs, and the one rule for floats.
//!
//! Floats are added with twice their precision, so however long a path is, its sum is off only by
//! the rounding of its terms. Two sums *tie* if they differ by no more than that rounding can explain:
//! [`ROUNDING`](super::Arithmetic::ROUNDING) times the total size of the terms.

use std::cmp::Ordering;

use super::Cost;
use crate::model::error::Error;

/// The cost of a path. Add up step costs in this type, and never in the cost's own type.
///
/// For an integer it is just that integer. Its order is exact, and
/// [`is_clearly_below`](Self::is_clearly_below) is the order that allows for rounding.
#[derive(Clone, Copy, Debug)]
pub struct Sum<C: Cost> {
    /// The value of the cost's type that is nearest to the sum.
    pub(super) value: C,
    /// What the sum has beyond `value`.
    pub(super) residue: C::RoundingResidue,
}

impl<C: Cost> Sum<C> {
    /// The cost of a path with no moves.
    pub const ZERO: Self = Self::of(C::ZERO);

    /// Whether the cost's own arithmetic never rounds. Only then may an estimate be updated move by
    /// move, since the errors of the updates would add up.
    pub(crate) const IS_EXACT: bool = C::ROUNDING == 0.0;

    /// A sum of one term.
    #[inline(always)]
    pub const fn of(value: C) -> Self {
        Self { value, residue: C::NO_RESIDUE }
    }

    /// The sum, rounded to the cost's type.
    #[inline(always)]
    pub fn value(self) -> C {
        self.value
    }

    /// Adds a term of either sign.
    ///
    /// # Errors
    ///
    /// If the sum overflows or is NaN.
    #[inline(always)]
    pub fn plus(self, term: C) -> Result<Self, Error> {
        C::add_sums(self, Self::of(term))
    }

    /// Adds a step cost or an estimate.
    ///
    /// # Errors
    ///
    /// If `cost` is negative or NaN, or the sum overflows.
    #[inline(always)]
    pub fn plus_cost(self, cost: C) -> Result<Self, Error> {
        self.plus(cost.checked()?)
    }

    /// Like [`plus`](Self::plus), but gives `None` for a sum that is known to be above every value of
    /// the type. A number that overflows gives `None`. A pair is different: it can overflow in its
    /// second part and still be small.
    #[inline]
    pub(crate) fn plus_or_beyond(self, other: Self) -> Result<Option<Self>, Error> {
        let sum = C::add_sums(self, other);
        if C::IS_NUMBER { Ok(sum.ok()) } else { sum.map(Some) }
    }

    /// Whether this is below `other` and does not tie with it. Neither may have a negative term.
    #[inline(always)]
    pub fn is_clearly_below(self, other: Self) -> bool {
        self.value.is_clearly_below(other.value)
    }

    /// Whether the two are equal, as far as rounding lets anyone tell. Neither may have a negative term.
    #[inline(always)]
    pub fn ties_with(self, other: Self) -> bool {
        !self.is_clearly_below(other) && !other.is_clearly_below(self)
    }
}

impl<C: Cost> Default for Sum<C> {
    #[inline]
    fn default() -> Self {
        Self::ZERO
    }
}

impl<C: Cost> Ord for Sum<C> {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        C::compare_sums(*self, *other)
    }
}

impl<C: Cost> PartialOrd for Sum<C> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> PartialEq for Sum<C> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: Cost> Eq for Sum<C> {}
