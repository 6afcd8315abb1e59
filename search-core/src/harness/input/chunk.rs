//! The pieces in which the reader passes a file on.

use std::ops::Range;
use std::sync::Arc;

use super::case::{Case, Header};
use super::tidying::Tidying;
use crate::harness::parse::{Message, Severity};

/// Some whole cases, and the reader's messages between them.
#[derive(Debug)]
pub struct Chunk {
    text: String,
    is_tidy: bool,
    tidying: Tidying,
    header: Option<Arc<Header>>,
    pub items: Vec<Item>,
    /// How many bytes of the file this chunk accounts for, for the progress bar.
    pub file_bytes: u64,
}

#[derive(Debug)]
pub enum Item {
    Case(Span),
    /// A message about the file, not about one case.
    Notice(Box<Message>),
    /// A notice that is only counted, because too many have been shown.
    Unshown(Severity),
}

/// Where a case lies.
#[derive(Clone, Debug)]
pub struct Span {
    /// The case's range in the chunk's text. It covers whole lines, unless the case shares a line
    /// with another case.
    pub bytes: Range<usize>,
    pub line: u64,
    /// The case's number in its file, from 1.
    pub number: u64,
}

impl Chunk {
    pub fn new(
        text: String,
        items: Vec<Item>,
        tidying: Tidying,
        header: Option<Arc<Header>>,
        file_bytes: u64,
    ) -> Self {
        let mut spans = items.iter().filter_map(|item| match item {
            Item::Case(span) => Some(&span.bytes),
            Item::Notice(_) | Item::Unshown(_) => None,
        });
        let cases = spans.next().map(|first| first.start..spans.next_back().unwrap_or(first).end);
        // Checking all the cases at once is much faster than checking each one.
        let is_tidy = tidying.keeps(&text[cases.unwrap_or_default()]);
        Self { text, is_tidy, tidying, header, items, file_bytes }
    }

    /// The case at `span`. If it is untidy, its text is put into `scratch`.
    #[inline]
    pub fn case<'a>(&'a self, file: &'a str, span: &Span, scratch: &'a mut String) -> Case<'a> {
        let Self { text: source, tidying, header, .. } = self;
        let Span { bytes, line, number } = span.clone();
        let original = &source[bytes.clone()];
        let text = if self.is_tidy { original } else { tidying.apply(original, scratch) };
        Case { file, number, line, text, header: header.as_ref(), source, bytes, tidying }
    }
}
