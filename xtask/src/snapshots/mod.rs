//! `cargo xtask snapshots`: regenerate or verify the puzzle crates' snapshots.
//!
//! Every mode runs the tests with insta's proposals sent to a scratch directory. The modes differ in
//! what they then copy into the tree. Only regenerating brings an older format up to date.

mod answer_files;
pub mod args;
pub mod drift;
mod files;
mod report;
mod test_run;

use std::collections::HashSet;
use std::process::Stdio;

use anyhow::Result;
use cargo_metadata::camino::Utf8PathBuf;

use self::args::{Args, Mode};
use self::drift::{Drift, Kind};
use self::test_run::TestRun;
use crate::outcome::Outcome;
use crate::snapshot_file::{SnapshotFile, Stage};
use crate::workspace::{PuzzleCrate, Workspace};

/// How the stored snapshots compare with what the code gives now. Making one writes nothing.
#[derive(Debug)]
pub struct Comparison {
    pub run: TestRun,
    stored: Vec<SnapshotFile>,
    pub drifts: Vec<Drift>,
    /// The `.ans` files that have no input.
    pub unchecked: Vec<Utf8PathBuf>,
}

impl Comparison {
    pub fn of(
        workspace: &Workspace,
        puzzles: &[&PuzzleCrate],
        mode: Mode,
        stderr: Stdio,
    ) -> Result<Self> {
        let run = TestRun::of(workspace, puzzles, mode, stderr)?;
        let stored = files::stored(puzzles)?;
        let drifts = drift::find(&run, &stored)?;
        Ok(Self { unchecked: answer_files::unchecked(&run, puzzles)?, run, stored, drifts })
    }
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Outcome> {
    let puzzles = workspace.puzzles(args.package.as_deref())?;
    let mode = args.mode();
    let Comparison { run, stored, drifts, unchecked } =
        Comparison::of(workspace, &puzzles, mode, Stdio::inherit())?;

    match mode {
        Mode::Regenerate => write(&run, &stored, &drifts, Stage::Accepted)?,
        Mode::Pending => write(&run, &stored, &drifts, Stage::Pending)?,
        Mode::Check => {}
    }
    report::print(workspace, args, &run, &drifts);
    report::print_unchecked(workspace, &unchecked);

    let up_to_date = mode == Mode::Regenerate || (drifts.is_empty() && unchecked.is_empty());
    Ok(if run.passed() && up_to_date { Outcome::Passed } else { Outcome::Failed })
}

/// Saves the run's proposals as accepted or pending snapshots. If the run passed, outdated files
/// are removed first.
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
