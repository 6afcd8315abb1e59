//! `cargo xtask review`: compare the working tree's snapshots with a git revision, case by case.
//!
//! `trees` lists the snapshots that differ, and `pairing` matches their old and new cases. Each
//! difference is a *finding*, and so is each snapshot that `freshness` shows to be out of date.
//! `verdict` sums the findings up in one line.

mod case;
mod change;
mod checker;
mod counts;
mod finding;
mod freshness;
mod known_answers;
mod pairing;
#[cfg(test)]
mod properties;
mod show;
mod summary;
mod trees;
mod verdict;

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use anstream::{eprintln, print, println};
use anyhow::{Context, Result};

use self::finding::Cases;
use self::show::html::Page;
use self::show::markdown::Markdown;
use self::show::terminal::Report;
use self::summary::Review;
use self::trees::Difference;
use crate::git::Repository;
use crate::outcome::Outcome;
use crate::workspace::Workspace;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The git revision to compare with; `main...` is the merge base with main
    #[arg(long, value_name = "REV", default_value = "HEAD")]
    base: String,
    /// Print every diff, not only the first few of each group
    #[arg(long)]
    all: bool,
    /// Also write the review as one offline page, with pictures
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also write a summary for a pull request
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// Exit with 1 on this kind of difference, or if the snapshots are out of date
    #[arg(long, value_name = "WHAT")]
    fail_on: Option<FailOn>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum FailOn {
    /// An answer that changed, or could not be compared
    Answer,
    /// Any difference
    Any,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Outcome> {
    let repository = Repository::around(&workspace.root)?;
    let base = repository.base(&args.base)?;
    let difference = Difference::between(&repository, &base, workspace)?;
    let cases = Cases::of(&difference);
    let mut findings = finding::find(&difference, &cases);
    checker::consult(workspace, &mut findings)?;
    let comparison = freshness::compare(workspace)?;
    findings.extend(comparison.iter().flat_map(|it| freshness::findings(workspace, it)));
    let untested = freshness::untested(workspace)?;
    findings.extend(untested.iter().map(|path| freshness::untested_finding(workspace, path)));
    let review = Review::new(&base.label, difference.pending, &findings);

    // In one piece, since a write for each line is slow.
    let report = Report { review: &review, shows_all: args.all }.to_string();
    print!("{report}");
    if let Some(failure) = comparison.as_ref().and_then(|it| it.run.failure.as_ref()) {
        eprintln!("\nThe snapshot tests printed:\n{}", failure.trim());
    }
    args.html.iter().try_for_each(|file| save(file, Page(&review)))?;
    args.markdown.iter().try_for_each(|file| save(file, Markdown(&review)))?;

    let fails = match args.fail_on {
        None => false,
        Some(FailOn::Answer) => review.verdict.is_alarming(),
        Some(FailOn::Any) => review.verdict.is_any_difference,
    };
    Ok(if fails { Outcome::Failed } else { Outcome::Passed })
}

fn save(file: &Path, report: impl Display) -> Result<()> {
    file.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(file, report.to_string()))
        .with_context(|| format!("cannot write {}", file.display()))?;
    println!("Wrote {}", file.display());
    Ok(())
}
