//! Finds the cases in text that arrives piece by piece.
//!
//! The framer is a state machine that usually takes one line at a time. It reports each case as
//! soon as the case is complete. A regular file goes through these states:
//!
//! ```text
//! Start → Titles → Scanning the header → AfterHeader → BetweenCases → Trailer → Done
//!                                                        ↓      ↑
//!                                               InCase, or Scanning a case
//! ```
//!
//! This file fetches the lines, and `lines` says what a line does in each state. `scanned` handles
//! the state `Scanning`, `titles` tells a title from a case, and `packed` is a fast path for grids.

mod lines;
mod packed;
mod scanned;
mod titles;

use std::ops::Range;
use std::sync::Arc;

use super::case::Header;
use super::chunk::{Item, Span};
use super::framing::{Cutter, Framing};
use super::probe::{Part, Probe};
use super::strict::{LayoutCheck, Strictness};
use crate::harness::parse::{
    Diagnostic, MOST_SHOWN, Message, Place, Severity, Size, counted, in_bytes, prefix,
};

#[derive(Debug)]
pub struct Framer {
    framing: Framing,
    strictness: Strictness,
    state: State,
    cursor: Cursor,
    /// How many cases have been found.
    cases: u64,
    count: Option<Count>,
    /// Whether a Markdown code fence opened above the cases. The next fence then ends them.
    is_fenced: bool,
    /// The offset from which the fast path for grids may be tried. `None` turns it off.
    packed_from: Option<usize>,
    window: Window,
    probe: Probe,
    /// A framer that has gone ahead, to find the case that would start at a doubtful title.
    trial: Option<Box<Framer>>,
    /// How many lines have been tried in that way.
    trials: u8,
    pub layout: LayoutCheck,
    pub found: Found,
}

#[derive(Clone, Copy, Debug)]
enum State {
    /// Every line so far was blank.
    Start,
    /// Every line so far was blank or a title.
    Titles,
    /// The header has been read. The count or the first case comes next.
    AfterHeader,
    BetweenCases,
    InCase(OpenCase),
    /// The puzzle's own function is to find the end of the part that starts at the cursor.
    Scanning(Part, Cutter),
    /// Among lines that belong to no grid. Only the first of them is reported.
    Strays,
    /// A scanned case was malformed, so the start of the next case is unknown.
    Lost,
    /// The cases are over, and any more text is ignored with a warning.
    Trailer(End),
    Done,
}

/// What earlier tries to scan a part say about the next one. It affects only the speed.
#[derive(Debug, Default)]
struct Window {
    /// The size to try first.
    size: usize,
    /// How many unread bytes must have arrived before the next try.
    awaited: usize,
}

/// What ended the cases.
#[derive(Clone, Copy, Debug)]
enum End {
    Count,
    Terminator,
    Fence,
}

/// A case that may have more lines. `start` and `end` are the offsets of its text so far.
#[derive(Clone, Copy, Debug)]
struct OpenCase {
    start: usize,
    end: usize,
    first_line: u64,
    lines_left: usize,
    /// The size of a grid, until its first row has been seen.
    size: Option<Size>,
}

/// The number of cases that the input claims to have, and where it says so.
#[derive(Debug)]
struct Count {
    claimed: u64,
    place: Place,
}

/// How far the framer has read.
#[derive(Clone, Copy, Debug)]
struct Cursor {
    /// The number of the current line, from 1.
    line: u64,
    line_start: usize,
    /// How many bytes of the line have been read. Only scanned parts end within a line.
    consumed: usize,
}

impl Cursor {
    fn offset(self) -> usize {
        self.line_start + self.consumed
    }
}

/// The text that has arrived and has not been released. All offsets are into `all`.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub all: &'a str,
    /// The offset after the last `\n`, or 0 if there is none.
    pub lines_end: usize,
    /// Whether the input ends here.
    pub is_last: bool,
}

/// What the framer has for the reader, which takes the items away after each scan.
#[derive(Debug, Default)]
pub struct Found {
    pub header: Option<Arc<Header>>,
    pub items: Vec<Item>,
    warnings: usize,
    errors: usize,
}

impl Framer {
    pub fn new(framing: Framing, strictness: Strictness, probe: Probe) -> Self {
        Self {
            framing,
            strictness,
            state: State::Start,
            cursor: Cursor { line: 1, line_start: 0, consumed: 0 },
            cases: 0,
            count: None,
            is_fenced: false,
            packed_from: (framing.trusts_sizes() && strictness != Strictness::Strict).then_some(0),
            window: Window::default(),
            probe,
            trial: None,
            trials: 0,
            layout: LayoutCheck::default(),
            found: Found::default(),
        }
    }

    pub fn is_done(&self) -> bool {
        matches!(self.state, State::Done)
    }

    /// Reads on until more text is needed or the file is done.
    pub fn scan(&mut self, text: Text<'_>) {
        while !self.is_done() {
            if let State::Scanning(part, cutter) = self.state {
                let Some(cut) = self.next_cut(text, part, cutter) else { return };
                self.take_cut(text.all, cut, part, cutter);
                continue;
            }
            self.take_packed_grids(text.all.as_bytes());
            let Some(line) = self.next_line(text) else { return };
            let is_at_top = matches!(self.state, State::Start | State::Titles);
            if is_at_top && self.try_as_case(line, text).is_none() {
                return;
            }
            let consumed = self.cursor.consumed;
            self.take_line(line);
            // Stay on the line if it is to be scanned, or if only its first word has been read.
            if !matches!(self.state, State::Scanning(..)) && self.cursor.consumed == consumed {
                let line_start = text.all.len().min(self.cursor.line_start + line.len() + 1);
                self.cursor = Cursor { line: self.cursor.line + 1, line_start, consumed: 0 };
            }
        }
    }

