//! Listing, writing and removing snapshot files.

use std::fs;

use anyhow::{Context, Result};
use cargo_metadata::camino::Utf8Path;

use super::test_run::Proposal;
use crate::snapshot_file::{
    Snapshot, SnapshotFile, Stage, accepted_text, below, binary_path, pending_path,
};
use crate::workspace::PuzzleCrate;

/// The snapshot files of these crates. Other files in their directories are left alone.
pub fn stored(puzzles: &[&PuzzleCrate]) -> Result<Vec<SnapshotFile>> {
    let mut paths = Vec::new();
    for puzzle in puzzles {
        paths.extend(below(&puzzle.snapshot_dir())?);
    }
    Ok(paths.iter().filter_map(|path| SnapshotFile::recognise(path)).collect())
}

pub fn save(proposal: &Proposal, stage: Stage) -> Result<()> {
    let (path, text) = match stage {
        Stage::Accepted => (proposal.path.clone(), accepted_text(&proposal.pending_text)),
        Stage::Pending => (pending_path(&proposal.path), proposal.pending_text.clone()),
    };
    write(&path, text.as_bytes())?;
    match &proposal.snapshot {
        Snapshot::Text(_) => Ok(()),
        Snapshot::Binary { extension, bytes } => write(&binary_path(&path, extension), bytes),
    }
}

/// Removes a file, and the directories that this leaves empty.
pub fn remove(path: &Utf8Path) -> Result<()> {
    fs::remove_file(path).with_context(|| format!("cannot remove {path}"))?;
    for dir in path.ancestors().skip(1) {
        if fs::remove_dir(dir).is_err() {
            break;
        }
    }
    Ok(())
}

fn write(path: &Utf8Path, bytes: &[u8]) -> Result<()> {
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(path, bytes))
        .with_context(|| format!("cannot write {path}"))
}
