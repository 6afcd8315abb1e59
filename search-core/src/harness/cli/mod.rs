//! The command line: its arguments, and one module a command.

mod analyze;
mod args;
mod audit;
mod check;
mod compare;
mod completions;
mod definition;
mod exit;
mod explain;
mod generate;
mod judge;
mod kattis;
mod mistakes;
mod options;
mod program;
mod solve;
mod validate;

pub use program::main;
