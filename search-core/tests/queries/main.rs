//! The queries, the heuristics and petgraph interop, tested against independent solvers.

#[macro_use]
#[path = "../engine/support/mod.rs"]
#[allow(dead_code, unused_imports, unused_macros, reason = "the engine's tests use the rest")]
mod support;

mod both_ends;
mod enumeration;
mod exploration;
mod fallible;
mod goals;
mod graphs;
mod heuristics;
mod interop;
mod limits;
mod ranking;
mod tables;
