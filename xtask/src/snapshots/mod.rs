//! `cargo xtask snapshots`: regenerate or verify the puzzle crates' snapshots.
//!
//! Every mode runs the tests in the same way, with insta's proposals sent to a scratch directory.
//! The modes differ only in what they then copy into the tree, so they cannot disagree.

mod answer_files;
pub mod args;
mod drift;
mod files;
mod report;
mod test_run;

use std::collections::HashSet;

use anyhow::Result;

use self::args::{Args, Mode};
use self::drift::{Drift, Kind};
use self::test_run::TestRun;
use crate::outcome::Outcome;
use crate::snapshot_file::{SnapshotFile, Stage};
use crate::workspace::Workspace;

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
    let unchecked = answer_files::unchecked(&run, &puzzles)?;
    report::print(workspace, args, &run, &drifts);
    report::print_unchecked(workspace, &unchecked);

    let up_to_date = mode == Mode::Regenerate || (drifts.is_empty() && unchecked.is_empty());
    Ok(if run.passed() && up_to_date { Outcome::Passed } else { Outcome::Failed })
}

/// Copies the run's proposals into the tree at that stage and, if it passed, clears what is stale.
fn write(run: &TestRun, stored: &[SnapshotFile], drifts: &[Drift], stage: Stage) -> Result<()> {
    let orphans = drifts.iter().filter(|drift| drift.kind == Kind::Orphaned);
    let orphans: HashSet<_> = orphans.map(|drift| &drift.path).collect();
    // An earlier run's pending file, once accepted, would undo the results of this one.
    let is_stale = |file: &&SnapshotFile| {
        file.stage == Stage::Pending
            || (stage == Stage::Accepted && orphans.contains(&file.snapshot))
    };
    if run.passed() {
        stored.iter().filter(is_stale).try_for_each(|file| files::remove(&file.path))?;
    }
    run.proposals.iter().try_for_each(|proposal| files::save(proposal, stage))
}
