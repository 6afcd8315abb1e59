//! The counts of a search.

use std::ops::AddAssign;

/// How much work a search did. The counts are the same on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Stats {
    /// States whose moves were listed.
    pub expanded: u64,
    /// Moves that were listed.
    pub generated: u64,
    /// Moves that were dropped at once, because they led to a known state.
    pub duplicates: u64,
}

impl AddAssign for Stats {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.expanded += other.expanded;
        self.generated += other.generated;
        self.duplicates += other.duplicates;
    }
}

impl Stats {
    /// The work done since the counts were `earlier`.
    #[cfg(feature = "parallel")]
    #[inline]
    pub(crate) fn since(self, earlier: Self) -> Self {
        Self {
            expanded: self.expanded - earlier.expanded,
            generated: self.generated - earlier.generated,
            duplicates: self.duplicates - earlier.duplicates,
        }
    }
}
