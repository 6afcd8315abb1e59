//! Standard output and standard error, kept in order and clear of the progress bar.

use std::io::{self, IsTerminal, Write};

use annotate_snippets::Renderer;
use anstream::{AutoStream, ColorChoice};
use indicatif::ProgressBar;

use super::render::render;
use crate::harness::parse::{Message, Severity};

/// Nothing is buffered, so an answer is out as soon as it is printed.
#[derive(Clone, Debug)]
pub struct Console {
    pub renderer: Renderer,
    /// Hidden until a run has gone on for a while.
    pub bar: ProgressBar,
    shares_terminal: bool,
    outlives_reader: bool,
}

impl Console {
    pub fn new() -> Self {
        let is_plain = AutoStream::choice(&io::stderr()) == ColorChoice::Never;
        Self {
            renderer: if is_plain { Renderer::plain() } else { Renderer::styled() },
            bar: ProgressBar::hidden(),
            shares_terminal: io::stdout().is_terminal(),
            outlives_reader: false,
        }
    }

    /// A console to which a closed pipe is no error, so that the run goes on to its verdict.
    pub fn outliving_reader(&self) -> Self {
        Self { outlives_reader: true, ..self.clone() }
    }

    /// Writes to standard output.
    pub fn print(&self, text: &str) -> io::Result<()> {
        let write = || {
            let mut stdout = io::stdout().lock();
            stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())
        };
        match if self.shares_terminal { self.bar.suspend(write) } else { write() } {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && self.outlives_reader => {
                Ok(())
            }
            result => result,
        }
    }

    /// Writes to standard error. If that fails, there is no one left to tell.
    pub fn tell(&self, text: &str) {
        if !text.is_empty() {
            _ = self.bar.suspend(|| anstream::stderr().write_all(text.as_bytes()));
        }
    }

    /// Reports an error that is about no place in an input.
    pub fn complain(&self, text: &str) {
        self.tell(&render(&Message::fatal(text), None, &self.renderer));
    }

    /// As [`complain`](Self::complain), for a warning. It is about the run, so `--quiet` shows it.
    pub fn warn(&self, text: &str) {
        let warning = Message { severity: Severity::Warning, ..Message::fatal(text) };
        self.tell(&render(&warning, None, &self.renderer));
    }
}
