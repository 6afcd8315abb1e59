//! The answers, against worked examples and the simulator.

use marcus::{Marcus, Pavement};
use proptest::prelude::*;
use search_core::harness::{self, Transcript};

use crate::simulator::{Way, scenarios};
use crate::{case, file, seeded};

const GOOD: &str = "2 4\nOVA#\nHEI@\n";
const ANSWER: &str = "left left left forth right right right\n";

fn solve(word: &str, input: &str) -> Transcript {
    harness::solve(Marcus::new(word.parse().unwrap()), input.as_bytes())
}

/// The library and the program each have their own way into the search.
#[track_caller]
fn assert_answer(word: &str, rows: &str, expected: &str) {
    let answer = case(rows).parse::<Pavement>().unwrap().cross(&word.parse().unwrap()).unwrap();
    assert_eq!(answer.map_or("no path".into(), |answer| answer.to_string()), expected);
    assert_eq!(solve(word, &file(rows)).answers, format!("{expected}\n"));
}

/// `message` must start with its severity, which decides the exit code.
#[track_caller]
fn assert_file(input: &str, answers: &str, message: &str) {
    let transcript = solve("IEHOVA", input);
    assert_eq!(transcript.answers, answers);
    assert!(transcript.messages.starts_with(message), "{}", transcript.messages);
    assert_eq!(transcript.is_success, message.starts_with("warning"));
}

#[test]
fn a_decoy_is_backed_out_of() {
    assert_answer("IEHOVA", "XX#AVO EI@IEH", "right right right forth left left left");
}

#[test]
fn left_comes_before_forth_and_forth_before_right() {
    assert_answer("A", "#A# A@A", "left forth");
    assert_answer("A", "#A# X@A", "forth left");
    assert_answer("A", "#X# X@A", "right forth");
}

#[test]
fn no_path_is_an_answer_with_a_warning() {
    let warning = "warning: no path: Indy gets stuck at row 1, column 2, with no `A` to step on";
    assert_file(&file("OVX# HEI@"), "no path\n", warning);
}

#[test]
fn no_step_goes_back_or_round_an_edge() {
    for rows in ["@ A #", "X#A @XX", "#X@ AXX"] {
        assert_answer("A", rows, "no path");
    }
}

#[test]
fn the_ends_may_lie_in_any_row_of_any_size() {
    assert_answer("A", "XXX @A# XXX", "right right");
    assert_answer("A", "#A@", "left left");
    assert_answer("A", "# A @", "forth forth");
}

#[test]
fn any_destination_will_do() {
    assert_answer("A", "#X@A#", "right right");
}

#[test]
fn a_bad_case_costs_only_itself() {
    for (rows, error) in [
        ("OVA# HEIX", "error: there is no `@`"),
        ("OVA# @EI@", "error: this is a second `@`"),
        ("OVAX HEI@", "error: there is no `#`"),
        ("OVA# EI@", "error: expected 4 stones in this row, found 3"),
        ("OVA# HE?@", "error: expected a stone"),
    ] {
        assert_file(&format!("2\n{}{GOOD}", case(rows)), &format!("error\n{ANSWER}"), error);
    }
}

#[test]
fn a_stray_row_leaves_the_case_standing() {
    let input = format!("2\n{GOOD}XXXX\n{GOOD}");
    assert_file(&input, &ANSWER.repeat(2), "error: this line belongs to no case\n --> <input>:5:1");
}

#[test]
fn a_low_count_is_obeyed() {
    assert_file(&format!("1\n{GOOD}{GOOD}"), ANSWER, "warning");
}

#[test]
fn a_high_count_is_an_error_after_the_answers() {
    assert_file(&format!("2\n{GOOD}"), ANSWER, "error");
}

#[test]
fn without_a_count_every_case_is_answered() {
    assert_file(&GOOD.repeat(2), &ANSWER.repeat(2), "warning");
}

#[test]
fn stones_may_be_spaced() {
    assert_eq!(solve("IEHOVA", "1\n2 4\nO V A #\nH\tE I  @\n").answers, ANSWER);
}

#[test]
fn a_stone_may_be_stepped_on_again() {
    assert_answer("ABA", "X#X @AB", "right right left forth");
}

#[test]
fn repeated_letters_do_not_multiply_the_work() {
    // There are more than 2¹⁰⁰ ways to spell the `A`s, and none goes on to `B`.
    let rows = format!("#AAAAAAA {}AAAA@AAA", "AAAAAAAA ".repeat(6));
    assert_answer(&("A".repeat(200) + "B"), &rows, "no path");
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn answers_match_the_simulator(scenario in scenarios()) {
        let paths = scenario.paths();
        assert_answer(&scenario.word, &scenario.rows(), paths.first().map_or("no path", |path| path));
    }

    #[test]
    fn the_warning_names_the_first_of_the_furthest_places(scenario in scenarios()) {
        let messages = solve(&scenario.word, &file(&scenario.rows())).messages;
        let Way { commands, row, column } = &scenario.longest_ways()[0];
        match scenario.word.chars().chain(['#']).nth(commands.len()) {
            Some(lacking) => {
                let stuck = format!("row {row}, column {column}, with no `{lacking}`");
                prop_assert!(messages.contains(&stuck), "{messages}");
            }
            None => prop_assert_eq!(messages, ""),
        }
    }
}
