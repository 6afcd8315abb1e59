//! One run of the snapshot tests that leaves the tree as it is.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::process::Stdio;

use anyhow::{Context, Result};
use cargo_metadata::camino::{Utf8Path, Utf8PathBuf};

use super::args::Mode;
use crate::snapshot_file::{Snapshot, SnapshotFile, below, pending_path};
use crate::workspace::{PuzzleCrate, SNAPSHOT_DIR, Workspace};

#[derive(Debug)]
pub struct TestRun {
    /// What the tests printed, if they failed or did not build.
    pub failure: Option<String>,
    /// The files of cases that were being solved when a test process died.
    pub crashed_in: Vec<Utf8PathBuf>,
    /// Every snapshot that a test asserted, whether it matched or not.
    pub asserted: BTreeSet<Utf8PathBuf>,
    pub proposals: Vec<Proposal>,
}

/// New content for a snapshot that is missing or did not match.
#[derive(Debug)]
pub struct Proposal {
    pub path: Utf8PathBuf,
    /// The text of its `.snap.new` file, header included.
    pub pending_text: String,
    pub snapshot: Snapshot,
}

impl TestRun {
    /// If `stderr` is piped, cargo's own messages become part of the `failure`.
    pub fn of(
        workspace: &Workspace,
        puzzles: &[&PuzzleCrate],
        mode: Mode,
        stderr: Stdio,
    ) -> Result<Self> {
        let scratch = tempfile::tempdir().context("cannot create a scratch directory")?;
        let scratch = <&Utf8Path>::try_from(scratch.path())?;
        let pending_dir = scratch.join("pending");
        let references = scratch.join("references");
        fs::write(&references, "").with_context(|| format!("cannot write {references}"))?;
        // While `assert_cases` solves a file of cases, a note in this directory holds its path.
        let notes = scratch.join("solving");
        fs::create_dir(&notes).with_context(|| format!("cannot create {notes}"))?;

        let output = workspace
            .snapshot_tests(puzzles)
            .env("INSTA_UPDATE", "new")
            .env("INSTA_PENDING_DIR", &pending_dir)
            .env("INSTA_SNAPSHOT_REFERENCES_FILE", &references)
            .env("SEARCH_CORE_SOLVING", &notes)
            .envs((mode == Mode::Regenerate).then_some(("SEARCH_CORE_REGENERATE", "1")))
            .stderr(stderr)
            .output()
            .context("cannot run cargo")?;

        let printed =
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        let read_note = |note| fs::read_to_string(note).map(Utf8PathBuf::from);
        Ok(Self {
            failure: (!output.status.success()).then_some(printed),
            crashed_in: below(&notes)?.into_iter().map(read_note).collect::<Result<_, _>>()?,
            asserted: fs::read_to_string(&references)?.lines().map(Utf8PathBuf::from).collect(),
            proposals: proposals(&pending_dir, &workspace.root, puzzles)?,
        })
    }

    pub fn passed(&self) -> bool {
        self.failure.is_none()
    }
}

/// Reads what insta left in `pending_dir`, which mirrors the tree below `root`.
fn proposals(
    pending_dir: &Utf8Path,
    root: &Utf8Path,
    puzzles: &[&PuzzleCrate],
) -> Result<Vec<Proposal>> {
    let mut sources = BTreeMap::new();
    for source in below(pending_dir)? {
        let relative = source.strip_prefix(pending_dir)?;
        // Any other file, such as that of an inline snapshot, is a mismatch too. The tests
        // were told to pass on a mismatch, so it must be reported here.
        let file = SnapshotFile::recognise(&root.join(relative))
            .filter(|file| {
                puzzles.iter().any(|puzzle| file.path.starts_with(puzzle.snapshot_dir()))
            })
            .with_context(|| {
                format!("cannot manage {relative}: use file snapshots below {SNAPSHOT_DIR}/")
            })?;
        let source = pending_path(&pending_dir.join(file.snapshot.strip_prefix(root)?));
        sources.insert(file.snapshot, source);
    }
    sources.into_iter().map(|(path, source)| Proposal::load(path, &source)).collect()
}

impl Proposal {
    fn load(path: Utf8PathBuf, source: &Utf8Path) -> Result<Self> {
        let snapshot = Snapshot::load(source)?
            .with_context(|| format!("the tests wrote only a part of {path}"))?;
        Ok(Self { path, pending_text: fs::read_to_string(source)?, snapshot })
    }
}
