//! `validate`.

use crate::{output, run};

/// Each error's line, column and message.
fn breaches(arguments: &[&str], input: &str) -> Vec<String> {
    let result = run(arguments, input).code(1);
    let report = String::from_utf8_lossy(&result.get_output().stderr);
    let violation = |error: &str| {
        let mut lines = error.lines();
        let message = lines.next().unwrap();
        format!("{}: {message}", lines.next().unwrap().split_once(':').unwrap().1)
    };
    report.split("error: ").skip(1).map(violation).collect()
}

#[track_caller]
fn assert_breaches(line: &str, expected: &[&str]) {
    assert_eq!(breaches(&["validate"], &format!("{line}\n#\n")), expected);
}

fn line_of(length: usize) -> String {
    format!("A:{}. A B 1", "B".repeat(length - 9))
}

#[test]
fn the_sample_is_valid() {
    assert_eq!(output(&["validate", "cases/sample.in"], ""), "valid    cases/sample.in: 1 case\n");
}

#[test]
fn what_the_statement_leaves_open_is_valid() {
    let longest = line_of(255);
    for line in [
        "A:B;B:. A B 1",
        "A:B;B. A B 1",
        ". A B 1",
        "A:AB. A A 10",
        "A:B. Y Z 4294967297",
        &longest,
    ] {
        run(&["validate"], &format!("{line}\n#\n")).success().stderr("");
    }
}

#[test]
fn a_line_has_at_most_255_characters() {
    assert_breaches(
        &line_of(256),
        &["1:256: the line has 256 characters, but at most 255 are allowed"],
    );
}

#[test]
fn the_labyrinth_has_no_other_punctuation() {
    assert_breaches(
        "A: B,C;B:A;. A B 1",
        &[
            "1:3: the labyrinth cannot hold spaces",
            "1:5: exits cannot have commas between them",
            "1:11: the last entry cannot end with `;`",
        ],
    );
}

#[test]
fn a_cavern_has_one_entry() {
    assert_breaches("A:B;B:A;A:C. A B 1", &["1:9: this is a second entry for cavern A"]);
}

#[test]
fn a_space_comes_before_each_field() {
    assert_breaches(
        "A:B.AB1",
        &[
            "1:5: a space is missing before the Minotaur's cavern",
            "1:6: a space is missing before Theseus's cavern",
            "1:7: a space is missing before k",
        ],
    );
}

#[test]
fn k_is_a_plain_positive_number() {
    assert_breaches("A:B. A B +1", &["1:10: k cannot have a sign or a leading zero"]);
    assert_breaches("A:B. A B 01", &["1:10: k cannot have a sign or a leading zero"]);
    assert_breaches("A:B. A B 0", &["1:10: k cannot be zero"]);
}

#[test]
fn a_breach_of_layout_is_reported_once() {
    assert_breaches("A:B.  A B 1", &["1:5: there is more than one space here"]);
    assert_breaches("A:b. A B 1", &["1:3: letters must be in upper case"]);
}
