//! The workspace's chores, one module a command.

mod bench;
mod new_puzzle;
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

use crate::terminal::ALARM;
use crate::workspace::Workspace;

/// The workspace's chores.
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Regenerate or verify the puzzle crates' snapshots
    Snapshots(snapshots::Args),
    /// Compare the snapshots with a git revision, case by case
    Review(review::Args),
    /// Add a small working puzzle to the workspace, for you to edit
    NewPuzzle(new_puzzle::Args),
    /// Race the engine against its peers, and the puzzles against other solvers
    Bench(bench::Args),
}

/// How a command that ran to its end judges the workspace.
#[derive(Clone, Copy, Debug)]
enum Outcome {
    Passed,
    Failed,
}

fn main() -> ExitCode {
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
    let workspace = Workspace::discover()?;
    match command {
        Command::Snapshots(args) => snapshots::run(&workspace, &args),
        Command::Review(args) => review::run(&workspace, &args),
        Command::NewPuzzle(args) => new_puzzle::run(&workspace, &args),
        Command::Bench(args) => bench::run(&workspace, &args),
    }
}
