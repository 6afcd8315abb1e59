//! Measures the whole space of a search, for the command `analyze`.
//!
//! The [`Analyst`] takes over a case's first search for a path, before that search begins. `space`
//! gives each state a number, so that `measure` can ask the library's own queries about a graph of
//! numbers. That graph has the same type for every model, so those queries are not compiled again
//! for each puzzle.

mod analyst;
mod findings;
mod measure;
mod space;

pub use analyst::Analyst;
pub use findings::{Band, Details, Figure, Findings, Refusal, Solutions};
