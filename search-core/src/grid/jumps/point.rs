//! The states of the model.

use std::fmt;

use crate::grid::direction::Direction;
use crate::grid::shape::Position;

/// A state of [`Jumps`](super::Jumps): a cell, and the direction in which a jump entered it. Make a
/// start from a [`Position`], with `into()`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct JumpPoint {
    pub(super) cell: Cell,
    /// `None` at a start and at the goal.
    pub(super) heading: Option<Direction>,
    /// The map's number for the jump point, or zero if there is no heading.
    pub(super) number: u32,
}

impl JumpPoint {
    /// The cell.
    #[inline]
    pub fn position(self) -> Position {
        [(self.cell.0 >> 32) as usize, self.cell.0 as u32 as usize]
    }
}

impl From<Position> for JumpPoint {
    #[inline]
    fn from(at: Position) -> Self {
        // No map reaches `u32::MAX`, so a position outside the map stays outside.
        let [row, column] = at.map(|part| u64::from(part.try_into().unwrap_or(u32::MAX)));
        Self { cell: Cell(row << 32 | column), heading: None, number: 0 }
    }
}

impl fmt::Debug for JumpPoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.position())?;
        self.heading.map_or(Ok(()), |heading| write!(f, " going {heading}"))
    }
}

/// A row and a column in the two halves of a word, so that one addition moves both.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell(u64);

impl Cell {
    /// The cell after `steps` steps of `[down, right]`.
    #[inline]
    pub fn ahead(self, [down, right]: [isize; 2], steps: usize) -> Self {
        Self(self.0.wrapping_add_signed((((down as i64) << 32) + right as i64) * steps as i64))
    }
}
