//! The workspace's development commands, with one module for each. This is a library so that a
//! puzzle in its own workspace can use the commands too.

mod bench;
mod diff;
mod git;
#[cfg(doctest)]
mod manual;
mod new_puzzle;
mod outcome;
mod review;
mod snapshot_file;
mod snapshots;
mod terminal;
mod wording;
mod workspace;

use std::process::ExitCode;

use anstream::eprintln;
use anyhow::Result;
use clap::Parser;

use crate::outcome::Outcome;
use crate::terminal::ALARM;
use crate::workspace::Workspace;

/// The workspace's chores.
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Regenerate or verify the puzzle crates' snapshots
    Snapshots(snapshots::args::Args),
    /// Compare the snapshots with a git revision, case by case
    Review(review::Args),
    /// Make a small working puzzle for you to edit, here or in a crate of its own
    NewPuzzle(new_puzzle::Args),
    /// Race the engine against its peers, and the puzzles against other solvers
    Bench(bench::Args),
}

/// Runs the command that the arguments name, on the workspace of the current directory.
pub fn main() -> ExitCode {
    match run(Command::parse()) {
        Ok(Outcome::Passed) => ExitCode::SUCCESS,
        Ok(Outcome::Failed) => ExitCode::from(1),
        Err(error) => {
            eprintln!("{ALARM}error:{ALARM:#} {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run(command: Command) -> Result<Outcome> {
    match command {
        Command::Snapshots(args) => snapshots::run(&Workspace::discover()?, &args),
        Command::Review(args) => review::run(&Workspace::discover()?, &args),
        Command::NewPuzzle(args) => new_puzzle::run(&args),
        Command::Bench(args) => bench::run(&Workspace::discover()?, &args),
    }
}
