//! A puzzle's complaint about a case.

use std::fmt;
use std::ops::Range;

use super::alphabet::disguise;
use crate::harness::report::{Message, clipped};

/// An error or a warning about some part of a case.
///
/// The part is given as a slice of the case's text, so a parser never counts lines or columns: the
/// harness finds the slice in the original file. Any other string stands for the whole case.
#[derive(Clone, Debug)]
#[must_use]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    message: String,
    hint: Option<String>,
    addresses: Range<usize>,
}

impl Diagnostic {
    /// A message about `part`. An empty slice points between two characters.
    #[cold]
    pub fn at(part: &str, message: impl Into<String>) -> Self {
        let start = part.as_ptr().addr();
        let addresses = start..start + part.len();
        Self(Box::new(Details { message: message.into(), hint: None, addresses }))
    }

    /// "Expected `what`, found …", at `found`. An empty slice stands for the end of the line. A
    /// character that only looks like ASCII gets a hint.
    #[cold]
    pub fn expected(what: &str, found: &str) -> Self {
        let shown = match found {
            "" => "the end of the line".into(),
            text => format!("`{}`", clipped(text, 40)),
        };
        let mut diagnostic = Self::at(found, format!("expected {what}, found {shown}"));
        diagnostic.0.hint = found.chars().find_map(disguise);
        diagnostic
    }

    /// Adds advice on how to mend the input, unless there is some already.
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint.get_or_insert_with(|| hint.into());
        self
    }

    pub(crate) fn advice(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// The bytes of `text` that this points at, if it does.
    pub(crate) fn span_in(&self, text: &str) -> Option<Range<usize>> {
        let start = self.0.addresses.start.checked_sub(text.as_ptr().addr())?;
        let span = start..start + self.0.addresses.len();
        text.get(span.clone()).map(|_| span)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Diagnostic {}

/// A [`Diagnostic`] with its place, from [`Framing::read_case`](crate::harness::Framing::read_case).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(pub(crate) Box<Message>);

impl ParseError {
    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.text
    }

    /// How it might be mended.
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
