//! What puzzles' parsers share: errors that point into a case, and readers of common shapes.

mod alphabet;
mod diagnostic;
mod direction;
mod grid;
mod tokens;

pub use alphabet::Alphabet;
pub use diagnostic::{Diagnostic, ParseError};
pub use direction::Direction;
pub use grid::Grid;
pub use tokens::{fields, number, value};
