//! `validate`.

use crate::{file, output, run};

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
fn assert_breaches(input: &str, expected: &[&str]) {
    assert_eq!(breaches(&["validate", "--word", "OK"], input), expected);
}

#[test]
fn the_sample_is_valid() {
    assert_eq!(output(&["validate", "cases/sample.in"], ""), "valid    cases/sample.in: 2 cases\n");
}

#[test]
fn a_repeated_letter_of_the_word_needs_one_stone() {
    run(&["validate", "--word", "ABA"], &file("X#X @AB")).success().stderr("");
}

#[test]
fn sizes_are_from_2_to_8() {
    let [rows, columns] = ["1: the number of rows", "3: the number of columns"]
        .map(|side| format!("2:{side} must be from 2 to 8"));
    assert_breaches(&file("@OK#XXXXX"), &[&rows, &columns]);
    assert_eq!(
        breaches(&["validate", "--word", "ABCDEFG"], &file("# G F E D C B A @")),
        [rows, columns]
    );
}

#[test]
fn sizes_are_plain_numbers() {
    assert_breaches(
        "1\n2 02\n#K\n@O\n",
        &["2:3: the number of columns cannot have a sign or a leading zero"],
    );
}

#[test]
fn rows_hold_no_spaces() {
    assert_breaches("1\n2 2\n#K\n@ O\n", &["4:2: a row cannot hold spaces"]);
}

#[test]
fn the_ends_lie_in_the_outer_rows() {
    assert_breaches(&file("XX #K @O"), &["4:1: `#` must be in the first row"]);
    assert_breaches(&file("#K @O XX"), &["4:1: `@` must be in the last row"]);
}

#[test]
fn each_stone_of_the_path_appears_once() {
    assert_breaches(&file("#KX @OK"), &["4:3: this is a second `K`"]);
    assert_breaches(&file("#KX @O#"), &["4:3: this is a second `#`"]);
    assert_breaches(&file("#KX @O@"), &["4:3: this is a second `@`"]);
    assert_breaches(
        &file("#X @O"),
        &[
            "2:1: this pavement has no `K`",
            "4:2: no path: Indy gets stuck at row 2, column 2, with no `K` to step on",
        ],
    );
}

#[test]
fn there_is_a_path() {
    let stuck = "3:1: no path: Indy gets stuck at row 1, column 1, with no `K` to step on";
    assert_breaches(&file("O# @K"), &[stuck]);
}

#[test]
fn there_is_no_second_path() {
    assert_breaches(
        &file("OK# @OX"),
        &["4:2: this is a second `O`", "4:2: a second path branches off onto this stone"],
    );
}
