//! `cargo xtask bench`: times this project against other libraries and programs, called peers. Each
//! run is a process of its own.

mod args;
mod build;
mod bulk;
mod chart;
mod engine;
mod race;
mod table;

use std::fs;

use anstream::{eprintln, print};
use anyhow::{Context, Result, ensure};

use crate::Outcome;
use crate::workspace::Workspace;
pub use args::Args;
use args::Suite;

pub fn run(workspace: &Workspace, args: &Args) -> Result<Outcome> {
    let scratch = tempfile::tempdir()?;
    let mut races = engine::races(workspace, args)?;
    for puzzle in workspace.puzzles(args.package.as_deref())? {
        if args.wants_suite(Suite::Bulk) && args.wants_race(&bulk::name(puzzle)) {
            races.extend(bulk::races(workspace, puzzle, args, scratch.path())?);
        }
    }
    ensure!(!races.is_empty(), "there is no such race");

    let mut rows = Vec::new();
    for race in &races {
        eprintln!("racing: {}", race.name);
        if let Some(disagreement) = race.disagreement(scratch.path())? {
            eprintln!("{}: {disagreement}", race.name);
            return Ok(Outcome::Failed);
        }
        rows.extend(race.time(args.runs, scratch.path())?);
    }
    print!("{}", table::markdown(&rows));
    if let Some(path) = &args.chart {
        fs::write(path, chart::svg(&rows))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(Outcome::Passed)
}
