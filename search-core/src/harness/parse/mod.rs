//! What puzzles' parsers share: errors that point into a case, and readers of common shapes.

pub mod alphabet;
pub mod diagnostic;
pub mod direction;
pub mod grid;
mod homoglyphs;
pub mod message;
pub mod size;
pub mod text;
pub mod tokens;
