//! Costs in which only a path's worst move counts.

use std::cmp::Ordering;
use std::fmt;

use super::{Cost, CustomCost};

/// A path costs as much as its most expensive move. So a search finds the least maximum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias("minimax", "max"))]
pub struct Bottleneck<C>(pub C);

impl<C: Cost> CustomCost for Bottleneck<C> {
    const ZERO: Self = Self(C::ZERO);

    #[inline]
    fn combine(self, other: Self) -> Option<Self> {
        Some(if self < other { other } else { self })
    }
}

impl<C: fmt::Display> fmt::Display for Bottleneck<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A path is as wide as its narrowest move. A search finds the widest path: the greatest minimum.
///
/// Since a search looks for the least cost, a wider capacity compares as *less* than a narrower one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias("widest_path", "maximin", "bandwidth"))]
pub enum Capacity<C> {
    /// The capacity of a path with no moves.
    #[default]
    Unlimited,
    /// The width of a move, or of a path's narrowest move.
    Limited(C),
}

impl<C: PartialOrd> PartialOrd for Capacity<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Limited(own), Self::Limited(other)) => other.partial_cmp(own),
            (Self::Limited(_), Self::Unlimited) => Some(Ordering::Greater),
            (Self::Unlimited, Self::Limited(_)) => Some(Ordering::Less),
            (Self::Unlimited, Self::Unlimited) => Some(Ordering::Equal),
        }
    }
}

impl<C: Cost> CustomCost for Capacity<C> {
    const ZERO: Self = Self::Unlimited;

    #[inline]
    fn combine(self, other: Self) -> Option<Self> {
        Some(if self < other { other } else { self })
    }
}

impl<C: fmt::Display> fmt::Display for Capacity<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unlimited => f.pad("unlimited"),
            Self::Limited(width) => width.fmt(f),
        }
    }
}
