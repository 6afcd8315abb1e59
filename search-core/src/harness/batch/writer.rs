//! Where results go, one at a time and in input order.

use std::io;

use super::{Batch, Tally};
use crate::harness::input::Input;
use crate::harness::report::{Console, Digest};

/// What a command does with the results. An error ends the whole run.
pub trait Sink: Send + 'static {
    /// Takes more results of `input`.
    fn accept(&mut self, input: &Input, batch: &Batch) -> io::Result<()>;

    /// `input` has no more results.
    fn close(&mut self, input: &Input, tally: &Tally) -> io::Result<()>;
}

/// Feeds a sink, and shows the messages.
pub struct Writer<S> {
    pub sink: S,
    pub total: Tally,
    file: Tally,
    digest: Digest,
    console: Console,
}

impl<S: Sink> Writer<S> {
    pub fn new(sink: S, console: &Console, is_quiet: bool) -> Self {
        let (total, file) = Default::default();
        Self {
            sink,
            total,
            file,
            digest: Digest::new(console.style).quiet(is_quiet),
            console: console.clone(),
        }
    }

    pub fn write(&mut self, input: &Input, batch: &Batch, is_last: bool) -> io::Result<()> {
        self.sink.accept(input, batch)?;
        self.console.tell(&self.digest.add(&input.name, &batch.messages));
        self.file += batch.tally;
        self.total += batch.tally;
        if is_last {
            self.console.tell(&self.digest.close(&input.name, &self.file));
            self.sink.close(input, &std::mem::take(&mut self.file))?;
        }
        Ok(())
    }
}
