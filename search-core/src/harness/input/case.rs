//! One case, as the puzzle sees it and as the file has it.

use std::any::Any;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::decoder::push_with_lf;
use super::framing::Framing;
use super::tidying::Tidying;
use crate::harness::parse::{Diagnostic, Message, ParseError, Place, Severity, Trimmed};

#[derive(Clone, Debug)]
pub struct Case<'a> {
    pub file: &'a str,
    /// The case's number in its file, from 1.
    pub number: u64,
    pub line: u64,
    pub text: &'a str,
    pub header: Option<&'a Arc<Header>>,
    /// Whole lines of the file, before tidying. The case is the range `bytes` of them.
    pub(super) source: &'a str,
    pub(super) bytes: Range<usize>,
    pub(super) tidying: &'a Tidying,
}

/// The part of a file that all its cases share.
#[derive(Debug)]
pub struct Header {
    pub contents: OwnedCase,
    /// The puzzle after it has read this header. The first thread that needs it stores it here.
    pub prepared: Mutex<Option<Box<dyn Any + Send>>>,
}

/// A case that outlives its chunk.
#[derive(Debug)]
pub struct OwnedCase {
    pub number: u64,
    pub line: u64,
    pub text: String,
    header: Option<Arc<Header>>,
    original: String,
    tidying: Tidying,
}

impl<'a> Case<'a> {
    /// Makes all of `original` one case, whose first line has the number `line`.
    pub(super) fn lone(
        original: &'a str,
        line: u64,
        tidying: &'a Tidying,
        scratch: &'a mut String,
    ) -> Self {
        let (text, bytes) = (tidying.apply(original, scratch), 0..original.len());
        Self { file: "", number: 1, line, text, header: None, source: original, bytes, tidying }
    }

    /// Makes a case from its [`original`](Self::original) text, in a process that has not read the
    /// file. The caller sets its number and its header.
    pub fn rebuild(original: &'a str, framing: &'a Framing, scratch: &'a mut String) -> Self {
        Self::lone(original, 1, &framing.tidying, scratch)
    }

    /// The text of the case, and that of its file's header.
    pub fn sources(&self) -> [&'a str; 2] {
        [self.text, self.header.map_or("", |header| &header.contents.text)]
    }

    /// Passes the text to a puzzle's code. If tidying removed spaces, the text is marked as
    /// [`Trimmed`] during the call.
    #[inline(always)]
    pub fn read<T>(&self, parse: impl FnOnce(&'a str) -> T) -> T {
        let is_padded = |line: &str| line.starts_with(' ') || line.ends_with(' ');
        let has_lost_spaces = self.text.len() < self.bytes.len()
            && !self.tidying.is_verbatim
            && self.original().split('\n').any(is_padded);
        let _mark = has_lost_spaces.then(|| Trimmed::mark(self.text));
        parse(self.text)
    }

    /// Finds the line and column in the file for a diagnostic about the tidy text or the header.
    pub fn message(&self, severity: Severity, diagnostic: &Diagnostic) -> Message {
        let header = self.header.map(|header| header.contents.as_case(self.file));
        if let Some(header) = header.filter(|header| diagnostic.span_in(header.text).is_some()) {
            return header.message(severity, diagnostic);
        }
        let span = diagnostic.span_in(self.text).unwrap_or(0..self.text.len());
        let offset = self.tidying.origin(self.original(), &self.text[..span.start]);
        let number = self.line + self.original()[..offset].matches('\n').count() as u64;
        let at = self.bytes.start + offset;
        let start = self.source[..at].rfind('\n').map_or(0, |end| end + 1);
        let line = self.source[start..].split('\n').next().unwrap_or_default();
        let width = self.text[span].chars().take_while(|&each| each != '\n').count();
        let place = Place::new(line, number, self.source[start..at].chars().count(), width);
        Message::new(severity, diagnostic, Some(place))
    }

    pub fn to_owned(&self) -> OwnedCase {
        let Self { number, line, text, header, tidying, .. } = *self;
        let (header, original) = (header.cloned(), self.original().into());
        OwnedCase { number, line, text: text.into(), header, original, tidying: *tidying }
    }

    /// The case as the file has it, before tidying.
    pub fn original(&self) -> &'a str {
        &self.source[self.bytes.clone()]
    }
}

impl OwnedCase {
    pub fn as_case<'a>(&'a self, file: &'a str) -> Case<'a> {
        let Self { number, line, text, header, original: source, tidying } = self;
        let (header, bytes) = (header.as_ref(), 0..source.len());
        Case { file, number: *number, line: *line, text, header, source, bytes, tidying }
    }
}

impl Framing {
    /// Tidies `text` as one case, and passes it to `parse`. With this, a puzzle's `FromStr` accepts
    /// the same untidy input as its command line, and reports the same lines and columns.
    ///
    /// # Errors
    ///
    /// The error of `parse`, with its line and column in `text`.
    pub fn read_case<T>(
        &self,
        text: &str,
        parse: impl FnOnce(&str) -> Result<T, Diagnostic>,
    ) -> Result<T, ParseError> {
        let (mut original, mut scratch) = (String::new(), String::new());
        push_with_lf(&mut original, text);
        let case = Case::lone(&original, 1, &self.tidying, &mut scratch);
        case.read(parse).map_err(|error| ParseError(case.message(Severity::Error, &error).into()))
    }
}
