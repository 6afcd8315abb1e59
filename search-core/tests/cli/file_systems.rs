//! Files are written safely on any file system. `strace` shows the system calls, and makes them fail.

use std::process::Command;

use libtest_mimic::Trial;

use crate::sandbox::{Run, Sandbox};

/// These tests are ignored where `strace` cannot run.
pub fn trials_if_traceable() -> Vec<Trial> {
    let can_trace = Command::new("strace").arg("true").output().is_ok_and(|it| it.status.success());
    trials().into_iter().map(|trial| trial.with_ignored_flag(!can_trace)).collect()
}

/// The one case saves a table.
fn sandbox() -> Sandbox {
    Sandbox::new(&[("a.in", "table tables/t\n")]).with_fixture("hazards")
}

fn traced(sandbox: &Sandbox, expression: &str, arguments: &str) -> Run {
    let mut strace = sandbox.wrapper("strace");
    strace.args(["-f", "-y", "-o", "trace", "-e", expression]);
    Run::of(strace.arg(std::env::current_exe().unwrap()).args(arguments.split(' ')))
}

fn outputs_tables_and_the_log_are_synced() {
    let sandbox = sandbox();
    traced(&sandbox, "trace=/sync|rename", "a.in -o out --resume log").exits(0);
    let trace = sandbox.read("trace");
    let position = |call: &str, file: &str| {
        let found = trace.lines().position(|line| line.contains(call) && line.contains(file));
        found.unwrap_or_else(|| panic!("no {call} of {file} in {trace}"))
    };
    assert!(position("sync(", "/out/.tmp") < position("rename", "a.out"));
    assert!(position("sync(", "/tables/.tmp") < position("rename", "tables/t"));
    position("sync(", "/log>");
}

fn a_file_system_that_cannot_sync_loses_nothing() {
    for error in ["EINVAL", "EOPNOTSUPP"] {
        let sandbox = sandbox();
        traced(&sandbox, &format!("inject=/sync:error={error}"), "a.in -o out --resume log")
            .exits(0);
        assert_eq!(sandbox.read("out/a.out"), "1: tables/t\n");
        assert_eq!(sandbox.list("tables"), ["t"]);
    }
}

fn a_sync_that_really_fails_keeps_the_earlier_output() {
    let sandbox = Sandbox::new(&[("a.in", "say new\n"), ("out/a.out", "old\n")]);
    traced(&sandbox, "inject=/sync:error=EIO", "a.in -o out").exits(2).says("cannot write");
    assert_eq!((sandbox.list("out").len(), sandbox.read("out/a.out")), (1, "old\n".into()));
}

fn a_file_system_without_hard_links_or_an_exclusive_rename_loses_nothing() {
    let sandbox = Sandbox::new(&[("a.in", "say new\n"), ("a.out", "old\n")]);
    traced(&sandbox, "inject=/^(link|linkat|renameat2)$:error=EPERM", "a.in -o .").exits(0);
    assert_eq!([sandbox.read("a.out"), sandbox.read("a.out.orig")], ["new\n", "old\n"]);
}

fn an_interrupted_table_leaves_no_file() {
    let sandbox = sandbox();
    // Each attempt to sync is interrupted by the signal, so the table is never finished.
    let run = traced(&sandbox, "inject=/sync:signal=TERM:error=EINTR", "a.in");
    assert_eq!((run.code, sandbox.list("tables").len()), (None, 0), "{run:?}");
}

trials! {
    outputs_tables_and_the_log_are_synced,
    a_file_system_that_cannot_sync_loses_nothing,
    a_sync_that_really_fails_keeps_the_earlier_output,
    a_file_system_without_hard_links_or_an_exclusive_rename_loses_nothing,
    an_interrupted_table_leaves_no_file,
}
