//! The pavement, as an ndarray array.

use std::fmt;

use ndarray::{Array2, ArrayView2};
use search_core::Dfs;

use super::answer::Answer;
use super::crossing::Crossing;
use super::stone::{DESTINATION, START, STONES, Stone};
use super::word::Word;

/// Stones `A` to `Z`, with one `@` and at least one `#`. It parses from, and displays as, a case:
/// the numbers of rows and columns, and then the rows.
///
/// ```
/// use marcus::Pavement;
/// use ndarray::array;
///
/// let pavement = Pavement::new(array![[b'#', b'K'], [b'@', b'O']])?;
///
/// assert_eq!(pavement.cross(&"ok".parse()?)?.unwrap().to_string(), "right forth left");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pavement {
    stones: Array2<u8>,
    start: Stone,
}

impl Pavement {
    /// Makes a pavement from an array of ASCII stones. Row 0 is the top row, and `forth` moves
    /// towards it.
    ///
    /// # Errors
    ///
    /// If a byte is not a stone, there is not exactly one `@`, there is no `#`, or the array is too
    /// large.
    pub fn new(stones: Array2<u8>) -> Result<Self, PavementError> {
        if u32::try_from(stones.len()).is_err() {
            return Err(PavementError::TooLarge);
        }
        let mut start = None;
        for ((row, column), &stone) in stones.indexed_iter() {
            if !STONES.contains(stone) {
                return Err(PavementError::NotAStone { row, column });
            }
            if stone == START && start.replace([row, column]).is_some() {
                return Err(PavementError::SecondStart { row, column });
            }
        }
        let start = start.ok_or(PavementError::NoStart)?;
        if !stones.iter().any(|&stone| stone == DESTINATION) {
            return Err(PavementError::NoDestination);
        }
        Ok(Self { stones, start })
    }

    /// The stones.
    pub fn stones(&self) -> ArrayView2<'_, u8> {
        self.stones.view()
    }

    /// The first way across that spells `word`, trying left, then forth, then right at each stone.
    ///
    /// # Errors
    ///
    /// Only if the search outgrows its table, at 2³¹ states.
    pub fn cross(&self, word: &Word) -> Result<Option<Answer>, search_core::Error> {
        let crossing = Crossing::new(self.stones(), self.start, word);
        let path = Dfs::new().run(&crossing, crossing.start)?.found();
        Ok(path.map(|path| Answer { commands: path.into_actions() }))
    }
}

impl fmt::Display for Pavement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.stones.nrows(), self.stones.ncols())?;
        for row in self.stones.rows() {
            write!(f, "\n{}", String::from_iter(row.iter().copied().map(char::from)))?;
        }
        Ok(())
    }
}

/// Why an array is not a valid [`Pavement`]. Rows and columns are indices, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PavementError {
    /// A byte is not `A` to `Z`, `@` or `#`.
    NotAStone {
        /// Its row.
        row: usize,
        /// Its column.
        column: usize,
    },
    /// There is more than one `@`.
    SecondStart {
        /// The second one's row.
        row: usize,
        /// The second one's column.
        column: usize,
    },
    /// There is no `@`.
    NoStart,
    /// There is no `#`.
    NoDestination,
    /// There are 2³² stones or more.
    TooLarge,
}

impl fmt::Display for PavementError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAStone { row, column } => {
                write!(f, "the byte at [{row}, {column}] is not a stone")
            }
            Self::SecondStart { row, column } => {
                write!(f, "there is a second `@` at [{row}, {column}]")
            }
            Self::NoStart => f.write_str("there is no `@`"),
            Self::NoDestination => f.write_str("there is no `#`"),
            Self::TooLarge => f.write_str("there are too many stones"),
        }
    }
}

impl std::error::Error for PavementError {}
