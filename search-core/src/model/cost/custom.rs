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
///
/// [`optimal_paths`](crate::Run::optimal_paths) and [`shortest_paths`](crate::Run::shortest_paths)
/// need a [strict](Self::IS_STRICT) cost. Numbers, [`Elapsed`](crate::Elapsed) and pairs of those
/// are strict. [`Bottleneck`](crate::Bottleneck) and [`Capacity`](crate::Capacity) are not.
///
/// # Example
///
/// ```
/// use std::fmt;
///
/// use search_core::{CustomCost, Dijkstra, from_fn};
///
/// #[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
/// struct Cents(u64);
///
/// impl CustomCost for Cents {
///     const ZERO: Self = Cents(0);
///     const IS_STRICT: bool = true;
///
///     fn combine(self, other: Self) -> Option<Self> {
///         self.0.checked_add(other.0).map(Cents)
///     }
/// }
///
/// impl fmt::Display for Cents {
///     fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
///         write!(f, "${}.{:02}", self.0 / 100, self.0 % 100)
///     }
/// }
///
/// let ride = from_fn(|&stop: &u32| [(Cents(90), stop + 1), (Cents(150), stop + 2)])
///     .with_cost(|_, &fare, _| fare)
///     .with_goal(|&stop| stop == 3);
/// assert_eq!(Dijkstra::new().run(&ride, 0)?.found().unwrap().cost().to_string(), "$2.40");
/// # Ok::<(), search_core::Error>(())
/// ```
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
