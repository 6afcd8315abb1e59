//! Time as a cost.

use std::fmt;
use std::time::Duration;

use super::CustomCost;

/// A [`Duration`] as a cost. `Duration` itself cannot be one, because it has no `Display`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias("Duration", "time"))]
pub struct Elapsed(pub Duration);

impl CustomCost for Elapsed {
    const ZERO: Self = Self(Duration::ZERO);
    const IS_STRICT: bool = true;

    #[inline]
    fn combine(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }
}

impl fmt::Display for Elapsed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, f)
    }
}
