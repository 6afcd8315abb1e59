//! The types that a puzzle's author uses, and the solver that runs the author's code on a case.

mod context;
mod definition;
mod extras;
mod failure;
mod layout;
mod notes;
mod replay;
mod rng;
mod solver;
mod spaced;

pub use context::Context;
pub use definition::Puzzle;
pub use extras::{Checker, Extras, PuzzleOption, Setter};
pub use failure::Failure;
pub use layout::{Gap, Layout};
pub use notes::{Limits, Mode, Notes};
pub use replay::replay;
pub use rng::Rng;
pub use solver::Solver;
pub use spaced::Spaced;
