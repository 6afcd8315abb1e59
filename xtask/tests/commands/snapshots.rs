use crate::project::{CASES, PICTURE, Project, SNAPSHOT};

const NESTED_SNAPSHOT: &str = "totals/tests/snapshots/cases/deep/er.snap";

#[test]
fn regenerating_writes_what_the_check_then_accepts() {
    let project = Project::new();
    project.xtask("snapshots", 0).shows(&["added ", "6 snapshots asserted: 0 changed, 6 added"]);
    assert!(project.has(PICTURE) && project.has(NESTED_SNAPSHOT));
    assert!(project.read(SNAPSHOT).contains("---\n== case 1 ==\ninput:\n  1 2\nanswer:\n  3\n"));
    assert!(!project.read(SNAPSHOT).contains("assertion_line"));
    project.xtask("snapshots --check", 0).shows(&["6 snapshots up to date"]);
}

#[test]
fn the_check_shows_all_drift_and_writes_nothing() {
    let project = Project::regenerated();
    project.set_quirks("unlucky redrawn");
    project.write("sums/cases/fresh.in", "8 9\n");
    project.remove("totals/cases/deep/er.in");
    project.write(&format!("{SNAPSHOT}.new"), "an earlier proposal");
    let before = project.tree();

    project.xtask("snapshots --check", 1).shows(&[
        "missing sums/tests/snapshots/cases/fresh.snap\n+ == case 1 ==",
        &format!("changed {SNAPSHOT}"),
        "-   17\n+   4\n",
        "changed sums/tests/snapshots/pictures/dot.snap",
        r#"+ <circle cx="50" cy="50" r="40""#,
        &format!("orphaned {NESTED_SNAPSHOT}\n- == case 1 =="),
        "2 changed, 1 missing, 1 orphaned",
        "Run `cargo xtask snapshots`",
    ]);
    assert_eq!(project.tree(), before);

    project.xtask("snapshots", 0).shows(&["2 changed, 1 added, 1 removed"]);
    project.xtask("snapshots --check", 0);
}

#[test]
fn a_picture_without_its_bytes_is_missing() {
    let project = Project::regenerated();
    project.remove(PICTURE);
    project.xtask("snapshots --check", 1).shows(&["0 changed, 1 missing, 0 orphaned"]);
}

#[test]
fn orphans_go_with_their_bytes_and_other_files_stay() {
    let project = Project::regenerated();
    project.set_quirks("undrawn");
    project.write("sums/tests/snapshots/README.md", "Notes");
    project.xtask("snapshots --check", 1).shows(&["0 changed, 0 missing, 1 orphaned"]);
    project.xtask("snapshots", 0);
    assert!(!project.has("sums/tests/snapshots/pictures"));
    assert!(project.has("sums/tests/snapshots/README.md"));
}

#[test]
fn one_crate_is_regenerated_without_touching_the_others() {
    let project = Project::regenerated();
    project.remove(CASES);
    project.remove("totals/cases/deep/er.in");
    project.xtask("snapshots -p sums --check", 1).shows(&["`cargo xtask snapshots -p sums`"]);
    project.xtask("snapshots -p sums", 0).lacks("totals");
    assert!(!project.has(SNAPSHOT));
    assert!(project.has(NESTED_SNAPSHOT));
}

#[test]
fn a_wrong_answer_fails_every_run_and_is_never_made_the_truth() {
    let project = Project::regenerated();
    project.write("sums/cases/small.ans", "3\n17\n5\n");
    project.xtask("snapshots --check", 0);

    project.set_quirks("unlucky");
    project.remove("totals/cases/deep/er.in");
    for args in ["snapshots", "snapshots", "snapshots --check", "snapshots --pending"] {
        project.xtask(args, 1).shows(&["the answers differ from", "small.ans", "tests failed"]);
    }
    assert_eq!(project.read("sums/cases/small.ans"), "3\n17\n5\n");
    assert!(project.read(SNAPSHOT).contains("answer:\n  4\n"), "a review needs the new answer");
    assert!(project.has(NESTED_SNAPSHOT), "a failed run removes nothing");
}

