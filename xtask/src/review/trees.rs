//! Which snapshots differ between the base and the working tree.
//!
//! Both sides are read in full. `git diff` would pass over files that are ignored, or that the
//! index assumes to be unchanged.

use std::collections::BTreeSet;

use anyhow::Result;
use cargo_metadata::camino::{Utf8Path, Utf8PathBuf};

use super::case::Case;
use super::change::Change;
use super::known_answers::{self, ChangedAnswers};
use crate::git::{Base, Repository};
use crate::snapshot_file::{self, Snapshot, SnapshotFile, Stage};
use crate::workspace::{SNAPSHOT_DIR, Workspace};

#[derive(Debug, Default)]
pub struct Difference {
    pub changed: Vec<ChangedSnapshot>,
    /// Case snapshots that git does not see, so that no revision holds their earlier answers.
    pub hidden: Vec<Utf8PathBuf>,
    /// How many snapshots have a proposal that is neither accepted nor rejected.
    pub pending: usize,
    pub known_answers: Vec<ChangedAnswers>,
}

#[derive(Debug)]
pub struct ChangedSnapshot {
    pub path: Utf8PathBuf,
    /// The name of the snapshot's crate.
    pub puzzle: String,
    pub change: Change<Snapshot>,
}

impl Difference {
    pub fn between(repository: &Repository, base: &Base, workspace: &Workspace) -> Result<Self> {
        let root = &workspace.root;
        // A path outside the root that no longer exists may be where this workspace used to be.
        let is_ours = |path: &Utf8Path| !path.starts_with("..") || !root.join(path).exists();
        let stored = repository.files(base, |path| crate_dir(path).is_some() && is_ours(path))?;
        let visible = repository.visible_files()?;

        // Look at git's lists as well as at the puzzle crates, because a crate may have been
        // deleted or removed from the workspace.
        let mut paths = BTreeSet::from_iter(stored.keys().chain(&visible).cloned());
        for puzzle in workspace.all_puzzles() {
            let files = snapshot_file::below(&puzzle.snapshot_dir())?;
            paths.extend(files.iter().map(|path| workspace.relative(path).into()));
        }
        let paths = paths.iter().filter(|path| crate_dir(path).is_some());
        let files = Vec::from_iter(paths.filter_map(|path| SnapshotFile::recognise(path)));
        let at_stage = |stage| {
            let files = files.iter().filter(move |file| file.stage == stage);
            BTreeSet::from_iter(files.map(|file| &file.snapshot))
        };

        let crates = files.iter().filter_map(|file| crate_dir(&file.path)).map(Into::into);
        let mut difference = Self {
            pending: at_stage(Stage::Pending).len(),
            known_answers: known_answers::changed(repository, base, workspace, &crates.collect())?,
            ..Self::default()
        };
        for path in at_stage(Stage::Accepted) {
            let before = Snapshot::load_with(path, |path| Ok(stored.get(path).cloned()))?;
            let after = Snapshot::load(&root.join(path))?;
            if before.is_none() && !visible.contains(path) && holds_cases(path) {
                difference.hidden.push(path.clone());
            } else if let Some(change) = Change::between(before, after)
                && !(holds_cases(path) && only_gains_digests(&change))
            {
                let puzzle = workspace.name_of(crate_dir(path).unwrap_or(path));
                difference.changed.push(ChangedSnapshot { path: path.clone(), puzzle, change });
            }
        }
        Ok(difference)
    }
}

/// Whether a snapshot of an earlier release was only regenerated.
fn only_gains_digests(change: &Change<Snapshot>) -> bool {
    let Change::Edited { .. } = change else { return false };
    let [Some(old), Some(new)] = change.texts().map(|text| Case::parse_all("", "".into(), &text))
    else {
        return false;
    };
    old != new
        && old.len() == new.len()
        && old.iter().zip(&new).all(|(old, new)| old.is_kept_in(new))
}

pub fn holds_cases(path: &Utf8Path) -> bool {
    let cases = Utf8Path::new(SNAPSHOT_DIR).join("cases");
    path.ancestors().any(|dir| dir.ends_with(&cases))
}

/// The directory of the crate that a snapshot file belongs to.
fn crate_dir(path: &Utf8Path) -> Option<&Utf8Path> {
    path.ancestors().find(|dir| dir.ends_with(SNAPSHOT_DIR))?.parent()?.parent()
}
