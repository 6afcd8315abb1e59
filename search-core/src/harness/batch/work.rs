//! The one loop from the reader's chunks to a command's work.

use std::io::{self, Read};
use std::ops::ControlFlow;

use crate::harness::input::{Case, Chunk, Item, Reader};
use crate::harness::output::Report;
use crate::harness::parse::Message;

/// What comes of a stretch of cases.
#[derive(Debug, Default)]
pub struct Batch<T> {
    pub output: T,
    pub report: Report,
}

/// What a command does with each case. Every thread has a clone.
pub trait Work<T>: FnMut(&Case<'_>, &mut Batch<T>) + Clone + Send + 'static {}

impl<T, F: FnMut(&Case<'_>, &mut Batch<T>) + Clone + Send + 'static> Work<T> for F {}

/// What a command's work hands to its sink.
pub trait Output: Default + Send + 'static {
    /// Roughly the heap that it holds, since only so much may wait to be written.
    fn bytes(&self) -> usize {
        0
    }

    /// An error that must end the run now, and not when this output's turn has come.
    fn take_error(&mut self) -> Option<io::Error> {
        None
    }
}

impl Output for () {}

impl<T: Output> Batch<T> {
    pub fn bytes(&self) -> usize {
        2 * size_of::<Self>() + self.output.bytes() + self.report.messages.len() * 512
    }
}

impl<T: Default> Batch<T> {
    pub fn unreadable(error: &io::Error) -> Self {
        let mut batch = Self::default();
        batch.report.add_notice(Message::unreadable(error));
        batch
    }

    /// Adds some `items` of a chunk, until `work` breaks off.
    #[inline]
    pub fn feed(
        &mut self,
        file: &str,
        chunk: &Chunk,
        items: impl Iterator<Item = usize>,
        mut work: impl FnMut(&Case<'_>, &mut Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut scratch = String::new();
        for index in items {
            match &chunk.items[index] {
                Item::Case(span) => work(&chunk.case(file, span, &mut scratch), self)?,
                Item::Notice(message) => self.report.add_notice(*message.clone()),
                Item::Unshown(severity) => _ = self.report.tally.count(*severity),
            }
        }
        ControlFlow::Continue(())
    }

    /// Takes a whole file through `work` on this thread, or until it breaks off.
    pub fn of_file(
        file: &str,
        reader: io::Result<Reader<impl Read>>,
        mut work: impl FnMut(&Case<'_>, &mut Self) -> ControlFlow<()>,
    ) -> Self {
        let (mut batch, mut reader) = match reader {
            Ok(reader) => (Self::default(), reader),
            Err(error) => return Self::unreadable(&error),
        };
        _ = reader.try_for_each(|chunk| batch.feed(file, &chunk, 0..chunk.items.len(), &mut work));
        batch
    }
}
