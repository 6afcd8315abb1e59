//! Input that is too large, is no text, or cannot be read.

use std::io::{self, Read};

use search_core::harness::{Framing, number, puzzle, solve};

use crate::assert_reads;
use crate::echo::*;

#[test]
fn a_case_may_be_exactly_as_long_as_the_limit() {
    let line = "A".repeat(16);
    assert_reads(ShortLines, format!("{line}\r\nB"), &format!("{line} B"), &[]);
    assert_reads(ShortParagraphs, format!("2\n{line}\n\nB"), &format!("{line} B"), &[]);
}

#[test]
fn one_byte_more_ends_the_file_with_an_error_that_names_the_limit() {
    let error = "error: this line is longer than the limit of 16 bytes";
    let input = format!("A\n{}\nC\n", "B".repeat(17));
    assert_reads(ShortLines, input, "A", &[&format!("2:1 {error}")]);

    let input = format!("3\n\nA\n\n{}\nC\n", "B\n".repeat(9));
    assert_reads(ShortParagraphs, input, "A", &["5:1 error: this case is longer"]);
    let input = format!("1 1\nA\n3 9\n{}", "BBBBBBBBB\n".repeat(3));
    assert_reads(ShortGrids, input, "1 1|A", &["3:1 error: this case is longer"]);
}

#[test]
fn an_endless_line_or_case_is_refused() {
    let line = solve(ShortLines, io::repeat(b'A'));
    let case = solve(ShortGrids, b"99999999999 99999999999\n".chain(io::repeat(b'\n')));
    assert!(line.messages.contains("limit of 16 bytes"), "{line:?}");
    assert!(case.messages.contains("limit of 32 bytes"), "{case:?}");
}

#[test]
fn the_error_that_ends_a_file_is_shown_however_many_came_before() {
    let messages = solve(ShortLines, "!\n".repeat(25).as_bytes().chain(io::repeat(b'A'))).messages;
    assert!(messages.contains("limit of 16 bytes"), "{messages}");
    assert!(messages.ends_with("has 5 more errors, not shown\n"), "{messages}");
}

#[test]
fn utf_16_without_its_mark_is_refused_with_a_hint() {
    let numbers = puzzle("numbers", Framing::lines(), |case, _| Ok(Some(number::<u8>(case, "n")?)));
    let messages = solve(numbers, &b"1\x002\0\n\0"[..]).messages;
    assert!(messages.contains("UTF-16 with a byte-order mark"), "{messages}");
}

#[test]
fn a_short_line_is_answered_without_waiting_for_more() {
    struct Waits;

    impl Read for Waits {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::TimedOut.into())
        }
    }
    assert_eq!(solve(Lines, b"A\n".chain(Waits)).answers, "A\n");
}

#[test]
fn an_invalid_byte_becomes_the_replacement_character() {
    assert_reads(Lines, b"caf\xE9\nB\n", "caf\u{FFFD} B", &[]);
}

#[test]
fn a_read_error_keeps_the_cases_before_it_and_drops_the_one_that_it_cut() {
    struct Broken;

    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("bad sector"))
        }
    }
    let transcript = solve(Lines, b"A\nB".chain(Broken));
    assert_eq!((transcript.answers.as_str(), transcript.is_success), ("A\n", false));
    assert!(transcript.messages.contains("<input> cannot be read: bad sector"));
}
