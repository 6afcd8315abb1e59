//! The short ways to write a model: closures and grids.

mod closures;
mod grids;
#[cfg(feature = "harness")]
mod maze;
