//! Shows the first messages of a file, and counts the rest.

use annotate_snippets::Renderer;

use super::render::render;
use super::report::{Report, Tally};
use crate::harness::parse::{MOST_SHOWN, Message, Severity, counted, escaped};

#[derive(Debug)]
pub struct Digest {
    renderer: Renderer,
    shows_warnings: bool,
    /// How many errors and warnings of the current file have been shown.
    errors: u64,
    warnings: u64,
}

impl Digest {
    pub fn new(renderer: Renderer, is_quiet: bool) -> Self {
        Self { renderer, shows_warnings: !is_quiet, errors: 0, warnings: 0 }
    }

    /// Renders the messages of a whole file's `report`, without colour.
    pub fn plain(file: &str, report: &Report) -> String {
        let mut digest = Self::new(Renderer::plain(), false);
        digest.add(file, &report.messages) + &digest.close(file, &report.tally)
    }

    /// Renders `messages`, leaving out those beyond the file's limit.
    pub fn add(&mut self, file: &str, messages: &[Message]) -> String {
        let mut text = String::new();
        for message in messages {
            let has_room = self.errors + self.warnings < MOST_SHOWN as u64;
            match message.severity {
                Severity::Warning if has_room && self.shows_warnings => self.warnings += 1,
                Severity::Error | Severity::Fatal if has_room || message.ends_file => {
                    self.errors += 1
                }
                _ => continue,
            }
            text += &render(message, Some(file), &self.renderer);
            text += "\n";
        }
        text
    }

    /// Returns a note on how many of the file's messages were left out, and resets for the next
    /// file.
    pub fn close(&mut self, file: &str, tally: &Tally) -> String {
        let errors = tally.errors - std::mem::take(&mut self.errors);
        let warnings =
            (tally.warnings - std::mem::take(&mut self.warnings)) * u64::from(self.shows_warnings);
        let left_out = [(errors, "more error"), (warnings, "more warning")].into_iter();
        let parts: Vec<_> =
            left_out.filter(|part| part.0 > 0).map(|(count, noun)| counted(count, noun)).collect();
        if parts.is_empty() {
            return String::new();
        }
        format!("note: {} has {}, not shown\n", escaped(file), parts.join(" and "))
    }
}
