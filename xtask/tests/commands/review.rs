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
    regenerate_and_review(&project)
        .opens_with("1 ANSWER CHANGED; not compared: 1 case removed")
        .shows(&[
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
fn snapshots_that_were_not_regenerated_are_out_of_date() {
    const VERDICT: &str = "1 SNAPSHOT OUT OF DATE: run `cargo xtask snapshots`";
    let project = Project::committed();
    project.set_quirks("unlucky");
    project.commit();
    let stored = project.read(SNAPSHOT);
    let printed = project.xtask("review --html page.html --markdown summary.md", 0);
    printed.opens_with(VERDICT).shows(&[SNAPSHOT]).lacks("No answer changed");
    Printed(project.read("page.html")).shows(&[&format!("<h1>✗ {VERDICT}")]);
    Printed(project.read("summary.md")).opens_with(&format!("## {VERDICT}"));
    project.xtask("review --fail-on answer", 1);
    project.xtask("review --fail-on any", 1);
    assert_eq!(project.read(SNAPSHOT), stored);
}

#[test]
fn a_new_or_removed_file_of_cases_outdates_the_snapshots() {
    let project = Project::committed();
    project.rename(CASES, "sums/cases/renamed.in");
    let printed = project.xtask("review --fail-on answer", 1);
    printed.shows(&[
        "2 SNAPSHOTS OUT OF DATE",
        "renamed.snap: it is missing",
        "small.snap: no test",
    ]);
}

#[test]
fn a_failed_regeneration_is_the_verdict() {
    let project = Project::committed();
    project.set_quirks("crash");
    project.xtask("snapshots", 1);
    let printed = project.xtask("review --fail-on answer", 1);
    printed.opens_with("THE SNAPSHOT TESTS FAILED, so the snapshots may be out of date");
    printed.shows(&["the solver crashed"]);
}

#[test]
fn a_code_change_that_changes_no_snapshot_needs_no_regeneration() {
    let project = Project::committed();
    project.set_quirks("refactored");
    project.xtask("review --fail-on any", 0).opens_with("No answer changed, nor any snapshot");
}

const ANSWERS: &str = "sums/cases/small.ans";

fn with_known_answers() -> Project {
    let project = Project::committed();
    project.write(ANSWERS, "3\n17\n5\n");
    project.commit();
    project
}

#[test]
fn an_edited_or_removed_file_of_known_answers_is_reported() {
    let project = with_known_answers();
    project.remove(ANSWERS);
    let printed = project.xtask("review --fail-on answer", 1);
    printed.opens_with("KNOWN ANSWERS CHANGED: 1 .ans file").shows(&[ANSWERS, "- 17"]);

    project.set_quirks("unlucky");
    project.write(ANSWERS, "3\n4\n5\n");
    let printed = regenerate_and_review(&project);
    printed.opens_with("1 ANSWER CHANGED; KNOWN ANSWERS CHANGED: 1 .ans file");
    printed.shows(&[ANSWERS, "- 17\n+ 4\n"]);
}

#[test]
fn known_answers_may_grow_and_may_move_with_their_input() {
    let project = with_known_answers();
    project.write(CASES, &format!("20 22\n{}", project.read(CASES)));
    project.write(ANSWERS, "42\n3\n17\n5\n");
    regenerate_and_review(&project).opens_with("No answer changed").shows(&[ANSWERS, "+ 42"]);
    project.commit();

    project.rename(CASES, "sums/cases/renamed.in");
    regenerate_and_review(&project)
        .opens_with("ANSWERS MAY HAVE CHANGED: 1 file that no test checks");
    project.rename(ANSWERS, "sums/cases/renamed.ans");
    project.xtask("review --fail-on answer", 0).opens_with("No answer changed");
}

#[test]
fn known_answers_without_an_input_are_unchecked_but_not_changed() {
    let project = Project::committed();
    project.write("sums/cases/lost.ans", "3\n");
    project.commit();
    let printed = project.xtask("review --fail-on answer", 1);
    printed.opens_with("ANSWERS MAY HAVE CHANGED: 1 file that no test checks");
}

#[test]
fn a_crate_that_lost_its_snapshot_test_is_not_passed_over() {
    let project = Project::committed();
    for (name, files) in [("sums", "1 file"), ("totals", "2 files")] {
        project.remove(&format!("{name}/tests/snapshots.rs"));
        project.write(&format!("{name}/src/lib.rs"), "");
        project
            .xtask("review --fail-on answer", 1)
            .opens_with(&format!("ANSWERS MAY HAVE CHANGED: {files} that no test checks"))
            .shows(&[SNAPSHOT, "its crate has no tests/snapshots.rs"]);
    }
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
    project.forge(SNAPSHOT, &(edited + "\n== file ==\nmessages:\n  no end \x1b[2J mark\n"));
    project.xtask("review", 0).opens_with("No answer changed").shows(&[
        "==== Route or counts changed: 1",
        "==== Messages changed: 1",
        "whole file\nmessages:\n+ no end \\u{1b}[2J mark",
    ]);
}

#[test]
fn an_unreadable_case_snapshot_is_not_declared_harmless() {
    let project = Project::committed();
    project.forge(SNAPSHOT, &project.read(SNAPSHOT).replace("  17\n", "<<<<<<< ours\n  18\n"));
    let printed = project.xtask("review", 0);
    printed.opens_with("ANSWERS MAY HAVE CHANGED: 1 unreadable snapshot").shows(&["+   18"]);
}

#[test]
fn headers_and_pending_files_are_no_changes() {
    let project = Project::committed();
    project.forge(SNAPSHOT, &project.read(SNAPSHOT).replace("source: ", "source: moved/"));
    project.write(&format!("{SNAPSHOT}.new"), "a proposal");
    let printed = project.xtask("review --fail-on any", 0);
    printed.opens_with("No answer changed, nor any snapshot").shows(&["1 pending snapshot"]);
}

#[test]
fn the_snapshots_of_a_deleted_crate_are_shown_as_removed() {
    let project = Project::committed();
    fs::remove_dir_all(project.path("totals")).unwrap();
    project.write("Cargo.toml", &project.read("Cargo.toml").replace(", 'totals'", ""));
    let printed = project.xtask("review --fail-on answer", 1);
    printed.opens_with("ANSWERS MAY HAVE CHANGED: 1 case removed");
    printed.shows(&["==== Removed: 3", "deep/er.snap: case 1"]);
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
    project.forge(SNAPSHOT, include_str!("../fixture/released.snap.txt"));
    project.commit();
    project.forge(SNAPSHOT, today);
    assert!(project.xtask("review", 0).0.starts_with("No answer changed"));
    project.forge(SNAPSHOT, &today.replacen("answer:\n  no path", "answer:\n  forth", 1));
    project.xtask("review", 0).opens_with("1 ANSWER CHANGED");
}

#[test]
fn a_renamed_file_is_compared() {
    let project = Project::committed();
    project.rename(CASES, "sums/cases/renamed.in");
    let printed = regenerate_and_review(&project);
    printed
        .opens_with("No answer changed")
        .shows(&[&format!("renamed.snap: 4 cases from {SNAPSHOT}")]);
    project.xtask("review --fail-on answer", 0);
    project.xtask("review --fail-on any", 1);

    project.set_quirks("unlucky");
    let was = format!("renamed.snap: case 2, was case 2 of {SNAPSHOT}");
    regenerate_and_review(&project).opens_with("1 ANSWER CHANGED").shows(&[&was, "Moved: 1"]);
    project.xtask("review --fail-on answer", 1);
}

#[test]
fn another_input_with_the_same_answer_proves_nothing() {
    let project = Project::committed();
    project.set_quirks("unlucky");
    project.write(CASES, &project.read(CASES).replace("13 4", "12 5"));
    regenerate_and_review(&project).opens_with("ANSWERS MAY HAVE CHANGED: 1 input edited");
}

/// A snapshot of cases with these answers and counts, whose inputs are their numbers.
fn snapshot(cases: impl IntoIterator<Item = (&'static str, u64)>) -> String {
    let cases = cases.into_iter().zip(1..).map(|((answer, expanded), number)| {
        let head = format!("== case {number} ==\ninput:\n  {number}\n");
        format!("{head}answer:\n  {answer}\ncounts:\n  expanded {expanded}\n\n")
    });
    ["---\nsource: forged\n---\n".to_owned()].into_iter().chain(cases).collect()
}

/// Reviews one edit of a snapshot, in all three forms.
fn review_edit(before: &str, after: &str) -> [Printed; 3] {
    let project = Project::committed();
    project.forge(SNAPSHOT, before);
    project.commit();
    project.forge(SNAPSHOT, after);
    let printed = project.xtask("review --html out/page.html --markdown out/summary.md", 0);
    [printed, Printed(project.read("out/page.html")), Printed(project.read("out/summary.md"))]
}

#[test]
fn counts_are_summed_with_the_worst_regression_first() {
    let [before, after] =
        [[100, 100, 800, 7], [110, 200, 380, 7]].map(|all| snapshot(all.map(|count| ("x", count))));
    for form in review_edit(&before, &after) {
        form.shows(&[
            "Counts in sums",
            "expanded: 31% fewer over 3 cases (1000 → 690)",
            &format!("expanded 100% more (100 → 200) in {SNAPSHOT}: case 2"),
            &format!("expanded 10% more (100 → 110) in {SNAPSHOT}: case 1"),
            "case 2",
            "case 1",
            "case 3",
        ]);
    }
}

#[test]
fn an_answer_of_many_lines_is_a_diff_and_stays_text() {
    let before = snapshot([("a\n  b\n  c\n  d\n  ````\n  f", 1)]);
    let [terminal, _, markdown] = review_edit(&before, &before.replace("  f", "  <i>\u{202e}@all"));
    terminal.shows(&["answer:\n@ line 3\n  c\n  d\n  ````\n- f\n+ <i>\\u{202e}@all\n"]);
    markdown.opens_with("## 1 ANSWER CHANGED");
    markdown.shows(&["\n`````diff\n", "\n  ````\n- f\n+ <i>\\u{202e}@all\n`````\n"]);
}

#[test]
fn ten_thousand_changed_answers_get_a_line_each_and_a_few_diffs() {
    let [before, after] = ["479", "480"].map(|answer| snapshot(vec![(answer, 1); 10_000]));
    let [terminal, page, markdown] = review_edit(&before, &after);
    let start = format!("10000 ANSWERS CHANGED\n  {SNAPSHOT}: case 1: 479 → 480\n");
    assert!(terminal.0.starts_with(&start));
    assert_eq!(terminal.0.matches("479 → 480").count(), 10_000);
    assert_eq!(terminal.shows(&["… and 9997 more"]).0.matches("+ 480").count(), 3);
    assert_eq!(page.0.matches("<article>").count(), 10_000);
    assert!(markdown.shows(&["479 → 480", "9980 not shown"]).0.len() < 65_536);
}

#[test]
fn all_diffs_are_printed_on_request() {
    let project = Project::committed();
    project.forge(SNAPSHOT, &snapshot(vec![("old", 1); 9]));
    project.commit();
    project.forge(SNAPSHOT, &snapshot(vec![("new", 1); 9]));
    assert_eq!(project.xtask("review --all", 0).lacks("more:").0.matches("+ new").count(), 9);
}

/// A snapshot of one case, with digests of its input, its route and its rules.
fn with_digests(answer: &'static str, [input, route, rules]: [u8; 3]) -> String {
    let case = snapshot([(answer, 1)]);
    format!("{}\ndigests:\n  input {input}\n  route {route}\n  rules {rules}\n", case.trim_end())
}

#[test]
fn digests_tell_what_changed_in_the_parts_that_are_not_shown() {
    let project = Project::committed();
    project.forge(SNAPSHOT, &with_digests("x", [1, 1, 1]));
    project.commit();
    for (answer, digests, shown) in [
        ("x", [1, 2, 1], "==== Route or counts changed: 1"),
        ("x", [1, 2, 2], "==== Rules changed: 1"),
        ("x", [2, 2, 2], "==== Input edited: 1"),
        ("y", [2, 2, 2], "case 1, input edited: x → y"),
        ("y", [1, 2, 2], "case 1, rules changed: x → y"),
    ] {
        project.forge(SNAPSHOT, &with_digests(answer, digests));
        project.xtask("review", 0).shows(&[shown]);
    }
}

#[test]
fn a_released_snapshot_that_only_gains_digests_is_unchanged() {
    let [terminal, ..] = review_edit(&snapshot([("x", 1)]), &with_digests("x", [1, 1, 1]));
    terminal.opens_with("No answer changed, nor any snapshot");
}