    /// Returns how many bytes at the start of the text are no longer needed. The caller must remove
    /// them before the next scan.
    pub fn release(&mut self) -> usize {
        if self.trial.is_some() {
            return 0;
        }
        let mut used = self.cursor.line_start;
        if let State::InCase(case) = &mut self.state {
            used = case.start;
            (case.start, case.end) = (0, case.end - used);
        }
        self.cursor.line_start -= used;
        self.packed_from = self.packed_from.map(|at| at.saturating_sub(used));
        self.layout.release(used);
        used
    }

    /// Returns the line at the cursor, if all of it has arrived and the file goes on.
    fn next_line<'a>(&mut self, text: Text<'a>) -> Option<&'a str> {
        let (start, unread) = (self.cursor.line_start, self.cursor.offset());
        let lines = text.all.as_bytes().get(unread..text.lines_end).unwrap_or_default();
        let newline = memchr::memchr(b'\n', lines).map(|at| unread + at);
        let end = newline.unwrap_or(text.all.len());

        let (what, first_byte, first_line) = match self.state {
            State::Done => return None,
            State::InCase(case) => ("case", case.start, case.first_line),
            _ => ("line", start, self.cursor.line),
        };
        // The `\n` before an empty line is not part of the case above it.
        if end - first_byte > self.framing.case_limit + usize::from(end == start) {
            self.refuse_as_too_long(what, &text.all[first_byte..], first_line);
            return None;
        }
        if newline.is_none() && !text.is_last {
            return None;
        }
        if start == text.all.len() {
            self.finish();
            return None;
        }
        let line = &text.all[start..end];
        if self.strictness == Strictness::Strict {
            let is_in_case = matches!(self.state, State::InCase(_));
            let faults =
                self.layout.check(&self.framing, line, self.cursor.line, newline, is_in_case);
            faults.into_iter().for_each(|fault| self.notify(Severity::Error, line, fault));
        }
        Some(line)
    }

    /// Records a case, which lies at `bytes` and starts on `line`.
    fn add_case(&mut self, bytes: Range<usize>, line: u64) {
        self.cases += 1;
        self.found.items.push(Item::Case(Span { bytes, line, number: self.cases }));
    }

    /// Records the case that is open, if there is one.
    fn close_case(&mut self) {
        if let State::InCase(case) = self.state {
            self.add_case(case.start..case.end, case.first_line);
            self.expect_case();
        }
    }

    /// Waits for the next case, unless the count says that there is none.
    fn expect_case(&mut self) {
        match &self.count {
            Some(count) if count.claimed == self.cases => self.end_cases(End::Count),
            _ => self.state = State::BetweenCases,
        }
    }

    fn end_cases(&mut self, end: End) {
        self.report_missing_cases();
        self.state = match self.strictness {
            Strictness::Interactive => State::Done,
            Strictness::Lenient | Strictness::Strict => State::Trailer(end),
        };
    }

    fn report_missing_cases(&mut self) {
        if let Some(Count { place, .. }) = self.count.take_if(|count| count.claimed > self.cases) {
            let cases = counted(self.cases, "case");
            let error =
                Diagnostic::at("", format!("the count is too high: the input has only {cases}"));
            let message = Message::new(Severity::Error, &error, Some(place));
            self.found.items.push(Item::Notice(message.into()));
        }
    }

    /// Handles the end of the input.
    fn finish(&mut self) {
        self.close_case();
        let error = match (self.state, self.framing.terminator) {
            (State::Lost, _) => return self.state = State::Done,
            (State::Start, _) => Some("the input is empty".into()),
            (State::Titles, _) => Some("no case follows the title".into()),
            (State::Trailer(End::Terminator), _) | (_, None) => None,
            (_, Some(terminator)) => (self.strictness == Strictness::Strict)
                .then(|| format!("the input must end with a line `{terminator}`")),
        };
        if let Some(error) = error {
            self.notify(Severity::Error, "", Diagnostic::at("", error));
        }
        self.report_missing_cases();
        self.state = State::Done;
    }

    /// Reports a fault in the current `line`, and reads on.
    fn notify(&mut self, severity: Severity, line: &str, diagnostic: Diagnostic) {
        let (severity, so_far) = match severity {
            Severity::Warning if self.strictness != Strictness::Strict => {
                (Severity::Warning, &mut self.found.warnings)
            }
            _ => (Severity::Error, &mut self.found.errors),
        };
        *so_far += 1;
        self.found.items.push(if *so_far > MOST_SHOWN {
            Item::Unshown(severity)
        } else {
            let place = Place::of(line, self.cursor.line, &diagnostic);
            Item::Notice(Message::new(severity, &diagnostic, Some(place)).into())
        });
    }

    /// Reports a fault after which the rest of the file cannot be read.
    pub fn fail(&mut self, message: Message) {
        self.state = State::Done;
        self.found.items.push(Item::Notice(Message { ends_file: true, ..message }.into()));
    }

    fn fail_at(&mut self, place: Place, error: &Diagnostic) {
        self.fail(Message::new(Severity::Error, error, Some(place)));
    }

    /// Ends the file at the line or case that `text` starts with. `line` is its line number.
    fn refuse_as_too_long(&mut self, what: &str, text: &str, line: u64) {
        let limit = self.framing.case_limit;
        let error = format!("this {what} is longer than the limit of {}", in_bytes(limit));
        let error = Diagnostic::at("", error).hint("the rest of the file was not read");
        let excerpt = prefix(text, limit.min(256)).lines().next().unwrap_or_default();
        self.fail_at(Place::new(excerpt, line, 0, 1), &error);
    }
}
