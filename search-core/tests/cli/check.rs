//! `check`: a verdict for each file.

use crate::sandbox::{Run, Sandbox};

fn check(options: &str, input: &str, answers: &str) -> Run {
    Sandbox::new(&[("a.in", input), ("a.ans", answers)]).run(&format!("check a.in {options}"))
}

fn answers_come_from_ans_or_else_from_out() {
    let inputs = [("a.in", "say a"), ("b.in", "say b")];
    let answers = [("a.ans", "a\n"), ("a.out", "stale\n"), ("b.out", "b\n")];
    Sandbox::new(&[&inputs[..], &answers].concat()).run("check a.in b.in").exits(0).prints(
        "ok    a.in: 1 case\nok    b.in: 1 case\n\n2 cases in 2 files: 2 files passed, 0 failed\n",
    );
}

fn a_wrong_case_is_shown_with_its_input_and_both_lines() {
    check("", "say a\n\nsay b\n", "a\nc\n")
        .exits(1)
        .shows("FAIL  a.in: 1 of 2 cases wrong\n  case 2, line 3\n")
        .shows("    input:    say b\n    expected: c\n    actual:   b\n")
        .shows("2 cases in 1 file: 0 files passed, 1 failed");
}

fn only_the_first_wrong_cases_are_shown() {
    let run = check("-j 7", &"say a\n".repeat(9000), &("a\n".repeat(8000) + &"b\n".repeat(1000)));
    run.exits(1).shows("1000 of 9000 cases wrong").shows("case 8001,");
    assert_eq!(run.stdout.matches("expected:").count(), 3);
}

fn too_few_or_too_many_answers_fail() {
    check("", "say a\nsay b\n", "a\n").exits(1).shows("the answer file has ended");
    check("", "say a\n", "a\nb\n").exits(1).shows("1 line too many");
}

fn a_malformed_or_stopped_case_fails_even_if_that_was_expected() {
    check("", "oops\n", "error\n").exits(1).shows("FAIL").says("a.in:1:1");
    check("--max-states 3", "forever\n", "stopped\n").exits(1).shows("FAIL");
}

fn a_missing_answer_file_is_a_failure_and_a_missing_input_a_fault() {
    let sandbox = Sandbox::new(&[("a.in", "say a"), ("b.out", "#")]);
    sandbox.run("check a.in").exits(1).shows("FAIL  a.in: there is no .ans or .out");
    sandbox.run("check b.out").exits(1).shows("FAIL  b.out: there is no .ans or .out");
    sandbox.run("check c.in").exits(2).shows("FAIL  c.in: it cannot be read");
    sandbox.run("check").exits(2).says("PATH");
}

fn line_ends_and_trailing_spaces_count_only_with_exact() {
    for answers in ["a\r\nb\r\n", "a \nb\t\n", "a\nb", "a\nb\n\n", "\u{FEFF}a\rb\r\u{1A}"] {
        check("", "say a\nsay b\n", answers).exits(0);
        check("--exact", "say a\nsay b\n", answers).exits(1);
    }
    check("--exact", "say a\nsay b\n", "a\nb\n").exits(0);
    check("", "say a\n", " a\n").exits(1);
}

trials! {
    answers_come_from_ans_or_else_from_out,
    a_wrong_case_is_shown_with_its_input_and_both_lines,
    only_the_first_wrong_cases_are_shown,
    too_few_or_too_many_answers_fail,
    a_malformed_or_stopped_case_fails_even_if_that_was_expected,
    a_missing_answer_file_is_a_failure_and_a_missing_input_a_fault,
    line_ends_and_trailing_spaces_count_only_with_exact,
}
