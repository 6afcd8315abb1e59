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

const DETAILS: &str = "\
The review includes untracked snapshots. It runs the snapshot tests to make sure that the snapshots
are up to date, but it does not change them. Without --fail-on, the exit code is 0 whatever it
finds. An error gives 2.

Each case is matched with an old case that has the same input: in the same file first, then in the
same crate, then anywhere. A case with no such match is matched by its position in its file.

The differences are shown in these groups. `--fail-on answer` fails on those marked ✗.

  ✗ Tests failed
        The snapshot tests fail or do not build, so the snapshots cannot be trusted
  ✗ Out of date
        Snapshots that cargo xtask snapshots would change, add or remove
  ✗ Answer changed
        Cases whose answer differs, appeared or disappeared
  ✗ Known answers changed
        .ans files that were removed, or have a changed or removed line
  ✗ Not checked by any test
        .ans files that have no input, and the case snapshots of a member that has no
        tests/snapshots.rs
  ✗ Not readable as cases
        Case snapshots that do not have the expected layout
  ✗ Not seen by git
        Case snapshots that git ignores, or that are in a submodule
    Another answer that the checker accepts
        Cases whose new answer the puzzle's checker accepts in place of the old one
  ✗ Input edited
        Cases with a different input and the same answer
    Rules changed
        Cases with the same answer, but other moves, costs or goals near the start
    Route or counts changed
        Cases with the same answer and rules, but a different explanation or different counts
    Messages changed
        Cases and files with different errors or warnings
    Otherwise changed
        Pictures and other snapshots, reordered cases, and .ans files that only gained lines
    Moved
        Unchanged cases that are now in another file or crate
    Added
        Cases and snapshots that only the working tree has
    Removed
        Cases (✗) and other snapshots that only the base has";

#[derive(Debug, clap::Args)]
#[command(after_long_help = DETAILS)]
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
