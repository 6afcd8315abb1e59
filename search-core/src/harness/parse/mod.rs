//! What puzzles' parsers share: errors that point into a case, and readers of common shapes.

mod alphabet;
mod diagnostic;
mod grid;
mod homoglyphs;
mod integers;
mod message;
mod pieces;
mod scanner;
mod size;
mod text;
mod tokens;
mod trimmed;

pub use alphabet::Alphabet;
pub use diagnostic::Diagnostic;
pub use integers::{integer_list, integers};
pub use message::{MOST_SHOWN, Message, ParseError, Place, Severity};
pub use pieces::{characters, sections};
pub use scanner::{Scanner, scan};
pub use size::{Size, whole_number};
pub use text::{
    clipped, counted, escaped, in_bytes, indented, is_blank, is_unprintable, prefix, trim, words,
};
pub use tokens::{fields, number, value};
pub use trimmed::Trimmed;

pub use crate::grid::{Direction, Grid};
