//! What the reader hands on.

use std::ops::Range;

use crate::harness::report::{Message, Severity};

/// Whole cases, and what the reader has to say between them.
#[derive(Debug)]
pub struct Chunk {
    pub text: String,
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
    /// In the chunk's text, from the start of its first line to the end of its last.
    pub bytes: Range<usize>,
    pub line: u64,
    /// The case's number in its file, from 1.
    pub number: u64,
}

impl Item {
    pub fn span(&self) -> Option<&Span> {
        match self {
            Self::Case(span) => Some(span),
            Self::Notice(_) | Self::Unshown(_) => None,
        }
    }
}
