//! Calls a command's work on each case of a chunk, and collects the results.

use std::io::{self, Read};
use std::ops::ControlFlow;

use crate::harness::input::{Case, Chunk, Item, Reader};
use crate::harness::output::Report;
use crate::harness::parse::Message;
use crate::harness::puzzle::Solver;

/// The output and the messages of some consecutive cases.
#[derive(Debug, Default)]
pub struct Batch<T> {
    pub output: T,
    pub report: Report,
}

/// What a command does with each case. Every thread has a clone, and its own solver.
pub trait Work<T>: FnMut(&mut Solver, &Case<'_>, &mut Batch<T>) + Clone + Send + 'static {}

impl<T, F: FnMut(&mut Solver, &Case<'_>, &mut Batch<T>) + Clone + Send + 'static> Work<T> for F {}

/// What a command's work hands to its sink.
pub trait Output: Default + Send + 'static {
    /// Roughly how much heap memory the output holds. The schedule limits the memory of waiting
    /// results.
    fn bytes(&self) -> usize {
        0
    }

    /// Takes an error that must end the run at once, without waiting for earlier results to be
    /// written.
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

    /// Adds these `items` of a chunk to the batch, and stops early if `work` returns `Break`.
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

    /// Calls `work` on each case of a file, on this thread. Stops early if `work` returns `Break`.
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
