//! The primitive numbers as costs.

use std::cmp::Ordering;

use super::{Arithmetic, Cost, SignedSum, Sum};
use crate::model::error::Error;

const BUCKET_BITS: u32 = 12;

macro_rules! integer_costs {
    ($($int:ty)*) => {$(
        impl Cost for $int {}

        impl Arithmetic for $int {
            type RoundingResidue = ();

            const ZERO: Self = 0;
            const NO_RESIDUE: () = ();
            const IS_NUMBER: bool = true;
            const IS_STRICT: bool = true;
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
            fn compare(self, other: Self) -> Ordering {
                self.cmp(&other)
            }

            #[inline]
            fn signed_key(self) -> u64 {
                self.abs_diff(Self::MIN) as u64
            }

            #[inline]
            fn bucket(self) -> u64 {
                if self.is_alone_in_bucket() {
                    return self as u64;
                }
                let dropped = (self as u64).ilog2() - BUCKET_BITS;
                (u64::from(dropped) << BUCKET_BITS) + ((self as u64) >> dropped)
            }

            #[inline]
            fn is_alone_in_bucket(self) -> bool {
                (self as u64) < 2 << BUCKET_BITS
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
    ($($float:ty)*) => {$(
        impl Cost for $float {}

        impl Arithmetic for $float {
            type RoundingResidue = Self;

            const ZERO: Self = 0.0;
            const NO_RESIDUE: Self = 0.0;
            const ROUNDING: f64 = 2.0 * Self::EPSILON as f64;
            const IS_NUMBER: bool = true;
            const IS_STRICT: bool = true;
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

            /// Knuth's "two-sum" recovers the exact error of a float addition.
            #[inline(always)]
            fn add_sums(a: Sum<Self>, b: Sum<Self>) -> Result<Sum<Self>, Error> {
                let rounded = a.value + b.value;
                let share_of_b = rounded - a.value;
                let error = (a.value - (rounded - share_of_b)) + (b.value - share_of_b);
                let residue = error + a.residue + b.residue;
                // An overflow leaves NaN in the residue, so the plain sum tells which error it is.
                let error = |error| a.value.signed_plus(b.value).err().unwrap_or(error);
                let value = rounded.signed_plus(residue).map_err(error)?;
                Ok(Sum { value, residue: residue - (value - rounded) })
            }

            #[inline(always)]
            fn compare_sums(a: Sum<Self>, b: Sum<Self>) -> Ordering {
                // With no branch in it, this lets a sort run without branches too.
                let is_below = |a: Sum<Self>, b: Sum<Self>| {
                    (a.value < b.value) | (a.value == b.value) & (a.residue < b.residue)
                };
                if is_below(a, b) { Ordering::Less } else { is_below(b, a).cmp(&false) }
            }

            #[inline(always)]
            fn widen_margin(margin: Self, term: Self) -> Self {
                margin + term.abs() * Self::ROUNDING as Self
            }

            #[inline(always)]
            fn is_below_by_margin(a: SignedSum<Self>, b: SignedSum<Self>) -> bool {
                let gap = (b.sum.value - a.sum.value) + (b.sum.residue - a.sum.residue);
                gap > a.margin && gap > b.margin
            }

            #[inline(always)]
            fn without_cancelled_margin(sum: SignedSum<Self>) -> Self {
                sum.value() - (sum.margin - Self::widen_margin(0.0, sum.value())).max(0.0)
            }

            #[inline]
            fn compare(self, other: Self) -> Ordering {
                // `abs` puts -0.0 beside 0.0.
                self.abs().to_bits().cmp(&other.abs().to_bits())
            }

            #[inline]
            fn signed_key(self) -> u64 {
                let size = u64::from(self.abs().to_bits());
                if self < 0.0 { (1 << 63) - size } else { (1 << 63) + size }
            }

            #[inline]
            fn signed_plus(self, other: Self) -> Result<Self, Error> {
                let sum = self + other;
                if sum.abs() <= Self::MAX { Ok(sum) } else { sum.abs().checked() }
            }

            #[inline]
            fn bucket(self) -> u64 {
                u64::from(self.abs().to_bits()) >> (Self::MANTISSA_DIGITS - 1 - BUCKET_BITS)
            }

            #[inline]
            fn is_clearly_below(self, other: Self) -> bool {
                self < other * (1.0 - (Self::ROUNDING as Self).copysign(other))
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

/// These are too wide for what [`Arithmetic::IS_NUMBER`] promises, but they do use the bucket queue.
macro_rules! wide_integer_costs {
    ($($int:ty)*) => {$(
        impl Cost for $int {}

        impl Arithmetic for $int {
            type RoundingResidue = ();

            const ZERO: Self = 0;
            const NO_RESIDUE: () = ();
            const IS_STRICT: bool = true;

            #[inline]
            fn plus(self, other: Self) -> Result<Self, Error> {
                self.checked_add(other).ok_or(Error::CostOverflow)
            }

            #[inline]
            fn bucket(self) -> u64 {
                u64::try_from(self).unwrap_or(u64::MAX).bucket()
            }

            #[inline]
            fn is_alone_in_bucket(self) -> bool {
                u64::try_from(self).is_ok_and(u64::is_alone_in_bucket)
            }
        }
    )*};
}

wide_integer_costs!(u128 i128);
integer_costs!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);
float_costs!(f32 f64);
