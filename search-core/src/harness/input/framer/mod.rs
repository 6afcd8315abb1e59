//! Finds the cases in text that arrives piece by piece.
//!
//! It goes line by line, lets the puzzle's scanner cut where lines do not tell, and gives a case out as soon as it is complete.

mod ends;
mod guards;
mod packed;
mod scanned;

use std::ops::Range;
use std::sync::Arc;

use super::case::Header;
use super::chunk::{Item, Span};
use super::framing::{Cutter, Framing, Shape};
use super::preamble::is_fence;
use super::strict::Strictness;
use crate::harness::panics;
use crate::harness::parse::{Diagnostic, MOST_SHOWN, Message, Place, Severity, Size, trim};

#[derive(Debug)]
pub struct Framer {
    framing: Framing,
    strictness: Strictness,
    phase: Phase,
    /// Where the next line starts, and its number.
    cursor: usize,
    line: u64,
    /// How many bytes of that line a scanner has read.
    consumed: usize,
    /// Set while a scanner is to read on from there.
    scanning: Option<Cutter>,
    /// How many bytes the scanner is shown first, and how many must have come before it tries again.
    window: usize,
    awaited: usize,
    /// How many bytes of that line are known to hold no line end.
    searched: usize,
    /// Where `take_packed_grids` may try again, if it suits the framing at all.
    packed_from: Option<usize>,
    open: Option<Open>,
    cases: u64,
    count: Option<Count>,
    is_terminated: bool,
    /// Whether a Markdown code fence stands above the cases.
    is_fenced: bool,
    pub header: Option<Arc<Header>>,
    /// How many warnings and how many errors there have been.
    notices: [usize; 2],
    /// Where the file's first CR was. `validate` reports that one alone.
    pub first_return: Option<usize>,
    has_reported_return: bool,
    /// The last line whose layout was checked.
    checked_line: u64,
    pub items: Vec<Item>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    /// Only blank lines so far.
    Start,
    Titles,
    AfterHeader,
    Cases,
    /// Among lines that belong to no case, of which the first was reported.
    Strays,
    /// After the terminator, or the last counted case.
    Trailer,
    /// After a case whose end the scanner could not find.
    Lost,
    Done,
}

/// A case that may have more lines.
#[derive(Debug)]
struct Open {
    span: Span,
    lines_left: usize,
    /// A grid's size, until its first row is seen.
    size: Option<Size>,
}

#[derive(Debug)]
struct Count {
    claimed: u64,
    place: Place,
}

impl Framer {
    pub fn new(framing: Framing, strictness: Strictness) -> Self {
        Self {
            framing,
            strictness,
            phase: Phase::Start,
            cursor: 0,
            line: 1,
            consumed: 0,
            scanning: None,
            window: 0,
            awaited: 0,
            searched: 0,
            packed_from: (framing.trusts_sizes() && strictness != Strictness::Strict).then_some(0),
            open: None,
            cases: 0,
            count: None,
            is_terminated: false,
            is_fenced: false,
            header: None,
            notices: [0; 2],
            first_return: None,
            has_reported_return: false,
            checked_line: 0,
            items: Vec::new(),
        }
    }

    pub fn is_done(&self) -> bool {
        self.phase == Phase::Done
    }

    /// Takes in the lines of `text` that are new and complete.
    pub fn scan(&mut self, text: &str, is_last: bool) {
        let mut lines_end = None;
        while !self.is_done() {
            if let Some(cutter) = self.scanning {
                let lines_end = *lines_end.get_or_insert_with(|| text.rfind('\n').unwrap_or(0));
                if !self.take_scanned(text, lines_end, is_last, cutter) {
                    return;
                }
                continue;
            }
            self.take_packed_grids(text.as_bytes());
            let from = text.len().min(self.cursor + self.searched);
            let line_end = memchr::memchr(b'\n', &text.as_bytes()[from..]).map(|at| from + at);
            let end = line_end.unwrap_or(text.len());
            self.searched = end - self.cursor;
            if self.is_done() || !self.is_within_limit(text, end) || line_end.is_none() && !is_last
            {
                return;
            }
            if self.cursor == text.len() {
                return self.finish(text);
            }
            if self.phase == Phase::Start && !self.is_text(&text[self.cursor..], is_last) {
                return;
            }
            if self.strictness == Strictness::Strict && self.checked_line < self.line {
                self.check_layout(&text[self.cursor..end], end, line_end.is_some());
            }
            let consumed = self.consumed;
            self.take_line(&text[self.cursor..end], self.cursor + consumed..end);
            if self.scanning.is_none() && self.consumed == consumed {
                (self.cursor, self.searched, self.consumed) = (text.len().min(end + 1), 0, 0);
                self.line += 1;
            }
        }
    }

    /// Tells how much of the text is no longer needed, and expects it to be cut off.
    pub fn release(&mut self) -> usize {
        let used = self.open.as_ref().map_or(self.cursor, |open| open.span.bytes.start);
        if let Some(Open { span, .. }) = &mut self.open {
            span.bytes = 0..span.bytes.end - used;
        }
        self.cursor -= used;
        self.packed_from = self.packed_from.map(|at| at.saturating_sub(used));
        self.first_return = self.first_return.map(|at| at.saturating_sub(used));
        used
    }

    /// Gives up on the file.
    pub fn fail(&mut self, message: Message) {
        self.phase = Phase::Done;
        self.items.push(Item::Notice(Message { ends_file: true, ..message }.into()));
    }

