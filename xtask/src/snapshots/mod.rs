//! `cargo xtask snapshots`: regenerate or verify the puzzle crates' snapshots.
//!
//! Every mode runs the tests in the same way, with insta's proposals sent to a scratch directory.
//! The modes differ only in what they then copy into the tree, so they cannot disagree.

mod drift;
mod files;
mod report;
mod test_run;

use anyhow::Result;

use self::drift::{Drift, Kind};
use self::test_run::TestRun;
use crate::Outcome;
use crate::snapshot_file::{SnapshotFile, Stage};
use crate::workspace::Workspace;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Only this puzzle crate
    #[arg(short, long, value_name = "CRATE")]
    package: Option<String>,
    /// Write nothing; fail if a snapshot is changed, missing or orphaned
    #[arg(long)]
    check: bool,
    /// Leave the changes in .snap.new files, for `cargo insta review`
    #[arg(long, conflicts_with = "check")]
    pending: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Regenerate,
    Check,
    Pending,
}

impl Args {
    fn mode(&self) -> Mode {
        match self {
            Self { check: true, .. } => Mode::Check,
            Self { pending: true, .. } => Mode::Pending,
            _ => Mode::Regenerate,
        }
    }
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Outcome> {
    let puzzles = workspace.puzzles(args.package.as_deref())?;
    let run = TestRun::of(workspace, &puzzles)?;
    let stored = files::stored(&puzzles)?;
    let drifts = drift::find(&run, &stored)?;

    let mode = args.mode();
    match mode {
        Mode::Regenerate => write(&run, &stored, &drifts, Stage::Accepted)?,
        Mode::Pending => write(&run, &stored, &drifts, Stage::Pending)?,
        Mode::Check => {}
    }
    report::print(workspace, args, &run, &drifts);

    let up_to_date = mode == Mode::Regenerate || drifts.is_empty();
    Ok(if run.passed() && up_to_date { Outcome::Passed } else { Outcome::Failed })
}

/// Copies the run's proposals into the tree at that stage and, if it passed, clears what is stale.
fn write(run: &TestRun, stored: &[SnapshotFile], drifts: &[Drift], stage: Stage) -> Result<()> {
    let is_orphaned = |file: &SnapshotFile| {
        drifts.iter().any(|drift| drift.kind == Kind::Orphaned && drift.path == file.snapshot)
    };
    // An earlier run's pending file, once accepted, would undo the results of this one.
    let is_stale = |file: &&SnapshotFile| {
        file.stage == Stage::Pending || (stage == Stage::Accepted && is_orphaned(file))
    };
    if run.passed() {
        stored.iter().filter(is_stale).try_for_each(|file| files::remove(&file.path))?;
    }
    run.proposals.iter().try_for_each(|proposal| files::save(proposal, stage))
}
