//! A puzzle's whole program on a large file.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};

use anstream::eprintln;
use anyhow::Result;

use super::args::Args;
use super::build;
use super::race::{Entry, Kind, Race};
use crate::workspace::{PuzzleCrate, Workspace};

pub fn name(puzzle: &PuzzleCrate) -> String {
    format!("Bulk solving, {}", puzzle.name)
}

pub fn races(
    workspace: &Workspace,
    puzzle: &PuzzleCrate,
    args: &Args,
    scratch: &Path,
) -> Result<Vec<Race>> {
    let program = build::program(workspace, &["--release", "-p", &puzzle.name, "--bins"])?;
    let input = args.input.clone().unwrap_or_else(|| scratch.join(&puzzle.name));
    if args.input.is_none() {
        let mut generate = Command::new(&program);
        generate.args(["generate", "--seed", "1", "--count", &args.count.to_string()]);
        if !generate.stdout(File::create(&input)?).stderr(Stdio::null()).status()?.success() {
            eprintln!("{} cannot generate cases, so it needs --input", puzzle.name);
            return Ok(Vec::new());
        }
    }

    let ours = |threads: &str| {
        let mut command = Command::new(&program);
        command.args(["--quiet", "-j", threads]);
        Entry { name: format!("{} -j {threads}", puzzle.name), command: command.into() }
    };
    let race = |suffix: &str, entries: [Entry; 2]| Race {
        name: name(puzzle) + suffix,
        kind: Kind::Bulk { input: input.clone() },
        entries: entries.into(),
    };
    let against = args.against.as_ref().map(|line| {
        let [shell, flag] = if cfg!(windows) { ["cmd", "/C"] } else { ["sh", "-c"] };
        let mut command = Command::new(shell);
        command.args([flag, line]);
        race("", [ours("1"), Entry { name: line.clone(), command: command.into() }])
    });
    Ok(against.into_iter().chain([race(", two threads", [ours("2"), ours("1")])]).collect())
}
