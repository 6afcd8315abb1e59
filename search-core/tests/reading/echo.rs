//! A puzzle for each framing, which answers a case with the text that it was given.

use search_core::harness::{Context, Diagnostic, Failure, Framing, Puzzle};

/// The lines of `case`, joined by `|`. A `!` is an error, and a `?` a warning.
fn echo(case: &str, cx: &mut Context) -> Result<Option<String>, Failure> {
    let is_trimmed = |line: &str| !line.is_empty() && line == line.trim();
    assert!(case.split('\n').all(is_trimmed), "{case:?} is not tidy");
    assert!(case.matches(char::is_whitespace).all(|space| space == " " || space == "\n"));

    if let Some(doubt) = case.matches('?').next() {
        cx.warn(Diagnostic::at(doubt, "a doubt"));
    }
    match case.matches('!').next() {
        Some(flaw) => Err(Diagnostic::at(flaw, "a flaw").into()),
        None => Ok(Some(case.replace('\n', "|"))),
    }
}

/// `TAKE 2` is followed by two more lines.
fn lines_after(first: &str) -> usize {
    first.strip_prefix("TAKE ").and_then(|count| count.parse().ok()).unwrap_or(0)
}

macro_rules! echoes {
    ($($name:ident: $framing:expr,)*) => {$(
        #[derive(Clone, Copy)]
        pub struct $name;

        impl Puzzle for $name {
            const NAME: &str = "echo";
            const ABOUT: &str = "Repeats each case";
            const FRAMING: Framing = $framing;
            type Answer = String;

            fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<String>, Failure> {
                echo(case, cx)
            }
        }
    )*};
}

echoes! {
    Lines: Framing::lines(),
    LinesToHash: Framing::lines().until("#").ignore_case().skip_prose(),
    CountedLines: Framing::lines().counted(),
    Untitled: Framing::lines().no_titles(),
    ShortLines: Framing::lines().max_case_bytes(16),
    Paragraphs: Framing::paragraphs().until("THE END").ignore_case(),
    ShortParagraphs: Framing::paragraphs().counted().max_case_bytes(16),
    Grids: Framing::grids().counted().ignore_case().skip_prose(),
    ShortGrids: Framing::grids().until("9 1").max_case_bytes(32),
    Blocks: Framing::blocks(lines_after).until("0 0").ignore_case(),
    File: Framing::file(),
}
