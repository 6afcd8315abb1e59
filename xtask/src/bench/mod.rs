//! `cargo xtask bench`: ours and the peers in turn, each in a process of its own.

mod build;
mod bulk;
mod chart;
mod engine;
mod race;
mod table;

use std::fs;
use std::path::PathBuf;

use anstream::{eprintln, print};
use anyhow::{Context, Result, ensure};

use crate::Outcome;
use crate::workspace::Workspace;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Run only the races whose name contains this
    filter: Option<String>,
    /// How many timed runs each entry gets
    #[arg(long, value_name = "N", default_value = "7", value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// A folder of Moving AI maps and scenarios, in place of a random map
    #[arg(long, value_name = "DIR")]
    maps: Option<PathBuf>,
    /// Race only this puzzle's program
    #[arg(short, long, value_name = "CRATE")]
    package: Option<String>,
    /// Another solver of that puzzle: a shell command that reads standard input
    #[arg(long, value_name = "COMMAND", requires = "package")]
    against: Option<String>,
    /// The puzzle's input, in place of generated cases
    #[arg(long, value_name = "FILE", requires = "package")]
    input: Option<PathBuf>,
    /// How many cases to generate for a puzzle
    #[arg(long, value_name = "N", default_value = "1000000", conflicts_with = "input")]
    count: u64,
    /// Also draw the ratios as an SVG chart
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Outcome> {
    let scratch = tempfile::tempdir()?;
    let is_wanted = |name: &str| {
        args.filter
            .as_ref()
            .is_none_or(|filter| name.to_lowercase().contains(&filter.to_lowercase()))
    };
    let mut races = Vec::new();
    if args.package.is_none() {
        races.extend(
            engine::races(workspace, args)?.into_iter().filter(|race| is_wanted(&race.name)),
        );
    }
    for puzzle in workspace.puzzles(args.package.as_deref())? {
        if is_wanted(&bulk::name(puzzle)) {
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
