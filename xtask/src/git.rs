//! The base revision, read through git. All paths are relative to the workspace's root.

use std::collections::BTreeSet;
use std::fmt;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_metadata::camino::{Utf8Path, Utf8PathBuf};

use crate::snapshot_file::{SnapshotFile, Stage};
use crate::workspace::SNAPSHOT_DIR;

#[derive(Debug)]
pub struct Revision<'a> {
    root: &'a Utf8Path,
    name: &'a str,
    commit: String,
    files: BTreeSet<Utf8PathBuf>,
}

impl<'a> Revision<'a> {
    pub fn resolve(root: &'a Utf8Path, name: &'a str) -> Result<Self> {
        let peeled = format!("{name}^{{commit}}");
        let commit = git(root, &["rev-parse", "--verify", "--short", "--end-of-options", &peeled])
            .with_context(|| format!("cannot find the revision `{name}`"))?;
        let commit = String::from_utf8(commit)?.trim().to_owned();
        let files = paths(root, &["ls-tree", "-r", "-z", "--name-only", &commit])?;
        Ok(Self { root, name, commit, files })
    }

    /// The snapshots that may differ in the working tree, staged, tracked or not.
    ///
    /// They are found by path and not by crate, so that those of a deleted crate are among them.
    pub fn touched_snapshots(&self) -> Result<BTreeSet<Utf8PathBuf>> {
        let diff = ["diff", "-z", "--name-only", "--no-renames", "--relative", &self.commit, "--"];
        let tracked = paths(self.root, &diff)?;
        let untracked = paths(self.root, &["ls-files", "-z", "--others", "--exclude-standard"])?;
        Ok(tracked
            .union(&untracked)
            .filter(|path| path.ancestors().any(|dir| dir.ends_with(SNAPSHOT_DIR)))
            .filter_map(|path| SnapshotFile::recognise(path))
            .filter(|file| file.stage == Stage::Accepted)
            .map(|file| file.snapshot)
            .collect())
    }

    /// The bytes of a file, if the revision has it.
    pub fn read(&self, path: &Utf8Path) -> Result<Option<Vec<u8>>> {
        // The listed spelling has the separators that git expects on every system.
        let Some(path) = self.files.get(path) else { return Ok(None) };
        git(self.root, &["cat-file", "blob", &format!("{}:./{path}", self.commit)]).map(Some)
    }
}

impl fmt::Display for Revision<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ({})", self.name, self.commit)
    }
}

fn paths(root: &Utf8Path, args: &[&str]) -> Result<BTreeSet<Utf8PathBuf>> {
    let listing = git(root, args)?;
    Ok(String::from_utf8_lossy(&listing).split_terminator('\0').map(Utf8PathBuf::from).collect())
}

fn git(root: &Utf8Path, args: &[&str]) -> Result<Vec<u8>> {
    let output =
        Command::new("git").current_dir(root).args(args).output().context("cannot run git")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "git {}: {}", args[0], complaint.trim());
    Ok(output.stdout)
}
