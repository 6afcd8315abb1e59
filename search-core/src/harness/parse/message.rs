//! An error or a warning, with its place in a file.

use std::ops::Range;
use std::{fmt, io};

use super::diagnostic::Diagnostic;
use super::text::{clipped, escaped};

/// How many messages are shown for one file. The rest are only counted.
pub const MOST_SHOWN: usize = 20;
const LONGEST_TEXT: usize = 400;
/// How many characters of a line are shown before the marked part, and how many from its start.
const BEFORE: usize = 50;
const AFTER: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Warning,
    /// A case or a file is malformed, stopped or invalid.
    Error,
    /// A file cannot be read or written.
    Fatal,
}

/// Everything in it is clipped and escaped, and so safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub severity: Severity,
    pub text: String,
    pub hint: Option<String>,
    pub place: Option<Place>,
    /// Whether the rest of the file was not read. Such a message is always shown, even after
    /// `MOST_SHOWN` others.
    pub ends_file: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: u64,
    /// In characters, from 1.
    pub column: usize,
    pub excerpt: String,
    pub marker: Range<usize>,
}

impl Place {
    /// Marks `width` characters of the line `text`, after its first `skip` characters.
    pub fn new(text: &str, line: u64, skip: usize, width: usize) -> Self {
        let part = |from: usize, to: usize| {
            let characters = text.chars().skip(from).take(to - from);
            escaped(
                &characters.map(|each| if each == '\t' { ' ' } else { each }).collect::<String>(),
            )
        };
        let (first, marked, last) =
            (skip.saturating_sub(BEFORE), skip + width.min(AFTER), skip + AFTER);
        let mut excerpt = String::from(if first > 0 { "…" } else { "" }) + &part(first, skip);
        let start = excerpt.len();
        excerpt += &part(skip, marked);
        let marker = start..excerpt.len();
        excerpt += &part(marked, last);
        excerpt.extend(text.chars().nth(last).map(|_| '…'));
        Self { line, column: skip + 1, excerpt, marker }
    }

    /// The part of the line `text` that `diagnostic` points at.
    pub fn of(text: &str, line: u64, diagnostic: &Diagnostic) -> Self {
        let span = diagnostic.span_in(text).unwrap_or(0..0);
        Self::new(text, line, text[..span.start].chars().count(), text[span].chars().count())
    }
}

impl Message {
    pub fn new(severity: Severity, diagnostic: &Diagnostic, place: Option<Place>) -> Self {
        let hint = diagnostic.advice().map(|hint| clipped(hint, LONGEST_TEXT));
        let text = clipped(&diagnostic.to_string(), LONGEST_TEXT);
        Self { severity, text, hint, place, ends_file: false }
    }

    pub fn fatal(text: &str) -> Self {
        Self {
            severity: Severity::Fatal,
            text: escaped(text),
            hint: None,
            place: None,
            ends_file: true,
        }
    }

    pub fn unreadable(error: &io::Error) -> Self {
        Self::fatal(&format!("cannot be read: {error}"))
    }
}

/// A [`Diagnostic`] with its place, from [`Framing::read_case`](crate::harness::Framing::read_case).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(pub(crate) Box<Message>);

impl ParseError {
    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.text
    }

    /// Advice on how to fix the input.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.0.place.as_ref().map_or(1, |place| place.line)
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        self.0.place.as_ref().map_or(1, |place| place.column)
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line(), self.column(), self.message())
    }
}

impl std::error::Error for ParseError {}
