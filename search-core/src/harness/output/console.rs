//! Writes to standard output and standard error without garbling the progress bar.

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
    /// Whether standard output is a terminal, where the bar must be hidden during each write.
    shares_terminal: bool,
    /// Whether a closed pipe on standard output is ignored.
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

    /// A console that ignores a closed pipe, so that the run continues and exits with its verdict.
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

    /// Writes to standard error. A failure is ignored, since there is nowhere to report it.
    pub fn tell(&self, text: &str) {
        if !text.is_empty() {
            _ = self.bar.suspend(|| anstream::stderr().write_all(text.as_bytes()));
        }
    }

    /// Reports an error that has no place in an input.
    pub fn complain(&self, text: &str) {
        self.tell(&render(&Message::fatal(text), None, &self.renderer));
    }

    /// Reports a warning about the whole run. `--quiet` does not hide it.
    pub fn warn(&self, text: &str) {
        let warning = Message { severity: Severity::Warning, ..Message::fatal(text) };
        self.tell(&render(&warning, None, &self.renderer));
    }
}
