//! The types that a puzzle's author uses, and the solver that runs the author's code on a case.

mod context;
mod definition;
mod extras;
mod failure;
mod function;
mod layout;
mod notes;
mod parser;
mod parts;
mod replay;
mod rng;
mod solver;
mod spaced;

pub use context::Context;
pub use definition::Puzzle;
pub use extras::{Checker, Extras, PuzzleOption, Setter};
pub use failure::Failure;
pub use function::puzzle;
pub use layout::{Gap, Layout, Part};
pub use notes::{Limits, Mode, Notes};
pub use parser::Parser;
pub use parts::Parts;
pub use replay::replay;
pub use rng::Rng;
pub use solver::Solver;
pub use spaced::Spaced;
