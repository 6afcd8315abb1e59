//! The command line: its arguments, and one module a command.

mod args;
mod audit;
mod check;
mod exit;
mod explain;
mod generate;
mod options;
mod out_dir;
mod program;
mod solve;
mod validate;

pub use program::main;
