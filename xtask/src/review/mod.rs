//! `cargo xtask review`: compare the working tree's snapshots with a git revision, case by case.

mod case;
mod change;
mod finding;
mod git;
mod html;
mod pairing;
mod report;
mod side_by_side;
mod summary;

use std::fs;
use std::path::PathBuf;

use anstream::println;
use anyhow::{Context, Result};

use self::change::Change;
use self::git::Revision;
use self::html::Page;
use self::summary::Review;
use crate::Outcome;
use crate::snapshot_file::Snapshot;
use crate::workspace::Workspace;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The git revision to compare with
    #[arg(long, value_name = "REV", default_value = "HEAD")]
    base: String,
    /// Also write the review as one offline page, with pictures
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Outcome> {
    let base = Revision::resolve(&workspace.root, &args.base)?;
    let mut findings = Vec::new();
    for path in base.touched_snapshots()? {
        let before = Snapshot::load_with(&path, |path| base.read(path))?;
        let after = Snapshot::load(&workspace.root.join(&path))?;
        if let Some(change) = Change::between(before, after) {
            findings.extend(finding::in_snapshot(&path, change));
        }
    }

    let review = Review::new(base.to_string(), findings);
    report::print(&review);
    if let Some(file) = &args.html {
        fs::write(file, Page(&review).to_string())
            .with_context(|| format!("cannot write {}", file.display()))?;
        println!("Wrote {}", file.display());
    }
    Ok(Outcome::Passed)
}
