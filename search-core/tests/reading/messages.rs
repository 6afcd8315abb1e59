//! How errors and warnings look.

use search_core::harness::solve;

use crate::assert_reads;
use crate::echo::*;

#[test]
fn a_message_has_the_layout_of_rustc() {
    let expected = "error: a flaw\n --> <input>:2:4\n  |\n2 |  ab! c\n  |    ^\n\n";
    assert_eq!(solve(LinesToHash, &b"A\n\tab! c\n"[..]).messages, expected);
}

#[test]
fn a_column_counts_characters() {
    assert_reads(Lines, "A\né界🐂e\u{301}\u{200B}\u{7}!\n", "A error", &["2:8 error"]);
    assert_reads(Lines, b"A\n\xFFa!\n", "A error", &["2:3 error"]);
}

#[test]
fn a_place_within_a_case_counts_the_blank_lines() {
    assert_reads(File, "\nA\n\n \n  B!\n", "error", &["5:4 error"]);
}

#[test]
fn a_long_line_is_clipped_around_its_marker() {
    let line = format!("{0}!{0}", "A".repeat(5000));
    assert_reads(Lines, &line, "error", &["1:5001 error"]);

    let messages = solve(Lines, line.as_bytes()).messages;
    let column = |sign| messages.lines().find_map(|line| line.chars().position(|c| c == sign));
    assert!(messages.len() < 400 && messages.matches('…').count() == 2, "{messages}");
    assert_eq!(column('^').unwrap(), column('!').unwrap());
}

#[test]
fn control_characters_are_escaped() {
    let messages = solve(Lines, "A\n\u{1B}[2J\u{202E}\u{9B}!\n".as_bytes()).messages;
    assert!(messages.contains(r"\u{1b}[2J\u{202e}\u{9b}!"), "{messages}");
}

#[test]
fn after_twenty_messages_the_rest_are_counted() {
    let messages = solve(Lines, "!\n?\n".repeat(30).as_bytes()).messages;
    assert_eq!(messages.matches("-->").count(), 20);
    assert!(messages.ends_with("has 20 more errors and 20 more warnings, not shown\n"));
    assert!(!solve(Lines, "!\n".repeat(20).as_bytes()).messages.contains("not shown"));
}
