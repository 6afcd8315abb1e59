//! The names that the workspace already uses.

use anyhow::{Context, Result, bail};
use cargo_metadata::MetadataCommand;
use toml_edit::Item;

use super::name::Name;
use super::root_file::RootFile;
use crate::workspace::Workspace;

/// Fails if anything in the workspace has a name that clashes with this one.
pub fn ensure_none(
    name: &Name,
    workspace: &Workspace,
    manifest: &RootFile,
    lock: &RootFile,
) -> Result<()> {
    // The lock file lists the members too, so they come first.
    ensure_unlike(name, "workspace's crate", &crates(workspace)?)?;
    ensure_unlike(name, "dependency", &locked_packages(lock)?)?;
    ensure_unlike(name, "dependency", &declared_dependencies(manifest)?)?;
    ensure_unlike(name, "file or folder", &root_entries(workspace)?)
}

/// Fails if a package in the framework's lock file has such a name.
pub fn ensure_unlocked(name: &Name, lock: &RootFile) -> Result<()> {
    ensure_unlike(name, "framework's package", &locked_packages(lock)?)
}

fn ensure_unlike(name: &Name, kind: &str, others: &[String]) -> Result<()> {
    match others.iter().find(|other| name.clashes_with(other)) {
        Some(other) => bail!("the name `{name}` is taken by the {kind} `{other}`"),
        None => Ok(()),
    }
}

/// The members, and their libraries and programs, which all build into one folder.
fn crates(workspace: &Workspace) -> Result<Vec<String>> {
    let members = MetadataCommand::new().current_dir(&workspace.root).no_deps().exec()?.packages;
    let targets = members.iter().flat_map(|member| &member.targets);
    let outputs = targets.filter(|target| target.is_lib() || target.is_bin());
    let names = members.iter().map(|member| member.name.to_string());
    Ok(names.chain(outputs.map(|target| target.name.clone())).collect())
}

/// Even an indirect dependency would make `cargo run -p NAME` ambiguous.
fn locked_packages(lock: &RootFile) -> Result<Vec<String>> {
    let lock = lock.parse()?;
    let packages = lock.get("package").and_then(Item::as_array_of_tables).into_iter().flatten();
    Ok(packages.filter_map(|package| package.get("name")?.as_str()).map(String::from).collect())
}

/// The dependencies in the root manifest. The lock file omits those that no member uses yet.
fn declared_dependencies(manifest: &RootFile) -> Result<Vec<String>> {
    let manifest = manifest.parse()?;
    let table = manifest.get("workspace").and_then(|it| it.get("dependencies")?.as_table_like());
    Ok(table.into_iter().flat_map(|table| table.iter()).map(|(name, _)| name.into()).collect())
}

fn root_entries(workspace: &Workspace) -> Result<Vec<String>> {
    let root = &workspace.root;
    let entries = root.read_dir().with_context(|| format!("cannot list {root}"))?;
    entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
}
