//! Tidies the lines of a file into the text that a puzzle sees, and maps places in that text back
//! to the file.

use std::mem;

use crate::harness::parse::{is_blank, trim};

/// How lines are tidied. Inside a line, each character is replaced by exactly one character, so a
/// column in the tidy text can be traced back to the file.
#[derive(Clone, Copy, Debug)]
pub struct Tidying {
    pub ignores_case: bool,
    /// Lines keep their spaces, and blank ones stay.
    pub is_verbatim: bool,
    /// One empty line stays for each run of blank lines.
    pub has_sections: bool,
    pub comment: Option<&'static str>,
}

impl Tidying {
    pub fn verbatim(self) -> Self {
        Self { is_verbatim: true, ..self }
    }

    /// Borrows `original` if it is tidy, and else tidies it into `scratch`.
    pub fn apply<'a>(&self, original: &'a str, scratch: &'a mut String) -> &'a str {
        if self.keeps(original) {
            return original;
        }
        scratch.clear();
        for line in self.lines(original) {
            if line.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
                scratch.push_str(line);
            } else {
                // A tab could stand for any number of cells, so it is kept for the grid parser to
                // refuse.
                let is_space = |each| is_blank(each) && !(self.is_verbatim && each == '\t');
                scratch.extend(line.chars().map(|each| if is_space(each) { ' ' } else { each }));
            }
            scratch.push('\n');
        }
        scratch.pop();
        if self.has_sections && !self.is_verbatim && scratch.ends_with('\n') {
            scratch.pop();
        }
        if self.ignores_case {
            scratch.make_ascii_uppercase();
        }
        scratch
    }

    /// Whether tidying is sure to change nothing. Written without branches, so that it vectorises.
    pub fn keeps(&self, text: &str) -> bool {
        let Self { ignores_case, is_verbatim, comment, .. } = *self;
        let bytes = text.as_bytes();
        let (Some(&first), Some(&last)) = (bytes.first(), bytes.last()) else { return true };
        let is_odd = |byte: u8| {
            ((byte.cast_signed() < b' '.cast_signed()) & (byte != b'\n'))
                | (ignores_case & byte.is_ascii_lowercase())
        };
        let pairs = bytes.iter().zip(&bytes[1..]);
        let has_flaw = pairs
            .fold(false, |flaw, (&a, &b)| flaw | is_odd(b) | (!is_verbatim & (a.max(b) <= b' ')));
        let has_comment = comment.is_some_and(|prefix| text.contains(prefix));
        !has_flaw && !has_comment && !is_odd(first) && (is_verbatim || first.min(last) > b' ')
    }

    /// Returns `line` without its comment, or `None` if it has only a comment. Such a line is
    /// ignored completely: it does not count as a blank line.
    #[inline]
    pub fn uncommented<'a>(&self, line: &'a str) -> Option<&'a str> {
        match self.comment.and_then(|prefix| line.split_once(prefix)) {
            Some((before, _)) => Some(before).filter(|before| !trim(before).is_empty()),
            None => Some(line),
        }
    }

    /// `before` is a prefix of the tidied `original`. Returns the offset in `original` at which
    /// that prefix ends.
    pub fn origin(&self, original: &str, before: &str) -> usize {
        let row = memchr::memchr_iter(b'\n', before.as_bytes()).count();
        let column = before.rsplit('\n').next().map_or(0, |line| line.chars().count());
        self.lines(original).nth(row).map_or(0, |content| {
            let start = content.as_ptr().addr() - original.as_ptr().addr();
            start + content.char_indices().nth(column).map_or(content.len(), |(at, _)| at)
        })
    }

    /// The parts of the lines of `original` that are kept.
    fn lines<'a>(&self, original: &'a str) -> impl Iterator<Item = &'a str> {
        let mut follows_text = false;
        original.split('\n').filter_map(move |line| {
            let line = self.uncommented(line)?;
            if self.is_verbatim {
                return Some(line.trim_end_matches('\u{1A}'));
            }
            let line = trim(line);
            let may_end_section = mem::replace(&mut follows_text, !line.is_empty());
            (!line.is_empty() || self.has_sections && may_end_section).then_some(line)
        })
    }
}
