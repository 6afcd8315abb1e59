//! Which `.ans` files were edited or removed since the base.
//!
//! These files hold the answers that are known to be right. A change to one can make a wrong
//! answer pass the tests, so the review shows it.

use std::collections::BTreeSet;

use anyhow::Result;
use cargo_metadata::camino::{Utf8Path, Utf8PathBuf};

use super::change::Change;
use crate::git::{Base, Repository};
use crate::snapshot_file::{Snapshot, below, read_if_present};
use crate::workspace::Workspace;

#[derive(Debug)]
pub struct ChangedAnswers {
    pub path: Utf8PathBuf,
    pub change: Change<Snapshot>,
}

/// Compares the `.ans` files in the `cases/` folder of each of `crates` with the working tree. A
/// file that was only renamed along with its input is left out.
pub fn changed(
    repository: &Repository,
    base: &Base,
    workspace: &Workspace,
    crates: &BTreeSet<Utf8PathBuf>,
) -> Result<Vec<ChangedAnswers>> {
    let is_answers = |path: &Utf8Path| path.extension() == Some("ans");
    let is_in_cases = |path: &Utf8Path| crates.iter().any(|it| path.starts_with(it.join("cases")));
    let stored = repository.files(base, |path| is_answers(path) && is_in_cases(path))?;

    let mut added = Vec::new();
    for puzzle in workspace.all_puzzles() {
        for path in below(&puzzle.dir.join("cases"))? {
            if is_answers(&path) && !stored.contains_key(workspace.relative(&path)) {
                added.extend(read_if_present(&path)?.as_deref().map(as_text));
            }
        }
    }

    let mut changed = Vec::new();
    for (path, bytes) in stored {
        let file = workspace.root.join(&path);
        let after = read_if_present(&file)?.as_deref().map(as_text);
        let Some(change) = Change::between(Some(as_text(&bytes)), after) else { continue };
        if let Change::Removed(text) = &change
            && !file.with_extension("in").exists()
            && let Some(index) = added.iter().position(|added| added == text)
        {
            added.swap_remove(index);
        } else {
            changed.push(ChangedAnswers { path, change });
        }
    }
    Ok(changed)
}

/// Line ends are ignored, because git may convert them when it checks a file out.
fn as_text(bytes: &[u8]) -> Snapshot {
    Snapshot::Text(String::from_utf8_lossy(bytes).replace("\r\n", "\n"))
}

impl ChangedAnswers {
    /// Adding a case only adds lines to its `.ans` file, which is no cause for alarm.
    pub fn keeps_every_line(&self) -> bool {
        let [before, after] = self.change.texts();
        let mut new_lines = after.lines();
        before.lines().all(|old| new_lines.any(|new| new == old))
    }
}
