//! The tidy text that a puzzle sees, and the way back from it to the file.

use crate::harness::parse::{Diagnostic, Message, Place, Severity, is_blank, trim};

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

/// Borrows `original` if it is tidy, and else tidies it into `scratch`. Within a trimmed line, each
/// character stays one character, so columns carry over.
pub fn tidy<'a>(original: &'a str, ignores_case: bool, scratch: &'a mut String) -> &'a str {
    if is_tidy(original, ignores_case) {
        return original;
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
    scratch
}

/// One case, as the puzzle sees it and as the file has it.
#[derive(Clone, Copy, Debug)]
pub struct Case<'a> {
    pub file: &'a str,
    /// Within its file, from 1.
    pub number: u64,
    pub line: u64,
    pub text: &'a str,
    pub original: &'a str,
}

impl Case<'_> {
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
