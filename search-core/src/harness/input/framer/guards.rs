//! What a line must pass before it is taken: the size limit, being text, and a strict layout.

use std::mem;

use super::Framer;
use crate::harness::input::strict::Strictness;
use crate::harness::input::{preamble, strict};
use crate::harness::parse::{Diagnostic, Message, Place, Severity, in_bytes, prefix};

impl Framer {
    pub(super) fn is_within_limit(&mut self, text: &str, end: usize) -> bool {
        let (start, line) = self
            .open
            .as_ref()
            .map_or((self.cursor, self.line), |open| (open.span.bytes.start, open.span.line));
        // An empty line, or none, adds nothing to the case above it.
        if end - start > self.framing.case_limit + usize::from(end == self.cursor) {
            self.refuse(if self.open.is_some() { "case" } else { "line" }, &text[start..], line);
        }
        !self.is_done()
    }

    /// Ends the file at a line or a case that is too long. `rest` starts with its first `line`.
    pub(super) fn refuse(&mut self, what: &str, rest: &str, line: u64) {
        let limit = self.framing.case_limit;
        let error = Diagnostic::at(
            "",
            format!("this {what} is longer than the limit of {}", in_bytes(limit)),
        )
        .hint("the rest of the file was not read");
        let beginning = prefix(rest, limit.min(256)).lines().next().unwrap_or_default();
        self.fail(Message::new(Severity::Error, &error, Some(Place::new(beginning, line, 0, 1))));
    }

    /// Whether the file, of which `rest` is the first line and more, is known not to be binary.
    pub(super) fn is_text(&mut self, rest: &str, is_last: bool) -> bool {
        let line = rest.lines().next().unwrap_or_default();
        if !line.contains(preamble::is_not_text) || self.strictness == Strictness::Interactive {
            return true;
        }
        if rest.len() < preamble::SAMPLE_BYTES && !is_last {
            return false;
        }
        if preamble::is_binary(rest) {
            let error = Diagnostic::at("", "this is not a text file")
                .hint("input must be UTF-8, or UTF-16 with a byte-order mark");
            self.fail(Message::new(Severity::Error, &error, Some(Place::new("", self.line, 0, 0))));
        }
        !self.is_done()
    }

    pub(super) fn check_layout(&mut self, line: &str, end: usize, is_ended: bool) {
        self.checked_line = self.line;
        let mut violations = strict::violations(line, &self.framing, self.open.is_some());
        let has_return = self.first_return.is_some_and(|at| at <= end);
        let fault = match has_return && !mem::replace(&mut self.has_reported_return, true) {
            true => Some("lines must end with LF alone, but this one has a CR"),
            false => (!is_ended).then_some("the last line has no line end"),
        };
        violations.extend(fault.map(|fault| Diagnostic::at(&line[line.len()..], fault)));
        violations.into_iter().for_each(|violation| self.notify(Severity::Error, line, violation));
    }
}
