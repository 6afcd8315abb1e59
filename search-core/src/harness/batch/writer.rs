//! Where results go, one at a time and in input order.

use std::io;

use super::work::{Batch, Output};
use crate::harness::input::Input;
use crate::harness::output::{Console, Digest, Tally};

/// What a command does with the results. An error ends the whole run.
pub trait Sink: Send + 'static {
    type Output: Output;

    /// Receives the next results of `input`.
    fn accept(&mut self, input: &Input, batch: &Batch<Self::Output>) -> io::Result<()>;

    /// Is called after the last results of `input`, with the counts of that file.
    fn close(&mut self, input: &Input, tally: &Tally) -> io::Result<()>;
}

/// Passes results to a sink, and prints their messages.
pub struct Writer<S> {
    pub sink: S,
    pub total: Tally,
    /// The counts of the current file.
    file: Tally,
    digest: Digest,
    console: Console,
}

impl<S: Sink> Writer<S> {
    pub fn new(sink: S, console: &Console, is_quiet: bool) -> Self {
        Self {
            sink,
            total: Tally::default(),
            file: Tally::default(),
            digest: Digest::new(console.renderer.clone(), is_quiet),
            console: console.clone(),
        }
    }

    pub fn write(
        &mut self,
        input: &Input,
        batch: &Batch<S::Output>,
        is_last: bool,
    ) -> io::Result<()> {
        self.sink.accept(input, batch)?;
        self.console.tell(&self.digest.add(&input.name, &batch.report.messages));
        self.file += batch.report.tally;
        self.total += batch.report.tally;
        if is_last {
            self.console.tell(&self.digest.close(&input.name, &self.file));
            self.sink.close(input, &std::mem::take(&mut self.file))?;
        }
        Ok(())
    }
}
