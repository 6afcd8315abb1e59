//! What is written on a stone, and where it lies.

use search_core::harness::Alphabet;

pub const START: u8 = b'@';
pub const DESTINATION: u8 = b'#';
pub const STONES: Alphabet = Alphabet::new("stone", "A-Z@#");

/// `[row, column]`, from 0.
pub type Stone = [usize; 2];

/// A stone's row and column for messages, counted from 1.
pub fn place([row, column]: Stone) -> String {
    format!("row {}, column {}", row + 1, column + 1)
}
