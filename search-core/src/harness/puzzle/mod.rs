//! The types that a puzzle's author uses, and the solver that runs the author's code on a case.

mod context;
mod definition;
mod extras;
mod failure;
mod function;
mod gauge;
mod host;
mod json;
mod layout;
mod notes;
mod parts;
mod program;
mod replay;
mod rng;
mod solver;
mod spaced;

pub use context::{Context, Listener};
pub use definition::Puzzle;
pub use extras::{CaseHook, Checker, Extras, PuzzleOption, Setter};
pub use failure::Failure;
pub use function::{FnPuzzle, puzzle};
pub use gauge::Gauge;
pub use json::Json;
pub use layout::{Gap, Layout, Part};
pub use notes::{FinishedPart, Folder, Limits, Mode, Notes};
pub use parts::Parts;
pub use program::{Description, Program, Solvability};
pub use replay::replay;
pub use rng::Rng;
pub use solver::Solver;
pub use spaced::Spaced;
