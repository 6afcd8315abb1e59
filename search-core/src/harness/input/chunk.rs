//! What the reader hands on.

use std::ops::Range;
use std::sync::Arc;

use super::case::{Case, Header};
use super::tidying::Tidying;
use crate::harness::parse::{Message, Severity};

/// Whole cases, and what the reader has to say between them.
#[derive(Debug)]
pub struct Chunk {
    text: String,
    is_tidy: bool,
    tidying: Tidying,
    header: Option<Arc<Header>>,
    pub items: Vec<Item>,
    /// How much of the file this stands for.
    pub file_bytes: u64,
}

#[derive(Debug)]
pub enum Item {
    Case(Span),
    /// A message about the file, not about one case.
    Notice(Box<Message>),
    /// A notice after so many that it will only be counted.
    Unshown(Severity),
}

/// Where a case lies.
#[derive(Clone, Debug)]
pub struct Span {
    /// In the chunk's text, from the start of its first line to the end of its last, unless it
    /// shares those lines with others.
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
        // One look at all the cases is much faster than one at each.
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
