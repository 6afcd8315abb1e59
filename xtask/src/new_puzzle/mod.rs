//! `cargo xtask new-puzzle`: add a small working puzzle to the workspace.

mod members;
mod name;
mod rivals;
mod root_file;
mod template;

use std::process::{Command, Stdio};
use std::{env, fs};

use anstream::{eprintln, println};
use anyhow::{Context, Result, ensure};
use cargo_metadata::camino::Utf8Path;

use self::name::Name;
use self::root_file::RootFile;
use crate::Outcome;
use crate::terminal::{ALARM, CALM};
use crate::workspace::Workspace;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The name of the crate, its folder and its program, such as rush-hour
    name: Name,
}

pub fn run(workspace: &Workspace, Args { name }: &Args) -> Result<Outcome> {
    let manifest = RootFile::read(workspace, "Cargo.toml")?;
    let lock = RootFile::read(workspace, "Cargo.lock")?;
    rivals::ensure_none(name, workspace, &manifest, &lock)?;

    let dir = workspace.root.join(name.as_str());
    // This fails if the folder exists, so a rollback removes only what this run made.
    fs::create_dir(&dir).with_context(|| format!("cannot create {dir}"))?;
    let added = template::write(name, &dir)
        .and_then(|()| members::add(name, &manifest))
        .and_then(|()| record_snapshot(name));
    if let Err(error) = added {
        roll_back(&dir, &manifest, &lock);
        return Err(error.context(format!("`{name}` was not added")));
    }
    print_next_steps(name);
    Ok(Outcome::Passed)
}

/// A snapshot kept in the template would go stale with each change to the harness's wording.
/// The build also enters the crate in `Cargo.lock`.
fn record_snapshot(name: &Name) -> Result<()> {
    eprintln!("Building `{name}` to record its first snapshot...");
    let output = Command::new(env::current_exe()?)
        .args(["snapshots", "--package", name.as_str()])
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run `cargo xtask snapshots`")?;
    if !output.status.success() {
        eprintln!("{}", String::from_utf8_lossy(&output.stdout).trim());
    }
    ensure!(output.status.success(), "it does not build, or fails its test");
    Ok(())
}

/// Tries every step, and names those that fail.
fn roll_back(dir: &Utf8Path, manifest: &RootFile, lock: &RootFile) {
    let removed = fs::remove_dir_all(dir).with_context(|| format!("cannot remove {dir}"));
    for error in [removed, manifest.restore(), lock.restore()].into_iter().filter_map(Result::err) {
        eprintln!("{ALARM}error:{ALARM:#} the rollback is incomplete: {error:#}");
    }
}

fn print_next_steps(name: &Name) {
    println!(
        "{CALM}Added {name}/{CALM:#}, which solves a knight's puzzle. To make it yours:

  1. Write your rules in {name}/src/lib.rs.
  2. Put your cases in {name}/cases/sample.in, and their answers in sample.ans.
  3. cargo run -p {name} -- check {name}/cases
  4. cargo run -p {name} -- audit {name}/cases
  5. cargo xtask snapshots -p {name}

docs/adding-a-puzzle.md goes through these steps."
    );
}
