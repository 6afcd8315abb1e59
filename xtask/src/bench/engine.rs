//! The engine's races, which `search-core/benches` holds.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::args::{Args, Suite};
use super::build;
use super::race::{Entry, Kind, Race};
use crate::workspace::Workspace;

pub fn races(workspace: &Workspace, args: &Args) -> Result<Vec<Race>> {
    let mut races = Vec::new();
    for (suite, target) in [
        (Suite::Newcomer, ["--bench=newcomer", "--profile=newcomer"]),
        (Suite::Peers, ["--bench=peers", "--profile=release"]),
        (Suite::Hard, ["--bench=hard", "--profile=release"]),
    ] {
        if args.wants_suite(suite) {
            let selection = [["--package=search-core", "--features=parallel,petgraph"], target];
            races.extend(races_of(&build::program(workspace, selection.as_flattened())?, args)?);
        }
    }
    races.retain(|race| args.wants_race(&race.name));
    Ok(races)
}

fn races_of(program: &Path, args: &Args) -> Result<Vec<Race>> {
    let maps = args
        .maps
        .as_ref()
        .map(|maps| maps.canonicalize().with_context(|| format!("cannot find {}", maps.display())));
    let maps = maps.transpose()?;

    let list = String::from_utf8(Command::new(program).output()?.stdout)?;
    let races = list.lines().filter_map(|line| line.split_once('\t')).map(|(race, entries)| {
        let entry = |entry: &str| {
            let mut command = Command::new(program);
            command.args([race, entry]).envs(maps.iter().map(|maps| ("PEERS_MAPS", maps)));
            Entry { name: entry.into(), command: command.into() }
        };
        Race {
            name: race.into(),
            kind: Kind::Engine,
            entries: entries.split('\t').map(entry).collect(),
        }
    });
    Ok(races.collect())
}
