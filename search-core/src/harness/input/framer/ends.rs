//! What comes before the first case and after the last: titles, the header, the count, the
//! terminator.

use super::{Count, Framer, Phase, is_numeric};
use crate::harness::input::chunk::{Item, Span};
use crate::harness::input::framing::Shape;
use crate::harness::input::preamble;
use crate::harness::input::strict::Strictness;
use crate::harness::parse::{
    Diagnostic, Message, Place, Severity, counted, is_blank, whole_number, words,
};

impl Framer {
    /// Tells whether the line was a title, the header or the count.
    pub(super) fn take_preamble(&mut self, whole: &str, line: &str) -> bool {
        if self.phase != Phase::AfterHeader {
            if self.framing.is_title(line) {
                let title = Diagnostic::at(line, "this line is a title, not a case");
                self.notify(Severity::Warning, whole, title);
                self.is_fenced |= preamble::is_fence(line);
                self.phase = Phase::Titles;
                return true;
            }
            if self.phase == Phase::Titles && preamble::is_rule(line) {
                return true;
            }
            self.scanning = self.framing.header;
            if self.scanning.is_some() {
                return true;
            }
        }
        self.phase = Phase::Cases;
        if !self.framing.is_counted {
            return false;
        }
        // Among scanned cases a line break means nothing, so the first may follow the count.
        let is_scanned = matches!(self.framing.shape, Shape::Scanned(_));
        let line = words(line).next().filter(|_| is_scanned).unwrap_or(line);
        if !is_numeric(line) || words(line).count() > 1 {
            if !self.is_stray(line) {
                let warning =
                    Diagnostic::at(line, "the number of cases is missing above this line");
                self.notify(Severity::Warning, whole, warning);
            }
            return false;
        }
        if self.strictness == Strictness::Strict && line.len() > 1 && line.starts_with(['+', '0']) {
            let violation = Diagnostic::at(&line[..1], "the count has a sign or a leading zero");
            self.notify(Severity::Error, whole, violation);
        }
        let error = Diagnostic::expected("the number of cases", line);
        match whole_number(line) {
            Some(claimed) => {
                let place = Place::of(whole, self.line, &error);
                self.count = Some(Count { claimed: claimed as u64, place });
            }
            None => self.notify(Severity::Error, whole, error),
        }
        if is_scanned {
            self.consumed = line.as_ptr().addr() + line.len() - whole.as_ptr().addr();
        }
        self.obey_count();
        true
    }

    /// Tells whether `line` was a case and then the terminator. It lies after `start` in the text.
    pub(super) fn take_last_case(&mut self, whole: &str, line: &str, start: usize) -> bool {
        let terminator =
            self.framing.terminator.filter(|_| matches!(self.framing.shape, Shape::Lines));
        let case = terminator.and_then(|end| line.strip_suffix(end));
        let Some(case) = case.filter(|case| case.ends_with(is_blank)) else { return false };
        let end = self.cursor + case.as_ptr().addr() + case.len() - whole.as_ptr().addr();
        self.cases += 1;
        self.items.push(Item::Case(Span {
            bytes: start..end,
            line: self.line,
            number: self.cases,
        }));
        if self.strictness == Strictness::Strict {
            let violation =
                Diagnostic::at(&line[case.len()..], "this must be on a line of its own");
            self.notify(Severity::Error, whole, violation);
        }
        self.is_terminated = true;
        self.end_cases();
        true
    }

    /// Ends the file at `line`, which follows a case that has no known end.
    pub(super) fn give_up(&mut self, whole: &str, line: &str) {
        let error = Diagnostic::at(line, "the next case cannot be found after a malformed one")
            .hint("the file was not read from here on");
        let place = Place::of(whole, self.line, &error);
        self.fail(Message::new(Severity::Error, &error, Some(place)));
    }

    pub(super) fn obey_count(&mut self) {
        if self.count.as_ref().is_some_and(|count| count.claimed == self.cases) {
            self.end_cases();
        }
    }

    pub(super) fn end_cases(&mut self) {
        self.phase =
            if self.strictness == Strictness::Interactive { Phase::Done } else { Phase::Trailer };
        if let Some(Count { place, .. }) = self.count.take_if(|count| count.claimed > self.cases) {
            let cases = counted(self.cases, "case");
            let error =
                Diagnostic::at("", format!("the count is too high: the input has only {cases}"));
            self.items
                .push(Item::Notice(Message::new(Severity::Error, &error, Some(place)).into()));
        }
    }

    pub(super) fn ignore_rest(&mut self, whole: &str, rest: &str) {
        let message = match &self.count {
            Some(count) => {
                format!("more follows, but the count is {}: the rest is ignored", count.claimed)
            }
            None => {
                let end = self.framing.terminator.filter(|_| self.is_terminated);
                format!(
                    "text after {} is ignored",
                    end.map_or("the fence".into(), |end| format!("`{end}`"))
                )
            }
        };
        self.notify(Severity::Warning, whole, Diagnostic::at(rest, message));
        self.phase = Phase::Done;
    }

    pub(super) fn finish(&mut self, text: &str) {
        self.close();
        let end = &text[text.len()..];
        match (self.phase, self.framing.terminator) {
            (Phase::Start, _) => {
                self.notify(Severity::Error, end, Diagnostic::at(end, "the input is empty"))
            }
            (Phase::Titles, _) => {
                self.notify(Severity::Error, end, Diagnostic::at(end, "no case follows the title"))
            }
            (Phase::Lost, _) => return self.phase = Phase::Done,
            (_, Some(terminator))
                if self.strictness == Strictness::Strict && !self.is_terminated =>
            {
                let error =
                    Diagnostic::at(end, format!("the input must end with a line `{terminator}`"));
                self.notify(Severity::Error, end, error);
            }
            _ => {}
        }
        self.end_cases();
        self.phase = Phase::Done;
    }
}
