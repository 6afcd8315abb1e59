//! The search engine, tested through its public API against independent solvers.

#[macro_use]
mod support;

mod budgets;
mod cases;
mod costs;
mod enumeration;
mod exploration;
mod extension;
mod faults;
mod interop;
mod observers;
mod optimality;
mod parallel;
mod resuming;
mod reuse;
mod walks;
