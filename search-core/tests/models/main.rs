//! The short ways to write a model: closures, grids, jump points and contraction.

mod advent;
mod closures;
mod contraction;
mod dice;
mod grids;
mod jumps;
#[cfg(feature = "harness")]
mod maze;