#[test]
fn answers_whose_input_was_renamed_are_reported_and_kept() {
    let project = Project::new();
    project.write("sums/cases/small.ans", "3\n17\n5\n");
    project.rename(CASES, "sums/cases/renamed.in");
    project.xtask("snapshots", 0).shows(&["sums/cases/small.ans has no input"]);
    project.xtask("snapshots --check", 1).shows(&["sums/cases/small.ans has no input"]);
    project.rename("sums/cases/small.ans", "sums/cases/renamed.ans");
    project.xtask("snapshots --check", 0);
}

#[test]
fn a_run_that_stops_early_finds_no_orphans() {
    let project = Project::regenerated();
    project.set_quirks("crash");
    let before = project.tree();
    project.xtask("snapshots", 1).shows(&["the solver crashed", "0 removed"]);
    assert_eq!(project.tree(), before);
}

#[test]
fn tests_that_do_not_build_fail_the_run_and_lose_nothing() {
    let project = Project::regenerated();
    // A name of its own keeps this build apart from the one that the other projects share.
    project.write("sums/Cargo.toml", &project.read("sums/Cargo.toml").replace("sums", "broken"));
    project.write("sums/tests/snapshots.rs", "compile_error!(\"half written\");");
    project.xtask("snapshots", 1).shows(&["tests failed", "half written"]);
    assert!(project.has(SNAPSHOT));
}

#[test]
fn pending_leaves_proposals_beside_untouched_snapshots() {
    let project = Project::regenerated();
    let accepted = project.read(SNAPSHOT);
    let pending = format!("{SNAPSHOT}.new");
    let pending_picture = "sums/tests/snapshots/pictures/dot.snap.new.svg";
    project.set_quirks("unlucky redrawn");
    project.remove("totals/cases/deep/er.in");

    project.xtask("snapshots --pending", 1).shows(&["1 orphaned", "`cargo insta review`"]);
    assert_eq!(project.read(SNAPSHOT), accepted);
    assert!(project.read(&pending).contains("answer:\n  4\n"));
    assert!(project.read(pending_picture).contains(r#"r="40""#));
    assert!(project.has(NESTED_SNAPSHOT));

    project.set_quirks("unlucky");
    project.xtask("snapshots --pending", 1);
    assert!(project.has(&pending) && !project.has(pending_picture));
    project.xtask("snapshots", 0);
    assert!(!project.has(&pending));
}

#[test]
fn the_environment_changes_nothing() {
    let story = |env: &[(&str, &str)]| {
        let project = Project::regenerated();
        project.set_quirks("unlucky undrawn");
        let printed = [("snapshots --check", 1), ("snapshots --pending", 1), ("snapshots", 0)]
            .map(|(args, code)| project.xtask_with_env(env, args, code).0);
        (printed, project.tree().into_values().collect::<Vec<_>>())
    };
    let plain = story(&[]);
    assert_eq!(story(&[("CI", "true")]), plain);
    assert_eq!(story(&[("INSTA_UPDATE", "always"), ("INSTA_FORCE_UPDATE", "1")]), plain);
}

#[test]
fn a_stale_inline_snapshot_does_not_pass_unnoticed() {
    let project = Project::regenerated();
    project.set_quirks("inline");
    project.xtask("snapshots --check", 2).shows(&["use file snapshots below tests/snapshots/"]);
}

#[test]
fn a_wrong_call_exits_with_2() {
    let project = Project::new();
    project.xtask("snapshots -p plain", 2).shows(&["not a puzzle crate", "sums, totals"]);
    project.xtask("snapshots --check --pending", 2).shows(&["cannot be used with"]);
    project.write("Cargo.toml", "[workspace]\nmembers = ['plain']\n");
    project.xtask("snapshots --check", 2).shows(&["no puzzle crate"]);
}
