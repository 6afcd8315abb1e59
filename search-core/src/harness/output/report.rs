//! The counts and the messages of some consecutive cases.

use std::ops::AddAssign;

use crate::engine::Stats;
use crate::harness::input::Case;
use crate::harness::parse::{Diagnostic, MOST_SHOWN, Message, Severity};
use crate::harness::puzzle::{Failure, Notes, Solvability};

#[derive(Debug, Default)]
pub struct Report {
    /// The first messages. Later ones would never be shown, so they are only counted.
    pub messages: Vec<Message>,
    pub tally: Tally,
}

impl Report {
    /// Counts a case by its `result`, and adds its warnings with the severity `warnings`.
    #[inline(always)]
    pub fn add_case(
        &mut self,
        case: &Case<'_>,
        notes: &Notes,
        warnings: Severity,
        result: &Result<Solvability, Failure>,
    ) {
        notes.warnings.iter().for_each(|warning| self.add_diagnostic(case, warnings, warning));
        self.tally.stats += notes.stats;
        match result {
            Ok(Solvability::Solved) => self.tally.solved += 1,
            Ok(Solvability::Unsolvable) => self.tally.unsolvable += 1,
            Err(failure) => self.add_failure(case, failure),
        }
    }

    #[cold]
    pub fn add_failure(&mut self, case: &Case<'_>, failure: &Failure) {
        self.add_diagnostic(case, Severity::Error, &failure.diagnostic());
        *if failure.stop().is_some() { &mut self.tally.stopped } else { &mut self.tally.failed } +=
            1;
    }

    /// Counts a message, and keeps it unless there are already too many to show.
    pub fn add_diagnostic(&mut self, case: &Case<'_>, severity: Severity, diagnostic: &Diagnostic) {
        if self.tally.count(severity) <= MOST_SHOWN as u64 {
            self.messages.push(case.message(severity, diagnostic));
        }
    }

    /// Counts and keeps a message about the file. The reader has already limited the number of
    /// these.
    pub fn add_notice(&mut self, message: Message) {
        self.tally.count(message.severity);
        self.messages.push(message);
    }
}

/// Counts of cases by status, and of their states and messages.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub solved: u64,
    pub unsolvable: u64,
    pub stopped: u64,
    pub failed: u64,
    pub stats: Stats,
    pub warnings: u64,
    /// The number of errors about cases and about files, including the fatal ones.
    pub errors: u64,
    pub fatal: u64,
    /// How many bytes of input these cases took up, for the progress bar.
    pub file_bytes: u64,
}

impl Tally {
    pub fn cases(&self) -> u64 {
        self.solved + self.unsolvable + self.stopped + self.failed
    }

    /// Counts a message, and returns the new number of warnings or of errors.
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
