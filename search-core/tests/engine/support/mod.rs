//! The models, the independent solvers and the list of algorithms that the tests share.

#[macro_use]
mod algorithms;
mod graph;
mod grid;
mod oracle;
mod random;

pub use algorithms::{About, Promise};
pub use graph::{Graph, Route};
pub use grid::Grid;
pub use random::{graphs, scrambled, seeded, small_graphs};

use search_core::{Error, Outcome, Path, Stop};

#[track_caller]
pub fn found<S, A, C>(result: Result<Outcome<S, A, C>, Error>) -> Path<S, A, C> {
    result.unwrap().found().expect("the search should find a path")
}

#[track_caller]
pub fn stopped<S, A, C>(result: Result<Outcome<S, A, C>, Error>) -> Stop<S, A, C> {
    match result.unwrap() {
        Outcome::Stopped(stop) => stop,
        Outcome::Found(_) => panic!("the search should stop, but it found a path"),
        Outcome::Exhausted => panic!("the search should stop, but it was exhausted"),
    }
}
