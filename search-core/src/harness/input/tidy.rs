//! The tidy text that a puzzle sees, and the way back from it to the file.

use crate::harness::Diagnostic;
use crate::harness::report::{Message, Place, Severity};

/// White space, and what editors leave behind unseen: a byte-order mark, a zero-width space, Ctrl-Z.
#[inline]
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{FEFF}' | '\u{200B}' | '\u{1A}')
}

#[inline]
pub fn trim(line: &str) -> &str {
    line.trim_matches(is_blank)
}

pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_blank).filter(|word| !word.is_empty())
}

/// Whether tidying is sure to change nothing. Written without branches, so that it vectorises.
pub fn is_tidy(text: &str, ignores_case: bool) -> bool {
    let bytes = text.as_bytes();
    let (Some(&first), Some(&last)) = (bytes.first(), bytes.last()) else { return true };
    let is_odd = |byte: u8| {
        ((byte.cast_signed() < b' '.cast_signed()) & (byte != b'\n'))
            | (ignores_case & byte.is_ascii_lowercase())
    };
    let pairs = bytes.iter().zip(&bytes[1..]);
    let has_flaw = pairs.fold(false, |flaw, (&a, &b)| flaw | is_odd(b) | (a.max(b) <= b' '));
    !has_flaw && !is_odd(first) && first > b' ' && last > b' '
}

/// One case, as the puzzle sees it and as the file has it.
#[derive(Clone, Copy, Debug)]
pub struct Case<'a> {
    pub text: &'a str,
    pub original: &'a str,
    pub line: u64,
}

impl<'a> Case<'a> {
    /// Borrows `original` if it is tidy, and else tidies it into `scratch`. Within a trimmed line,
    /// each character stays one character, so columns carry over.
    pub fn new(original: &'a str, line: u64, ignores_case: bool, scratch: &'a mut String) -> Self {
        if is_tidy(original, ignores_case) {
            return Self::already_tidy(original, line);
        }
        scratch.clear();
        for line in original.split('\n').map(trim).filter(|line| !line.is_empty()) {
            if line.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
                scratch.push_str(line);
            } else {
                scratch.extend(line.chars().map(|each| if is_blank(each) { ' ' } else { each }));
            }
            scratch.push('\n');
        }
        scratch.pop();
        if ignores_case {
            scratch.make_ascii_uppercase();
        }
        Self { text: scratch, original, line }
    }

    #[inline]
    pub fn already_tidy(text: &'a str, line: u64) -> Self {
        Self { text, original: text, line }
    }

    /// Places a diagnostic about the tidy text in the file.
    pub fn message(&self, severity: Severity, diagnostic: &Diagnostic) -> Message {
        let span = diagnostic.span_in(self.text).unwrap_or(0..self.text.len());
        let before = &self.text[..span.start];
        let row = memchr::memchr_iter(b'\n', before.as_bytes()).count();
        let column = before.rsplit('\n').next().map_or(0, |line| line.chars().count());
        let width = self.text[span].chars().take_while(|&each| each != '\n').count();

        let mut rows =
            self.original.split('\n').zip(self.line..).filter(|(line, _)| !trim(line).is_empty());
        let (line, number) = rows.nth(row).unwrap_or(("", self.line));
        let indent = line.chars().take_while(|&each| is_blank(each)).count();
        let place = Place::new(line, number, indent + column, width);
        Message::new(severity, diagnostic, Some(place))
    }
}
