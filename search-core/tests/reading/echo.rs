//! A puzzle for each framing, which answers a case with the text that it was given.

use search_core::harness::{Context, Diagnostic, Failure, Framing, Puzzle, Scanner};

/// The lines of `case`, joined by `|`. A `!` or a backtick is an error, and a `?` a warning.
fn echo(case: &str, cx: &mut Context) -> Result<Option<String>, Failure> {
    let is_trimmed = |line: &str| !line.is_empty() && line == line.trim();
    assert!(case.split('\n').all(is_trimmed), "{case:?} is not tidy");
    assert!(case.matches(char::is_whitespace).all(|space| space == " " || space == "\n"));
    echo_verbatim(case, cx)
}

fn echo_verbatim(case: &str, cx: &mut Context) -> Result<Option<String>, Failure> {
    if let Some(doubt) = case.matches('?').next() {
        cx.warn(Diagnostic::at(doubt, "a doubt"));
    }
    match case.matches(['!', '`']).next() {
        Some(flaw) => Err(Diagnostic::at(flaw, "a flaw").into()),
        None => Ok(Some(case.replace('\n', "|"))),
    }
}

/// `TAKE 2` is followed by two more lines.
fn lines_after(first: &str) -> usize {
    first.strip_prefix("TAKE ").and_then(|count| count.parse().ok()).unwrap_or(0)
}

/// A count, and that many words.
fn read_words<'a>(input: &mut Scanner<'a>) -> Result<Vec<&'a str>, Diagnostic> {
    let count = input.number("the count")?;
    input.list(count, |input| input.word("a word"))
}

/// The words of a case, joined by `|`.
fn echo_words(case: &str, cx: &mut Context) -> Result<Option<String>, Failure> {
    echo_verbatim(case, cx)?;
    Ok(Some(search_core::harness::scan(case, read_words)?.join("|")))
}

const WORDS: Framing = Framing::scanned(|input| read_words(input).map(drop));

macro_rules! echoes {
    ($echo:ident; $($name:ident: $framing:expr,)*) => {$(
        #[derive(Clone, Copy)]
        pub struct $name;

        impl Puzzle for $name {
            const NAME: &str = "echo";
            const ABOUT: &str = "Repeats each case";
            const FRAMING: Framing = $framing;
            type Answer = String;

            fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<String>, Failure> {
                $echo(case, cx)
            }
        }
    )*};
}

echoes! {
    echo;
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
    Inline: Framing::lines().until_inline("#"),
    Commented: Framing::paragraphs().comments("//"),
    Headed: Framing::lines().counted().header(|input| read_words(input).map(drop)),
}

echoes! {
    echo_verbatim;
    Boards: Framing::paragraphs().verbatim().skip_lines(|line| line.starts_with("Level")),
    SpacedGrids: Framing::grids().verbatim(),
    Sets: Framing::scanned(|input| input.until_blank_line(|input| input.word("a word")).map(drop)),
}

echoes! {
    echo_words;
    Words: WORDS.until("0 0").comments("//").ignore_case(),
    CountedWords: WORDS.counted(),
    ShortWords: WORDS.comments("//").max_case_bytes(16),
}
