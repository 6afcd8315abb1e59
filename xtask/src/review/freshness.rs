//! Whether the snapshots in the working tree are what the code gives now.
//!
//! The review finds out by running the snapshot tests. A stored hash of the sources would have to
//! be committed with every edit, and would miss a change in a dependency.

use std::process::Stdio;

use anyhow::Result;
use cargo_metadata::camino::{Utf8Path, Utf8PathBuf};

use super::finding::{Detail, Finding, Kind};
use crate::snapshot_file::below;
use crate::snapshots::args::Mode;
use crate::snapshots::{Comparison, drift};
use crate::workspace::{SNAPSHOT_DIR, Workspace};

/// Runs the snapshot tests, unless the workspace has none.
pub fn compare(workspace: &Workspace) -> Result<Option<Comparison>> {
    let puzzles = Vec::from_iter(workspace.all_puzzles());
    // cargo's messages are captured, so that the verdict is the first line.
    (!puzzles.is_empty())
        .then(|| Comparison::of(workspace, &puzzles, Mode::Check, Stdio::piped()))
        .transpose()
}

/// The case snapshots of members that have no snapshot test. No change to the code can alter them.
pub fn untested(workspace: &Workspace) -> Result<Vec<Utf8PathBuf>> {
    let mut paths = Vec::new();
    for member in &workspace.other_members {
        paths.extend(below(&member.join(SNAPSHOT_DIR).join("cases"))?);
    }
    paths.retain(|path| path.extension() == Some("snap"));
    Ok(paths)
}

/// The finding for a snapshot that [`untested`] lists.
pub fn untested_finding<'a>(workspace: &Workspace, path: &'a Utf8Path) -> Finding<'a> {
    let note = "its crate has no tests/snapshots.rs, so nothing checks it";
    Finding {
        kind: Kind::Unchecked,
        path: workspace.relative(path),
        detail: Detail::Note(note.into()),
    }
}

/// One finding for each reason why `cargo xtask snapshots --check` would fail.
pub fn findings<'a>(workspace: &Workspace, comparison: &'a Comparison) -> Vec<Finding<'a>> {
    let Comparison { run, drifts, unchecked, .. } = comparison;
    let mut findings = Vec::new();
    let mut add = |kind, path: &'a Utf8Path, note: &str| {
        let (path, detail) = (workspace.relative(path), Detail::Note(note.into()));
        findings.push(Finding { kind, path, detail });
    };
    for path in &run.crashed_in {
        add(Kind::Failed, path, "a test crashed while it solved this file");
    }
    if !run.passed() && run.crashed_in.is_empty() {
        add(Kind::Failed, "tests/snapshots.rs".into(), "a test failed, or did not build");
    }
    for drift in drifts {
        let note = match drift.kind {
            drift::Kind::Changed => "the code now gives something else",
            drift::Kind::Missing => "it is missing",
            drift::Kind::Orphaned => "no test asserts it any more",
        };
        add(Kind::Stale, &drift.path, note);
    }
    for path in unchecked {
        add(Kind::Unchecked, path, "it has no input, so nothing checks it");
    }
    findings
}
