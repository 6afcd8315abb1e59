//! What a run prints: the diffs, then any failure, then a summary and the next step.

use anstream::println;
use cargo_metadata::camino::Utf8PathBuf;

use super::args::{Args, Mode};
use super::drift::{Drift, Kind};
use super::test_run::TestRun;
use crate::snapshot_file::Snapshot;
use crate::terminal::{ALARM, CALM, Diff, HEADING};
use crate::wording::{counted, visible};
use crate::workspace::Workspace;

pub fn print(workspace: &Workspace, args: &Args, run: &TestRun, drifts: &[Drift]) {
    for drift in drifts {
        let path = workspace.relative(&drift.path);
        let label = label(drift.kind, args.mode());
        println!("{HEADING}{label} {}{HEADING:#}", visible(path.as_str()));
        let sides = [&drift.stored, &drift.asserted].map(Option::as_ref);
        let is_picture = sides.into_iter().flatten().any(|snapshot| snapshot.svg().is_some());
        if is_picture && matches!(args.mode(), Mode::Regenerate) {
            println!("A picture: `cargo xtask review --html FILE` shows it.\n");
        } else {
            let [stored, asserted] = sides.map(|side| side.map(Snapshot::text).unwrap_or_default());
            println!("{}", Diff(&stored, &asserted));
        }
    }

    let asserted = counted(run.asserted.len(), "snapshot");
    let tally = tally(drifts, args.mode());
    match &run.failure {
        Some(output) => {
            println!("{}\n", output.trim());
            println!("{asserted} asserted: {tally}.");
            println!("{ALARM}The snapshot tests failed{ALARM:#}, so nothing was removed.");
            for path in &run.crashed_in {
                let path = visible(workspace.relative(path).as_str());
                println!("A test crashed while it solved {path}.");
            }
            println!("Regenerating cannot fix this: see the failure above.");
        }
        None if drifts.is_empty() => println!("{CALM}{asserted} up to date.{CALM:#}"),
        None => {
            println!("{HEADING}{asserted} asserted: {tally}.{HEADING:#}");
            print_next_step(args, drifts);
        }
    }
}

pub fn print_unchecked(workspace: &Workspace, answer_files: &[Utf8PathBuf]) {
    for path in answer_files {
        let path = visible(workspace.relative(path).as_str());
        println!(
            "{ALARM}{path} has no input{ALARM:#}, so nothing checks it: rename it or remove it."
        );
    }
}

fn label(kind: Kind, mode: Mode) -> &'static str {
    match (kind, mode) {
        (Kind::Changed, _) => "changed",
        (Kind::Missing, Mode::Regenerate) => "added",
        (Kind::Missing, _) => "missing",
        (Kind::Orphaned, Mode::Regenerate) => "removed",
        (Kind::Orphaned, _) => "orphaned",
    }
}

fn tally(drifts: &[Drift], mode: Mode) -> String {
    let count = |kind| drifts.iter().filter(|drift| drift.kind == kind).count();
    Kind::ALL.map(|kind| format!("{} {}", count(kind), label(kind, mode))).join(", ")
}

fn print_next_step(args: &Args, drifts: &[Drift]) {
    let regenerate = match &args.package {
        Some(name) => format!("cargo xtask snapshots -p {name}"),
        None => "cargo xtask snapshots".to_owned(),
    };
    match args.mode() {
        Mode::Regenerate => println!("Run `cargo xtask review` to see the changes by case."),
        Mode::Check => println!("Run `{regenerate}` to bring them up to date."),
        Mode::Pending => {
            if drifts.iter().any(|drift| drift.kind != Kind::Orphaned) {
                println!("Run `cargo insta review` to accept or reject the .snap.new files.");
            }
            if drifts.iter().any(|drift| drift.kind == Kind::Orphaned) {
                println!("Run `{regenerate}` to remove the orphans; it also accepts every change.");
            }
        }
    }
}
