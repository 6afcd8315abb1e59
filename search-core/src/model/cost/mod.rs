//! What can be a cost, with arithmetic that cannot go silently wrong.

mod bottleneck;
mod custom;
mod elapsed;
mod lexicographic;
mod numbers;
mod signed_sum;
mod sum;

use std::cmp::Ordering;
use std::fmt::{Debug, Display};
use std::panic::{RefUnwindSafe, UnwindSafe};

pub use self::bottleneck::{Bottleneck, Capacity};
pub use self::custom::CustomCost;
pub use self::elapsed::Elapsed;
pub use self::lexicographic::Lexicographic;
pub(crate) use self::signed_sum::SignedSum;
pub use self::sum::Sum;
use super::error::Error;

/// What a move or a path can cost: a primitive integer or float, a [`Lexicographic`] pair, a
/// [`Bottleneck`], a [`Capacity`] or an [`Elapsed`] time. To make a type of your own a cost,
/// implement [`CustomCost`].
///
/// Overflow and NaN end a search with an [`Error`]. So does a negative value, unless the search is
/// for the best score.
///
/// A search checks every move that it generates, including moves off the best path, and it checks
/// the cost so far plus the estimate.
///
/// Floats are added with twice their precision, so a long path is as accurate as a short one. Two
/// sums count as equal if they differ by no more than the rounding of their terms can explain:
/// `2 * EPSILON` times the total size of the terms.
#[expect(private_bounds, reason = "private methods cannot clash with those of a user's traits")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a cost",
    label = "not a cost",
    note = "use an integer, a float, `Lexicographic` for a pair, `Elapsed` for a `Duration`, `Bottleneck` or `Capacity`",
    note = "for a type of your own, implement `CustomCost`"
)]
pub trait Cost:
    Copy + PartialOrd + Default + Debug + Display + Send + Sync + 'static + Arithmetic
{
}

/// What the algorithms do with a cost. Call `checked` on a value before you give it to the other
/// methods.
///
/// The defaults suit a cost of which only the laws of [`CustomCost`] are known.
pub(crate) trait Arithmetic: Copy + PartialOrd {
    /// What a [`Sum`] keeps of its rounding error: nothing, unless the cost holds a float. The name is
    /// unusual because even a private associated type clashes with a user's of the same name.
    type RoundingResidue: Copy + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe;

    const ZERO: Self;
    const NO_RESIDUE: Self::RoundingResidue;

    /// See [`CustomCost::IS_STRICT`].
    const IS_STRICT: bool;

    /// Whether this is a float, or an integer of up to 64 bits. Only then do `RANGE`, `signed_key`
    /// and the conversions mean anything: every other cost converts to and from zero. An algorithm
    /// that depends on them calls `require_number` first.
    const IS_NUMBER: bool = false;

    /// How far rounding can set two equal sums apart, as a share of the total size of their terms.
    /// Each sum is off by half an `EPSILON` for its terms, and by as much again once it is rounded.
    const ROUNDING: f64 = 0.0;

    /// The lowest and the highest finite value.
    const RANGE: [Self; 2] = [Self::ZERO; 2];

    fn require_number() -> Result<(), Error> {
        if Self::IS_NUMBER { Ok(()) } else { Err(Error::CostNotNumeric) }
    }

    fn require_strict() -> Result<(), Error> {
        if Self::IS_STRICT { Ok(()) } else { Err(Error::CostNotStrict) }
    }

    /// The value itself, if it can be a cost.
    #[inline]
    fn checked(self) -> Result<Self, Error> {
        match self.partial_cmp(&self).and(self.partial_cmp(&Self::ZERO)) {
            None => Err(Error::NanCost),
            Some(Ordering::Less) => Err(Error::NegativeCost),
            Some(_) => Ok(self),
        }
    }

    fn plus(self, other: Self) -> Result<Self, Error>;

    /// Like `plus`, for any values.
    #[inline]
    fn signed_plus(self, other: Self) -> Result<Self, Error> {
        self.plus(other)
    }

    #[inline(always)]
    fn add_sums(a: Sum<Self>, b: Sum<Self>) -> Result<Sum<Self>, Error>
    where
        Self: Cost,
    {
        a.value.plus(b.value).map(Sum::of)
    }

    #[inline(always)]
    fn compare_sums(a: Sum<Self>, b: Sum<Self>) -> Ordering
    where
        Self: Cost,
    {
        a.value.compare(b.value)
    }

    /// The margin of a [`SignedSum`] that gets one more term.
    #[inline(always)]
    fn widen_margin(margin: Self::RoundingResidue, _term: Self) -> Self::RoundingResidue {
        margin
    }

    #[inline(always)]
    fn is_below_by_margin(a: SignedSum<Self>, b: SignedSum<Self>) -> bool
    where
        Self: Cost,
    {
        a.value() < b.value()
    }

    #[inline(always)]
    fn without_cancelled_margin(sum: SignedSum<Self>) -> Self
    where
        Self: Cost,
    {
        sum.value()
    }

    #[inline]
    fn compare(self, other: Self) -> Ordering {
        self.partial_cmp(&other).unwrap_or(Ordering::Equal)
    }

    /// An integer in the same order as the finite values of either sign.
    fn signed_key(self) -> u64 {
        0
    }

    /// The open list's bucket. A higher cost never has a lower bucket. A small integer is its own
    /// bucket, and other numbers have 4,096 buckets to each doubling.
    #[inline]
    fn bucket(self) -> u64 {
        0
    }

    /// Whether no other value is in this one's bucket.
    #[inline]
    fn is_alone_in_bucket(self) -> bool {
        false
    }

    /// Whether this is below `other` by more than rounding explains.
    #[inline]
    fn is_clearly_below(self, other: Self) -> bool {
        self < other
    }

    /// The exact value of an integer. A float gives `None`.
    fn to_i128(self) -> Option<i128> {
        None
    }

    fn to_f64(self) -> f64 {
        0.0
    }

    fn from_f64(_: f64) -> Self {
        Self::ZERO
    }
}

/// A cost, or a sum that is too large for the cost's type. The latter is above every cost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Total<C: Cost> {
    Of(Sum<C>),
    Beyond,
}

impl<C: Cost> Total<C> {
    pub const ZERO: Self = Self::Of(Sum::ZERO);

    #[inline]
    pub fn plus(self, cost: Sum<C>) -> Result<Self, Error> {
        let Self::Of(sum) = self else { return Ok(self) };
        Ok(sum.plus_or_beyond(cost)?.map_or(Self::Beyond, Self::Of))
    }

    #[inline]
    pub fn is_clearly_below(self, other: Self) -> bool {
        match (self, other) {
            (Self::Of(a), Self::Of(b)) => a.is_clearly_below(b),
            _ => self < other,
        }
    }
}

impl<C: Cost> Ord for Total<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Of(a), Self::Of(b)) => a.cmp(b),
            _ => matches!(self, Self::Beyond).cmp(&matches!(other, Self::Beyond)),
        }
    }
}

impl<C: Cost> PartialOrd for Total<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> Eq for Total<C> {}
