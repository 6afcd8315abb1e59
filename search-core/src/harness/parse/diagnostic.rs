//! A puzzle's complaint about a case.

use std::fmt;
use std::ops::Range;

use super::homoglyphs::homoglyph_hint;
use super::text::clipped;

/// An error or a warning about some part of a case.
///
/// The part is given as a slice of the case's text, so a parser never counts lines or columns: the
/// harness finds the slice in the original file. If the string is not a slice of the case, the
/// message points at the whole case.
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
        diagnostic.0.hint = found.chars().find_map(homoglyph_hint);
        diagnostic
    }

    /// Adds advice on how to fix the input. If there is advice already, it is kept instead.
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
