//! The four ways across a grid.

use serde::Serialize;

/// A step to a side of a cell, for [`Grid::step`](crate::harness::Grid::step).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// To the row before.
    Up,
    /// To the column after.
    Right,
    /// To the row after.
    Down,
    /// To the column before.
    Left,
}

impl Direction {
    /// All four, clockwise.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The way back.
    #[must_use]
    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }
}

/// In lower case: `up`.
impl std::fmt::Display for Direction {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(["up", "right", "down", "left"][*self as usize])
    }
}
