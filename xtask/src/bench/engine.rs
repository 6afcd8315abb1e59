//! The engine's races, which `search-core/benches/peers` holds.

use std::process::Command;

use anyhow::{Context, Result};

use super::race::{Entry, Kind, Race};
use super::{Args, build};
use crate::workspace::Workspace;

pub fn races(workspace: &Workspace, args: &Args) -> Result<Vec<Race>> {
    let selection = ["-p", "search-core", "--features", "parallel", "--bench", "peers"];
    let program = build::program(workspace, &selection)?;
    let maps = args
        .maps
        .as_ref()
        .map(|maps| maps.canonicalize().with_context(|| format!("cannot find {}", maps.display())));
    let maps = maps.transpose()?;

    let list = String::from_utf8(Command::new(&program).output()?.stdout)?;
    let races = list.lines().filter_map(|line| line.split_once('\t')).map(|(race, entries)| {
        let entry = |entry: &str| {
            let mut command = Command::new(&program);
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
