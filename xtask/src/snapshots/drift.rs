//! How the stored snapshots differ from what the tests asserted.

use std::collections::BTreeSet;

use anyhow::Result;
use cargo_metadata::camino::{Utf8Path, Utf8PathBuf};

use super::test_run::TestRun;
use crate::snapshot_file::{Snapshot, SnapshotFile, Stage};

#[derive(Debug)]
pub struct Drift {
    pub kind: Kind,
    pub path: Utf8PathBuf,
    pub stored: Option<Snapshot>,
    pub asserted: Option<Snapshot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Changed,
    Missing,
    Orphaned,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Changed, Self::Missing, Self::Orphaned];
}

pub fn find(run: &TestRun, files: &[SnapshotFile]) -> Result<Vec<Drift>> {
    let mut drifts = Vec::new();
    for proposal in &run.proposals {
        let stored = Snapshot::load(&proposal.path)?;
        drifts.push(Drift {
            kind: if stored.is_some() { Kind::Changed } else { Kind::Missing },
            path: proposal.path.clone(),
            stored,
            asserted: Some(proposal.snapshot.clone()),
        });
    }
    for path in orphans(run, files) {
        drifts.push(Drift {
            kind: Kind::Orphaned,
            path: path.to_owned(),
            stored: Snapshot::load(path)?,
            asserted: None,
        });
    }
    Ok(drifts)
}

fn orphans<'a>(run: &TestRun, files: &'a [SnapshotFile]) -> BTreeSet<&'a Utf8Path> {
    // A failed test may have stopped before it asserted all its snapshots.
    if !run.passed() {
        return BTreeSet::new();
    }
    let asserted: BTreeSet<_> = run.asserted.iter().map(|path| identity(path)).collect();
    files
        .iter()
        .filter(|file| file.stage == Stage::Accepted)
        .map(|file| file.snapshot.as_path())
        .filter(|snapshot| !asserted.contains(&identity(snapshot)))
        .collect()
}

/// A canonical path, so that a link or a case-insensitive file system does not make a snapshot look
/// like an orphan.
fn identity(path: &Utf8Path) -> Utf8PathBuf {
    path.canonicalize_utf8().unwrap_or_else(|_| path.to_owned())
}
