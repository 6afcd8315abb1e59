//! Cases and headers whose end only the puzzle's scanner can find.
//!
//! The scanner is shown a window of the text. If it looks to the window's end, its result might
//! change with more, so it runs again on a window twice as large, or once more has arrived.

use std::ops::Range;

use super::{Framer, Phase};
use crate::harness::input::case::{Case, Header};
use crate::harness::input::chunk::{Item, Span};
use crate::harness::input::framing::Cutter;
use crate::harness::panics;
use crate::harness::parse::{Diagnostic, Message, Scanner, Severity, is_blank, prefix};

const SMALLEST_WINDOW: usize = 64;
/// An unfinished case up to this long is tried after every read. A longer one must first grow by
/// half, or reading it would take quadratic time.
const EAGER_BYTES: usize = 1 << 20;

/// What the scanner read, and how many bytes of the text that was.
struct Cut {
    part: Part,
    len: usize,
}

enum Part {
    Whole,
    Terminator,
    Malformed(Message),
}

impl Framer {
    /// Takes the header, a case or the terminator. Tells whether enough of the text was there.
    /// `lines_end` is the place of its last line end.
    pub(super) fn take_scanned(
        &mut self,
        text: &str,
        lines_end: usize,
        is_last: bool,
        cutter: Cutter,
    ) -> bool {
        let start = self.cursor + self.consumed;
        let Some(Cut { part, len }) = self.cut(text, lines_end, is_last, cutter) else {
            return false;
        };
        let (bytes, line) = (start..start + len, self.line);
        if !self.has_whole_last_line(text, bytes.clone(), is_last) {
            return false;
        }
        self.pass(text, bytes.end);
        match (part, self.phase) {
            (Part::Terminator, _) => {
                self.is_terminated = true;
                self.end_cases();
            }
            (part, Phase::Cases) => {
                // The puzzle finds the same error in a malformed case, and reports it as any other.
                self.cases += 1;
                self.items.push(Item::Case(Span { bytes, line, number: self.cases }));
                match part {
                    Part::Whole => self.obey_count(),
                    _ => self.phase = Phase::Lost,
                }
            }
            (Part::Whole, _) => {
                let (tidying, mut scratch) = (self.framing.tidying.verbatim(), String::new());
                let contents = Case::lone(&text[bytes], line, &tidying, &mut scratch).to_owned();
                self.header = Some(Header { contents, prepared: None.into() }.into());
                self.phase = Phase::AfterHeader;
            }
            (Part::Malformed(message), _) => self.fail(message),
        }
        // Taking the rest as a line would cost a look at all of it for each case on it.
        let rest = &text[self.cursor + self.consumed..];
        let is_comment =
            self.framing.tidying.comment.is_some_and(|prefix| rest.starts_with(prefix));
        let has_next = !rest.is_empty() && !rest.starts_with('\n') && !is_comment;
        self.scanning = Some(cutter).filter(|_| self.phase == Phase::Cases && has_next);
        true
    }

    fn cut(&mut self, text: &str, lines_end: usize, is_last: bool, cutter: Cutter) -> Option<Cut> {
        let start = self.cursor + self.consumed;
        let (rest, most) = (&text[start..], self.framing.case_limit + 1);
        let available = match is_last {
            true => rest.strip_suffix('\n').unwrap_or(rest).len(),
            false if rest.len() > most => rest.len(),
            false if rest.len() < self.awaited => return None,
            false => lines_end.saturating_sub(start),
        };
        let mut size = self.window.max(SMALLEST_WINDOW);
        loop {
            size = size.min(available).min(most);
            let is_partial = size < available || size == most;
            if let Some(cut) = self.try_window(prefix(rest, size), is_partial, is_last, cutter) {
                (self.window, self.awaited) = (2 * cut.len, 0);
                return Some(cut);
            }
            if size == most {
                self.refuse("case", &text[self.cursor..], self.line);
                return None;
            }
            if size == available {
                self.window = 2 * size;
                self.awaited = if rest.len() > EAGER_BYTES { rest.len() / 2 * 3 } else { 0 };
                return None;
            }
            size *= 2;
        }
    }

    /// `None` if more text could change the result. A partial window may end within a line.
    fn try_window(
        &self,
        window: &str,
        is_partial: bool,
        is_last: bool,
        cutter: Cutter,
    ) -> Option<Cut> {
        let (tidying, mut scratch) = (self.framing.tidying.verbatim(), String::new());
        let case = Case::lone(window, self.line, &tidying, &mut scratch);
        let mut input = Scanner::new(case.text);
        let is_case = self.phase == Phase::Cases;
        let is_over = is_case && self.framing.terminator.is_some_and(|end| input.eat(end));
        let result = if is_over {
            Ok(())
        } else {
            panics::catch(|| cutter(&mut input)).and_then(|read| read)
        };
        if result.is_err() && !is_case {
            // The message is made from the window, and quotes the whole line.
            input.line_end(input.seen.min(case.text.len()));
        }
        let Scanner { at, seen, .. } = input;

        let last_line = window.rsplit('\n').next().unwrap_or_default();
        let may_grow = is_partial && tidying.uncommented(last_line).is_some();
        let wants_more = seen > case.text.len() && (is_partial || !is_last);
        if wants_more || may_grow && seen == case.text.len() {
            return None;
        }
        let (part, end) = match result {
            Ok(()) if is_over => (Part::Terminator, at),
            Ok(()) if at > 0 || !is_case => (Part::Whole, at),
            failed => {
                let error = failed.err().unwrap_or(Diagnostic::at("", "nothing was read"));
                let error = error.hint("the rest of the file was not read");
                (Part::Malformed(case.message(Severity::Error, &error)), seen.min(case.text.len()))
            }
        };
        Some(Cut { part, len: tidying.origin(window, &case.text[..end]) })
    }

    /// Whether the line on which a case ends has come, and is within the limit. A message quotes it.
    fn has_whole_last_line(&mut self, text: &str, case: Range<usize>, is_last: bool) -> bool {
        let Some(at) = text[case.clone()].rfind('\n') else { return true };
        let rest = &text[case.start + at + 1..];
        let len = rest.find('\n');
        if len.unwrap_or(rest.len()) > self.framing.case_limit {
            self.refuse("case", &text[self.cursor..], self.line);
        }
        !self.is_done() && (len.is_some() || is_last)
    }

    /// Moves on to `end`, and past any spaces there.
    fn pass(&mut self, text: &str, end: usize) {
        let start = self.cursor + self.consumed;
        for at in memchr::memchr_iter(b'\n', &text.as_bytes()[start..end]) {
            (self.cursor, self.line, self.searched) = (start + at + 1, self.line + 1, 0);
        }
        let rest = text[end..].trim_start_matches(|each| each != '\n' && is_blank(each));
        self.consumed = text.len() - rest.len() - self.cursor;
    }
}
