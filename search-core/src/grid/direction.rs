//! The four ways across a grid, and the eight with the diagonals.

use std::fmt;
use std::str::FromStr;

use super::error::GridError;

/// A step to a side of a cell.
///
/// It parses from an arrow (`^`), a word (`up`, `north`) or that word's first letter, in either case.
///
/// ```
/// use search_core::grid::Direction;
///
/// assert_eq!("north".parse(), Ok(Direction::Up));
/// assert_eq!(Direction::try_from('>')?.turn_right().offset(), [1, 0]);
/// # Ok::<(), search_core::grid::GridError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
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

/// The ways to write each direction. `Display` uses the first.
const SPELLINGS: [[&str; 5]; 4] = [
    ["up", "u", "north", "n", "^"],
    ["right", "r", "east", "e", ">"],
    ["down", "d", "south", "s", "v"],
    ["left", "l", "west", "w", "<"],
];

impl Direction {
    /// All four, clockwise.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The way back.
    #[must_use]
    #[inline]
    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// The direction after a quarter turn anticlockwise.
    #[must_use]
    #[inline]
    pub fn turn_left(self) -> Self {
        Self::ALL[(self as usize + 3) % 4]
    }

    /// The direction after a quarter turn clockwise.
    #[must_use]
    #[inline]
    pub fn turn_right(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// What the step adds to `[row, column]`.
    #[inline]
    pub fn offset(self) -> [isize; 2] {
        Compass::OFFSETS[2 * self as usize]
    }
}

impl From<Direction> for [isize; 2] {
    #[inline]
    fn from(direction: Direction) -> Self {
        direction.offset()
    }
}

/// In lower case: `up`.
impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(SPELLINGS[*self as usize][0])
    }
}

impl FromStr for Direction {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        let is_spelt = |way: &Self| {
            SPELLINGS[*way as usize].iter().any(|spelling| spelling.eq_ignore_ascii_case(text))
        };
        Self::ALL.into_iter().find(is_spelt).ok_or_else(|| {
            GridError(format!("{text:?} is not a direction such as `^`, `U`, `N` or `north`"))
        })
    }
}

impl TryFrom<char> for Direction {
    type Error = GridError;

    fn try_from(letter: char) -> Result<Self, GridError> {
        letter.encode_utf8(&mut [0; 4]).parse()
    }
}

/// A step to a side or a corner of a cell. North is [`Direction::Up`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[doc(alias("diagonal", "king", "moore"))]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Compass {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Compass {
    /// All eight, clockwise.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];

    const OFFSETS: [[isize; 2]; 8] =
        [[-1, 0], [-1, 1], [0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1]];

    /// Whether the step changes both the row and the column.
    #[inline]
    pub fn is_diagonal(self) -> bool {
        self as usize % 2 == 1
    }

    /// What the step adds to `[row, column]`.
    #[inline]
    pub fn offset(self) -> [isize; 2] {
        Self::OFFSETS[self as usize]
    }
}

impl From<Compass> for [isize; 2] {
    #[inline]
    fn from(direction: Compass) -> Self {
        direction.offset()
    }
}
