//! Runs the examples in `docs/` as doctests. A published crate cannot reach outside its folder.

#[cfg(doctest)]
#[doc = include_str!("../../docs/algorithms.md")]
struct Algorithms;
