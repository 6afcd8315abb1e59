use std::fs;

use crate::project::{CASES, Printed, Project, SNAPSHOT};

fn regenerate_and_review(project: &Project) -> Printed {
    project.xtask("snapshots", 0);
    project.xtask("review --html review.html", 0)
}

#[test]
fn changes_are_sorted_by_weight() {
    let project = Project::committed();
    project.set_quirks("unlucky backwards reworded helpful redrawn");
    project.write(CASES, "<b>&\n1 2\n13 4\n");
    project.write("sums/cases/untracked.in", "9\n");
    regenerate_and_review(&project).opens_with("1 ANSWER CHANGED").shows(&[
        "==== Answer changed: 1",
        "small.snap: case 3, was case 2\ninput:\n  13 4\nanswer:\n- 17\n+ 4\n",
        "==== Route or counts changed: 1",
        "small.snap: case 2, was case 1\ninput:\n  1 2\nanswer:\n  3\nexplanation:\n",
        "==== Messages changed: 1",
        "- not a number\n+ expected digits\n",
        "==== Otherwise changed: 2",
        "help.snap\n- Adds\n+ Adds numbers up\n",
        "dot.snap\n  A picture",
        "==== Added: 1",
        "untracked.snap: case 1",
        "==== Removed: 1",
        "small.snap: case 3\ninput:\n- 5\n",
    ]);
}

#[test]
fn a_reworded_message_changes_no_answer() {
    let project = Project::committed();
    project.set_quirks("reworded");
    let printed = regenerate_and_review(&project);
    printed.opens_with("No answer changed").shows(&["Messages changed: 1"]).lacks("Route");
    Printed(project.read("review.html")).shows(&["<h1>✓ No answer changed</h1>"]);
}

#[test]
fn an_inserted_case_leaves_the_later_ones_unchanged() {
    let project = Project::committed();
    project.write(CASES, &format!("20 22\n{}", project.read(CASES)));
    let printed = regenerate_and_review(&project);
    printed.opens_with("No answer changed").shows(&["Added: 1"]).lacks("changed:");
}

#[test]
fn an_edited_input_is_paired_by_position() {
    let project = Project::committed();
    project.write(CASES, &project.read(CASES).replace("13 4", "13 5"));
    let printed = regenerate_and_review(&project);
    printed.opens_with("1 ANSWER CHANGED").shows(&["case 2, input edited"]).lacks("Added");
}

#[test]
fn counts_weigh_as_the_route_and_notes_on_the_file_as_messages() {
    let project = Project::committed();
    let edited = project.read(SNAPSHOT).replace("expanded 1", "expanded 9");
    project.write(SNAPSHOT, &(edited + "\n== file ==\nmessages:\n  no end \x1b[2J mark\n"));
    project.xtask("review", 0).opens_with("No answer changed").shows(&[
        "==== Route or counts changed: 1",
        "==== Messages changed: 1",
        "whole file\nmessages:\n+ no end \\u{1b}[2J mark",
    ]);
}

#[test]
fn an_unreadable_case_snapshot_is_not_declared_harmless() {
    let project = Project::committed();
    project.write(SNAPSHOT, &project.read(SNAPSHOT).replace("  17\n", "<<<<<<< ours\n  18\n"));
    let printed = project.xtask("review", 0);
    printed.opens_with("ANSWERS MAY HAVE CHANGED: 1 unreadable snapshot").shows(&["+   18"]);
}

#[test]
fn headers_and_pending_files_are_no_changes() {
    let project = Project::committed();
    project.write(SNAPSHOT, &project.read(SNAPSHOT).replace("source: ", "source: moved/"));
    project.write(&format!("{SNAPSHOT}.new"), "a proposal");
    project.xtask("review", 0).opens_with("No answer changed, nor any snapshot");
}

#[test]
fn the_base_may_be_any_revision() {
    let project = Project::committed();
    project.set_quirks("unlucky");
    project.xtask("snapshots", 0);
    project.commit();
    project.xtask("review", 0).opens_with("No answer changed, nor any snapshot");
    project.xtask("review --base HEAD~1", 0).opens_with("1 ANSWER CHANGED");
    project.xtask("review --base nowhere", 2).shows(&["cannot find the revision `nowhere`"]);
}

#[test]
fn the_snapshots_of_a_deleted_crate_are_shown_as_removed() {
    let project = Project::committed();
    fs::remove_dir_all(project.path("totals")).unwrap();
    project.write("Cargo.toml", &project.read("Cargo.toml").replace(", 'totals'", ""));
    project.xtask("review", 0).shows(&["==== Removed: 3", "deep/er.snap: case 1"]);
}

#[test]
fn the_page_is_self_contained_and_escapes_its_input() {
    let project = Project::committed();
    project.set_quirks("unlucky reworded redrawn");
    project.write("sums/cases/a&b.in", "<script>\n");
    regenerate_and_review(&project);
    Printed(project.read("review.html"))
        .shows(&[
            "<h1>✗ 1 ANSWER CHANGED</h1>",
            r#"<td class="old"><b>−</b>17</td><td class="new"><b>+</b>4</td>"#,
            "&lt;b&gt;&amp;",
            r#"<img alt="Before" src="data:image/svg+xml,%3Csvg"#,
            "r=%2220%22",
            r#"<img alt="After" src="data:image/svg+xml,%3Csvg"#,
            "r=%2240%22",
            "a&amp;b.snap",
            "&lt;script&gt;",
        ])
        .lacks("<script")
        .lacks("<svg")
        .lacks("=\"http");
}

#[test]
fn a_diff_that_several_cases_share_is_counted_for_each_and_shown_once() {
    let project = Project::committed();
    project.write("sums/cases/twin.in", "13 4\n");
    project.xtask("snapshots", 0);
    project.commit();
    project.set_quirks("unlucky");
    let printed = regenerate_and_review(&project);
    printed.opens_with("2 ANSWERS CHANGED").shows(&["the same in ", "twin.snap: case 1\n"]);
    assert_eq!(printed.0.matches("- 17\n").count(), 1);
    assert_eq!(project.read("review.html").matches("<article>").count(), 1);
}

#[test]
fn a_released_snapshot_is_compared_case_by_case() {
    let today = include_str!("../../../marcus/tests/snapshots/cases/warn/no-path.snap");
    let project = Project::committed();
    project.write(SNAPSHOT, include_str!("../fixture/released.snap.txt"));
    project.commit();
    project.write(SNAPSHOT, today);
    assert!(project.xtask("review", 0).0.starts_with("No answer changed"));
    project.write(SNAPSHOT, &today.replacen("answer:\n  no path", "answer:\n  forth", 1));
    project.xtask("review", 0).opens_with("1 ANSWER CHANGED");
}
