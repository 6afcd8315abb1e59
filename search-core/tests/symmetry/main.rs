//! Searches and queries up to symmetry, compared with the same ones on the plain model.

#[path = "../engine/support/mod.rs"]
#[allow(dead_code, unused_imports, unused_macros, reason = "the engine's tests use the rest")]
mod support;

mod audits;
mod queries;
mod searches;
mod tic_tac_toe;
mod values;
mod wheel;
