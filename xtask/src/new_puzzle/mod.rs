//! `cargo xtask new-puzzle`: make a small working puzzle, in the workspace or outside it.

mod clashes;
mod first_snapshot;
mod inside;
mod members;
mod name;
mod outside;
mod root_file;
mod template;

use anstream::println;
use anyhow::Result;
use cargo_metadata::camino::Utf8PathBuf;

use self::name::Name;
use crate::outcome::Outcome;
use crate::terminal::CALM;
use crate::workspace::Workspace;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The name of the crate and its program, such as rush-hour
    name: Name,
    /// Put the crate in this new folder, as its own workspace that depends on this checkout
    #[arg(long, value_name = "DIR")]
    path: Option<Utf8PathBuf>,
    /// With --path, depend on this git repository instead of this checkout
    #[arg(long, value_name = "URL", requires = "path")]
    git: Option<String>,
}

pub fn run(Args { name, path, git }: &Args) -> Result<Outcome> {
    let (done, folder, package) = match path {
        None => {
            inside::add(name, &Workspace::discover()?)?;
            (format!("Added {name}/"), format!("{name}/"), format!(" -p {name}"))
        }
        Some(dir) => {
            outside::create(name, dir, git.as_deref())?;
            (format!("Made {dir}"), String::new(), String::new())
        }
    };
    let place = if path.is_some() { ", in that folder" } else { "" };
    println!(
        "{CALM}{done}{CALM:#}, which solves a knight's puzzle. To make it yours{place}:

  1. Write your rules in {folder}src/lib.rs.
  2. Put your cases in {folder}cases/sample.in, and their answers in sample.ans.
  3. cargo run{package} -- check {folder}cases
  4. cargo run{package} -- audit {folder}cases
  5. cargo xtask snapshots{package}

The framework's docs/adding-a-puzzle.md goes through these steps."
    );
    Ok(Outcome::Passed)
}
