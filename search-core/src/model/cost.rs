//! Numbers that can be costs, with arithmetic that cannot go silently wrong.

use std::fmt::{Debug, Display};

use super::error::Error;

/// A number that can be a cost: a primitive integer of up to 64 bits, `f32` or `f64`. Sealed.
///
/// Overflow and NaN end a search with an [`Error`]. So does a negative value, unless the search is
/// for the best score.
///
/// Float sums depend on the order of their terms. So [`Run::optimal_paths`](crate::Run::optimal_paths)
/// lets two sums tie, A* does not expand a state again, and a sum is within
/// [`max_cost`](crate::Searcher::max_cost), if the difference is less than one part in 10¹² for
/// `f64`, or in 10⁶ for `f32`.
#[expect(private_bounds, reason = "private methods cannot clash with those of a user's traits")]
pub trait Cost:
    Copy + PartialOrd + Default + Debug + Display + Send + Sync + 'static + Arithmetic
{
}

/// What the algorithms do with a cost. All but `checked` expect values that passed it.
pub(crate) trait Arithmetic: Copy {
    const ZERO: Self;

    /// The share of a value that `is_clearly_below` puts down to rounding.
    const ROUNDING: f64;

    /// The lowest and the highest finite value.
    const RANGE: [Self; 2];

    /// The value itself, if it can be a cost.
    fn checked(self) -> Result<Self, Error>;

    fn plus(self, other: Self) -> Result<Self, Error>;

    /// An integer in the same order as the costs.
    fn key(self) -> u64;

    /// Like `key`, for finite values of either sign.
    fn signed_key(self) -> u64;

    /// Like `plus`, for any values.
    fn signed_plus(self, other: Self) -> Result<Self, Error>;

    /// A coarse `key`: exact for small integers, else 4,096 buckets to each doubling.
    fn bucket(self) -> u64;

    /// Whether no other value is in this one's bucket.
    fn is_alone_in_bucket(self) -> bool;

    /// Whether this is below `other` by more than rounding explains.
    fn is_clearly_below(self, other: Self) -> bool;

    /// The exact value of an integer. A float gives `None`.
    fn to_i128(self) -> Option<i128>;

    fn to_f64(self) -> f64;

    fn from_f64(value: f64) -> Self;
}

const BUCKET_BITS: u32 = 12;

macro_rules! integer_costs {
    ($($int:ty)*) => {$(
        impl Cost for $int {}

        impl Arithmetic for $int {
            const ZERO: Self = 0;
            const ROUNDING: f64 = 0.0;
            const RANGE: [Self; 2] = [Self::MIN, Self::MAX];

            #[inline]
            fn checked(self) -> Result<Self, Error> {
                if self < Self::ZERO { Err(Error::NegativeCost) } else { Ok(self) }
            }

            #[inline]
            fn plus(self, other: Self) -> Result<Self, Error> {
                self.checked_add(other).ok_or(Error::CostOverflow)
            }

            #[inline]
            fn key(self) -> u64 {
                self as u64
            }

            #[inline]
            fn signed_key(self) -> u64 {
                self.abs_diff(Self::MIN) as u64
            }

            #[inline]
            fn signed_plus(self, other: Self) -> Result<Self, Error> {
                self.plus(other)
            }

            #[inline]
            fn bucket(self) -> u64 {
                if self.is_alone_in_bucket() {
                    return self.key();
                }
                let dropped = self.key().ilog2() - BUCKET_BITS;
                (u64::from(dropped) << BUCKET_BITS) + (self.key() >> dropped)
            }

            #[inline]
            fn is_alone_in_bucket(self) -> bool {
                self.key() < 2 << BUCKET_BITS
            }

            #[inline]
            fn is_clearly_below(self, other: Self) -> bool {
                self < other
            }

            fn to_i128(self) -> Option<i128> {
                Some(self as i128)
            }

            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }

            fn from_f64(value: f64) -> Self {
                value as Self
            }
        }
    )*};
}

macro_rules! float_costs {
    ($($float:ty, rounding $rounding:literal;)*) => {$(
        impl Cost for $float {}

        impl Arithmetic for $float {
            const ZERO: Self = 0.0;
            const ROUNDING: f64 = $rounding;
            const RANGE: [Self; 2] = [Self::MIN, Self::MAX];

            #[inline]
            fn checked(self) -> Result<Self, Error> {
                if (0.0..=Self::MAX).contains(&self) {
                    Ok(self)
                } else if self.is_nan() {
                    Err(Error::NanCost)
                } else if self < 0.0 {
                    Err(Error::NegativeCost)
                } else {
                    Err(Error::CostOverflow)
                }
            }

            #[inline]
            fn plus(self, other: Self) -> Result<Self, Error> {
                let sum = self + other;
                if sum <= Self::MAX { Ok(sum) } else { Err(Error::CostOverflow) }
            }

            #[inline]
            fn key(self) -> u64 {
                // `abs` puts -0.0 beside 0.0.
                self.abs().to_bits().into()
            }

            #[inline]
            fn signed_key(self) -> u64 {
                if self < 0.0 { (1 << 63) - self.key() } else { (1 << 63) + self.key() }
            }

            #[inline]
            fn signed_plus(self, other: Self) -> Result<Self, Error> {
                let sum = self + other;
                sum.abs().checked().map(|_| sum)
            }

            #[inline]
            fn bucket(self) -> u64 {
                self.key() >> (Self::MANTISSA_DIGITS - 1 - BUCKET_BITS)
            }

            #[inline]
            fn is_alone_in_bucket(self) -> bool {
                false
            }

            #[inline]
            fn is_clearly_below(self, other: Self) -> bool {
                self < other * (1.0 - Self::copysign($rounding, other))
            }

            fn to_i128(self) -> Option<i128> {
                None
            }

            #[inline]
            fn to_f64(self) -> f64 {
                self.into()
            }

            fn from_f64(value: f64) -> Self {
                value as Self
            }
        }
    )*};
}

integer_costs!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);
float_costs! {
    f32, rounding 1e-6;
    f64, rounding 1e-12;
}
