//! Where results go, one at a time and in input order.

use std::io;

use super::work::{Batch, Output};
use crate::harness::input::Input;
use crate::harness::output::{Console, Digest, Tally};

/// What a command does with the results. An error ends the whole run.
pub trait Sink: Send + 'static {
    type Output: Output;

    /// Takes more results of `input`.
    fn accept(&mut self, input: &Input, batch: &Batch<Self::Output>) -> io::Result<()>;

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
