//! Runs the examples in the README and `docs/` as doctests. A published crate cannot reach outside
//! its folder.

#[cfg(doctest)]
#[doc = include_str!("../../docs/algorithms.md")]
struct Algorithms;

#[cfg(doctest)]
#[doc = include_str!("../../docs/adding-a-puzzle.md")]
struct AddingAPuzzle;

#[cfg(doctest)]
#[doc = include_str!("../../docs/audit.md")]
struct Audit;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
