//! A puzzle that is a new member of the workspace.

use std::fs;

use anstream::eprintln;
use anyhow::{Context, Result};
use cargo_metadata::camino::Utf8Path;

use super::name::Name;
use super::root_file::RootFile;
use super::{clashes, first_snapshot, members, template};
use crate::terminal::ALARM;
use crate::workspace::Workspace;

pub fn add(name: &Name, workspace: &Workspace) -> Result<()> {
    let manifest = RootFile::read(&workspace.root, "Cargo.toml")?;
    let lock = RootFile::read(&workspace.root, "Cargo.lock")?;
    clashes::ensure_none(name, workspace, &manifest, &lock)?;

    let dir = workspace.root.join(name.as_str());
    // This fails if the folder exists, so a rollback removes only what this run made.
    fs::create_dir(&dir).with_context(|| format!("cannot create {dir}"))?;
    template::write(name, &dir, &[("Cargo.toml", template::MANIFEST)])
        .and_then(|()| members::add(name, &manifest))
        .and_then(|()| first_snapshot::record(name, &workspace.root))
        .inspect_err(|_| roll_back(&dir, &manifest, &lock))
        .with_context(|| format!("`{name}` was not added"))
}

/// Tries every step, and names those that fail.
fn roll_back(dir: &Utf8Path, manifest: &RootFile, lock: &RootFile) {
    let removed = fs::remove_dir_all(dir).with_context(|| format!("cannot remove {dir}"));
    for error in [removed, manifest.restore(), lock.restore()].into_iter().filter_map(Result::err) {
        eprintln!("{ALARM}error:{ALARM:#} the rollback is incomplete: {error:#}");
    }
}
