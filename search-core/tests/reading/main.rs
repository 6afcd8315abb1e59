//! The harness's reader, in process: framings, untidy forms, limits and messages.

mod echo;
mod framings;
mod limits;
mod messages;
mod properties;
mod scanning;
mod sections;
#[path = "../untidy/mod.rs"]
mod untidy;
mod verbatim;

use search_core::harness::{Puzzle, solve};

/// Asserts the answers, one space apart, and the start of each message as `PLACE LEVEL: TEXT`.
#[track_caller]
fn assert_reads(puzzle: impl Puzzle, input: impl AsRef<[u8]>, answers: &str, messages: &[&str]) {
    let transcript = solve(puzzle.clone(), input.as_ref());
    assert_eq!(Vec::from_iter(transcript.answers.lines()).join(" "), answers);

    let is_title = |line: &&str| line.starts_with("error") || line.starts_with("warning");
    let titles = transcript.messages.lines().filter(is_title);
    let places = untidy::places(&transcript.messages).into_iter();
    let found = Vec::from_iter(places.zip(titles).map(|(place, title)| format!("{place} {title}")));
    let agree = found.iter().zip(messages).all(|(found, start)| found.starts_with(start));
    assert!(agree && found.len() == messages.len(), "{}", transcript.messages);

    assert_eq!(transcript.is_success, !messages.iter().any(|message| message.contains(" error")));
    assert_eq!(solve(puzzle, untidy::pieces::Pieces::new(input.as_ref(), 3, 0)), transcript);
}
