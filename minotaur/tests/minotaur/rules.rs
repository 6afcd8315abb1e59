//! The answers, against worked examples and the simulator.

use minotaur::{Case, Minotaur};
use proptest::prelude::*;
use search_core::harness;

use crate::simulator::{Scenario, scenarios};
use crate::{SAMPLE, seeded};

/// The library and the program each have their own way into the chase.
#[track_caller]
fn assert_answer(line: &str, answer: &str) {
    assert_eq!(line.parse::<Case>().unwrap().solve().to_string(), answer, "{line}");
    let transcript = harness::solve(Minotaur::default(), line.as_bytes());
    assert_eq!(transcript.answers, format!("{answer}\n"), "{line}");
    assert_eq!(transcript.messages, "", "{line}");
}

#[test]
fn exits_are_tried_as_listed() {
    assert_answer("A:CB;B:D;C:E. A F 1", "A C /E");
}

#[test]
fn a_candle_due_in_the_trap_is_not_listed() {
    assert_answer("A:B;B:C. A D 3", "/C");
}

#[test]
fn a_cavern_without_exits_may_be_empty_bare_or_absent() {
    for line in ["A:B;B:;C:A. A C 5", "A:B;B;C:A. A C 5", "A:B;C:A. A C 5"] {
        assert_answer(line, "/B");
    }
}

#[test]
fn the_lists_of_one_cavern_are_joined() {
    assert_answer("A:B;A:C. A D 5", "/B");
    assert_answer("A:BB;A:C. A B 5", "/C");
}

#[test]
fn a_self_loop_is_closed_when_the_candle_is_due() {
    assert_answer("A:AB;B:C. A D 1", "A B /C");
}

#[test]
fn theseus_may_start_in_the_minotaurs_cavern() {
    assert_answer("A:B;B:C. A A 2", "B /C");
}

#[test]
fn k_may_fill_64_bits() {
    assert_answer("A:B;B:C;C:A. A C 4294967297", "B /A");
    // 2⁶⁴ − 1 is a multiple of 3, so the k-th cavern is the third.
    assert_answer("A:B;B:C;C:A. A C 18446744073709551615", "C /B");
}

#[test]
fn k_out_of_range_is_an_error() {
    for (k, fault) in [
        ("0", "k cannot be zero"),
        ("-1", "k cannot be negative"),
        ("18446744073709551616", "k is too large"),
    ] {
        assert_eq!(format!("A:B. A C {k}").parse::<Case>().unwrap_err().message(), fault);
    }
}

#[test]
fn loose_punctuation_changes_nothing() {
    for (tidy, loose) in [(":", " :\t"), (". ", "."), ("BCD", "B, C,D"), (".", ";."), ("F", "f")] {
        assert_answer(&SAMPLE.replace(tidy, loose), "D F G /E");
    }
    assert_answer(&("A:B;".repeat(100) + SAMPLE), "D F G /E");
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn answers_match_the_simulator(scenario in scenarios(26)) {
        assert_answer(&scenario.to_string(), &scenario.play().answer);
    }

    /// Each of four caverns is left by one of at most two exits. So within 9 steps of a candle he
    /// is trapped, or on a loop of at most 8 steps, whose length divides 840. From k = 10 on, adding
    /// 840 to k then adds only whole laps.
    #[test]
    fn a_huge_k_acts_like_a_small_one(
        scenario in scenarios(4),
        k in prop_oneof![1000..=u64::MAX, u64::MAX - 840..=u64::MAX],
    ) {
        let small = Scenario { k: 10 + (k - 10) % 840, ..scenario.clone() };
        assert_answer(&Scenario { k, ..scenario }.to_string(), &small.play().answer);
    }

    /// One puzzle value answers them all, in the memory of the cases before.
    #[test]
    fn earlier_cases_leave_no_trace(file in prop::collection::vec(scenarios(6), 2..5)) {
        let input: String = file.iter().map(|scenario| format!("{scenario}\n")).collect();
        let answers: String = file.iter().map(|scenario| scenario.play().answer + "\n").collect();
        prop_assert_eq!(harness::solve(Minotaur::default(), input.as_bytes()).answers, answers);
    }
}
