//! How far rounding may move a number that the model works out.
//!
//! The library's own sums are as accurate as their terms: see [`Sum`](crate::model::Sum). But a model
//! may add up an estimate or a bound in plain floats, where every addition can add to the error. An
//! audit cannot see those additions, so it assumes one for each move that the number stands for.

use std::ops::Add;

use crate::model::Cost;

/// An error below this share of a number is never reported. It leaves an `f64` room for any usual
/// formula, even one that subtracts large coordinates.
const NEGLIGIBLE: f64 = 1e-12;

/// The moves that an estimate is assumed to stand for, if no path to a goal was explored.
pub const UNKNOWN_MOVES: usize = 1000;

/// How many times the error of an accurate sum to allow for.
#[derive(Clone, Copy, Debug)]
pub struct Leeway(usize);

impl Leeway {
    /// For one short formula whose terms come in two orders, as for a move and its mirror image.
    pub const OF_FORMULA: Self = Self(4);

    /// For a plain sum of `terms`, in the worst case that all additions round the same way.
    pub fn of_sum(terms: usize) -> Self {
        Self(1 + terms / 4)
    }

    /// For the difference between two plain sums that share most of their `terms`. What they round
    /// alike cancels, and the rest is random.
    pub fn of_difference(terms: usize) -> Self {
        Self(1 + terms.isqrt())
    }

    /// Whether `a` is below `b` by more than this leeway, for sums as large as `size`.
    ///
    /// The margin of a tie grows with the values that are compared. So this adds a multiple of `size`
    /// to both sides, which also works for each part of a pair.
    pub fn is_below<C: Cost>(self, a: C, b: C, size: C) -> bool {
        if !a.is_clearly_below(b) || !is_rounded::<C>() {
            return a.is_clearly_below(b);
        }
        let times = self.0.max((NEGLIGIBLE / C::ROUNDING) as usize);
        let doubled = std::iter::successors(Some(size), |&size| size.plus(size).ok());
        let paddings = doubled.take(times.next_power_of_two().ilog2() as usize + 1);
        let padded = paddings.map_while(|padding| a.plus(padding).ok().zip(b.plus(padding).ok()));
        padded.last().is_none_or(|(a, b)| a.is_clearly_below(b))
    }
}

/// Whether costs of this type are sums that get rounded.
pub fn is_rounded<C: Cost>() -> bool {
    C::IS_STRICT && C::ROUNDING > 0.0
}

/// Whether two costs that the model works out in the same way are equal, up to rounding error.
pub fn agree<C: Cost>(a: C, b: C) -> bool {
    let leeway = Leeway::OF_FORMULA;
    if C::IS_NUMBER {
        let margin = Rounding::of(a).with(leeway).min(Rounding::of(b).with(leeway));
        a == b || (a.to_f64() - b.to_f64()).abs() < margin
    } else {
        !leeway.is_below(a, b, b) && !leeway.is_below(b, a, a)
    }
}

/// The rounding error in a sum of numbers of either sign. It is zero for integers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rounding {
    /// The total size of the terms.
    size: f64,
    /// The share of `size` by which an accurate sum can be off.
    share: f64,
}

impl Rounding {
    pub fn of<C: Cost>(term: C) -> Self {
        let size = if is_rounded::<C>() { term.to_f64().abs() } else { 0.0 };
        Self { size, share: C::ROUNDING }
    }

    /// The error of an accurate sum, which comes from its terms alone.
    pub fn of_terms(self) -> f64 {
        self.size * self.share
    }

    /// The error to allow if the model works out the sum.
    pub fn with(self, leeway: Leeway) -> f64 {
        self.size * (self.share * leeway.0 as f64).max(NEGLIGIBLE)
    }
}

impl Add for Rounding {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { size: (self.size + other.size).min(f64::MAX), share: self.share.max(other.share) }
    }
}
