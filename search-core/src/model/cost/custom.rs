//! Costs that a user defines.

use std::fmt::{Debug, Display};

use super::{Arithmetic, Cost};
use crate::model::error::Error;

/// Makes a type a [`Cost`], given a zero, a way to combine two costs, and the type's `PartialOrd`.
/// A search looks for the path whose combined cost is least.
///
/// # Laws
///
/// 1. `ZERO` equals `Self::default()`, and combining a cost with `ZERO` does not change it.
/// 2. The order and the grouping of the moves do not matter: `combine` is commutative and associative.
/// 3. `combine` is *monotone*: if `a <= b`, then `a.combine(c) <= b.combine(c)`. In other words, the
///    cheaper of two paths cannot become the more expensive one when both make the same move.
///
/// A search may return a path that is not the cheapest if a law is broken. The [audit](crate::audit)
/// tests the laws on the costs that a model has. As with numbers, a move that costs less than `ZERO`
/// is an error, and so is a cost that cannot be compared.
///
/// [`WeightedAStar`](crate::WeightedAStar), the searches for the best score and the built
/// heuristics need numbers. For any other cost they give [`Error::CostNotNumeric`].
#[doc(alias("monoid", "semiring", "weight"))]
pub trait CustomCost:
    Copy + PartialOrd + Default + Debug + Display + Send + Sync + 'static
{
    /// The cost of a path with no moves.
    const ZERO: Self;

    /// Whether `a < b` always gives `a.combine(c) < b.combine(c)`. That is true of an exact sum, and
    /// false of a maximum.
    ///
    /// [`optimal_paths`](crate::Run::optimal_paths), [`shortest_paths`](crate::Run::shortest_paths)
    /// and the first part of a [`Lexicographic`](crate::Lexicographic) pair need a strict cost.
    /// Otherwise they give [`Error::CostNotStrict`].
    const IS_STRICT: bool = false;

    /// The cost of two paths, one after the other, or `None` if it does not fit the type.
    fn combine(self, other: Self) -> Option<Self>;
}

#[diagnostic::do_not_recommend]
impl<C: CustomCost> Cost for C {}

impl<C: CustomCost> Arithmetic for C {
    type RoundingResidue = ();

    const ZERO: Self = <C as CustomCost>::ZERO;
    const NO_RESIDUE: () = ();
    const IS_STRICT: bool = <C as CustomCost>::IS_STRICT;

    #[inline]
    fn plus(self, other: Self) -> Result<Self, Error> {
        self.combine(other).ok_or(Error::CostOverflow)
    }
}
