//! The four ways across a grid.

use serde::Serialize;

/// A direction from a cell to one of its four neighbours, for
/// [`Grid::step`](crate::harness::Grid::step).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// To the previous row.
    Up,
    /// To the next column.
    Right,
    /// To the next row.
    Down,
    /// To the previous column.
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
