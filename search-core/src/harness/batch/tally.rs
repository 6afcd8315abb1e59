//! What comes of a stretch of cases.

use std::ops::AddAssign;

use crate::Stats;
use crate::harness::audits::Audits;
use crate::harness::report::{MOST_SHOWN, Message, Severity};

#[derive(Debug, Default)]
pub struct Batch {
    /// A line for each case.
    pub output: String,
    /// The messages that have a chance of being shown.
    pub messages: Vec<Message>,
    /// The start of each case's input, for `check`.
    pub excerpts: Vec<Excerpt>,
    pub audits: Audits,
    pub tally: Tally,
}

#[derive(Debug)]
pub struct Excerpt {
    pub line: u64,
    pub text: String,
}

impl Batch {
    /// Counts a message, and builds it unless too many came before.
    pub fn report(&mut self, severity: Severity, message: impl FnOnce() -> Message) {
        if self.tally.count(severity) <= MOST_SHOWN as u64 {
            self.messages.push(message());
        }
    }

    /// Counts and keeps a message about the file. The reader has already thinned those out.
    pub fn notify(&mut self, message: Message) {
        self.tally.count(message.severity);
        self.messages.push(message);
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        let excerpts = self.excerpts.iter().map(|excerpt| excerpt.text.len() + 64);
        let messages = self.messages.len() * 512;
        2 * size_of::<Self>() + self.output.capacity() + messages + excerpts.sum::<usize>()
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub solved: u64,
    pub unsolvable: u64,
    pub stopped: u64,
    pub failed: u64,
    pub stats: Stats,
    pub warnings: u64,
    /// Messages about cases and about files, the fatal ones included.
    pub errors: u64,
    pub fatal: u64,
    pub file_bytes: u64,
}

impl Tally {
    pub fn cases(&self) -> u64 {
        self.solved + self.unsolvable + self.stopped + self.failed
    }

    /// Counts a message, and tells how many of its kind there now are.
    pub fn count(&mut self, severity: Severity) -> u64 {
        self.fatal += u64::from(severity == Severity::Fatal);
        let count =
            if severity == Severity::Warning { &mut self.warnings } else { &mut self.errors };
        *count += 1;
        *count
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.solved += other.solved;
        self.unsolvable += other.unsolvable;
        self.stopped += other.stopped;
        self.failed += other.failed;
        self.stats += other.stats;
        self.warnings += other.warnings;
        self.errors += other.errors;
        self.fatal += other.fatal;
        self.file_bytes += other.file_bytes;
    }
}