    /// Takes the `bytes` of the text that are left of the line `whole`.
    fn take_line(&mut self, whole: &str, bytes: Range<usize>) {
        let Some(rest) = self.framing.tidying.uncommented(&whole[self.consumed..]) else { return };
        let (line, shape) = (trim(rest), self.framing.shape);
        let is_verbatim = self.framing.tidying.is_verbatim;
        let is_row = is_verbatim
            && match shape {
                Shape::Grids | Shape::Blocks(_) => self.open.is_some(),
                Shape::File => rest.starts_with(' '),
                Shape::Lines | Shape::Paragraphs | Shape::Scanned(_) => false,
            };
        if self.is_fenced && is_fence(line) {
            self.close();
            return self.end_cases();
        }
        if line.is_empty() && !is_row || self.is_skipped(whole) {
            if matches!(shape, Shape::Paragraphs) {
                self.close();
            }
            return;
        }
        let is_above_cases =
            matches!(self.phase, Phase::Start | Phase::Titles | Phase::AfterHeader);
        if is_above_cases && self.take_preamble(whole, line) {
            return;
        }
        let size = if matches!(shape, Shape::Grids) { Size::parse(line) } else { None };
        let interrupts = match shape {
            Shape::Grids => size.is_some(),
            Shape::Paragraphs | Shape::File => self.framing.is_terminator(line),
            Shape::Lines | Shape::Blocks(_) | Shape::Scanned(_) => false,
        };
        match &mut self.open {
            Some(open) if !interrupts => {
                // With its numbers swapped, a grid still owns all its rows.
                if let Some(Size { rows, columns }) = open.size.take()
                    && Size::width(line) == rows
                    && !is_verbatim
                {
                    open.lines_left = columns.max(rows);
                }
                (open.span.bytes.end, open.lines_left) = (bytes.end, open.lines_left - 1);
            }
            _ => {
                self.close();
                self.take_first_line(whole, line, bytes, size);
            }
        }
        if self.open.as_ref().is_some_and(|open| open.lines_left == 0) {
            self.close();
        }
    }

    /// Deals with a line that no case is waiting for.
    fn take_first_line(
        &mut self,
        whole: &str,
        line: &str,
        bytes: Range<usize>,
        size: Option<Size>,
    ) {
        match (self.phase, self.framing.after_terminator(line)) {
            (Phase::Done, _) => {}
            (Phase::Lost, rest) => {
                if rest.is_none() {
                    self.give_up(whole, line);
                }
            }
            (Phase::Cases | Phase::Strays, Some(rest)) | (Phase::Trailer, Some(rest @ ""))
                if !self.is_terminated =>
            {
                self.is_terminated = true;
                self.end_cases();
                if !rest.is_empty() {
                    self.ignore_rest(whole, rest);
                }
            }
            (Phase::Strays, _) if self.is_stray(line) => {}
            (phase, _) if self.is_stray(line) => {
                let error = Diagnostic::at(line, "this line belongs to no case");
                let usual = "a case is a line with its numbers of rows and columns, and then just those rows";
                let hint = self.ask(whole, self.framing.stray_hint).unwrap_or(usual);
                self.notify(Severity::Error, whole, error.hint(hint));
                self.phase = if phase == Phase::Trailer { Phase::Done } else { Phase::Strays };
            }
            (Phase::Trailer, _) => self.ignore_rest(whole, line),
            _ => {
                if self.framing.ends_inline && self.take_last_case(whole, line, bytes.start) {
                    return;
                }
                let lines_left = match self.framing.shape {
                    Shape::Scanned(cutter) => return self.scanning = Some(cutter),
                    Shape::Lines => 0,
                    Shape::Blocks(lines_after) => self.ask(whole, lines_after),
                    Shape::Grids => {
                        size.map(|size| size.rows).filter(|&rows| rows > 0).unwrap_or(usize::MAX)
                    }
                    Shape::Paragraphs | Shape::File => usize::MAX,
                };
                let span = Span { bytes, line: self.line, number: self.cases + 1 };
                (self.open, self.phase) = (Some(Open { span, lines_left, size }), Phase::Cases);
            }
        }
    }

    /// Puts a line to the puzzle's own code, which sees only tidy text and might panic.
    fn ask<T: Default>(&mut self, whole: &str, question: fn(&str) -> T) -> T {
        let mut tidied = String::new();
        let line = self.framing.tidying.apply(&whole[self.consumed..], &mut tidied);
        panics::catch(|| question(line)).unwrap_or_else(|panic| {
            self.notify(Severity::Error, whole, panic);
            T::default()
        })
    }

    fn is_skipped(&mut self, whole: &str) -> bool {
        let Some(is_skipped) = self.framing.skipped else { return false };
        (self.open.is_none() || matches!(self.framing.shape, Shape::Paragraphs))
            && self.ask(whole, is_skipped)
    }

    /// Whether a line can start no case. One that starts with a number is a grid with a bad size.
    fn is_stray(&self, line: &str) -> bool {
        matches!(self.framing.shape, Shape::Grids) && !is_numeric(line)
    }

    fn close(&mut self) {
        if let Some(open) = self.open.take() {
            self.cases += 1;
            self.items.push(Item::Case(open.span));
            self.obey_count();
        }
    }

    /// Reports on a part of `line`, which is the current one.
    pub fn notify(&mut self, severity: Severity, line: &str, diagnostic: Diagnostic) {
        let severity =
            if self.strictness == Strictness::Strict { Severity::Error } else { severity };
        let so_far = &mut self.notices[usize::from(severity == Severity::Error)];
        *so_far += 1;
        self.items.push(if *so_far > MOST_SHOWN {
            Item::Unshown(severity)
        } else {
            Item::Notice(
                Message::new(severity, &diagnostic, Some(Place::of(line, self.line, &diagnostic)))
                    .into(),
            )
        });
    }
}

fn is_numeric(line: &str) -> bool {
    line.trim_start_matches(['-', '+']).starts_with(char::is_numeric)
}
