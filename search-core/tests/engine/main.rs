//! The search engine, tested through its public API against independent solvers.

#[macro_use]
#[allow(dead_code, unused_imports, unused_macros, reason = "the queries' tests use the rest")]
mod support;

mod budgets;
mod cases;
mod costs;
mod extension;
mod faults;
mod floats;
mod observers;
mod optimality;
mod owned;
mod parallel;
mod replay;
mod resuming;
mod reuse;
mod walks;
