//! Cases and headers whose end only the puzzle's own function, the *cutter*, can find.
//!
//! The cutter reads a *window*: a prefix of the unread text. If it looks as far as the end of the
//! window, more text could change its result. It then runs again on a window twice as large, or
//! when more text has arrived.

use std::io;

use super::{Cursor, End, Framer, State, Text, Window};
use crate::harness::input::case::{Case, Header};
use crate::harness::input::framing::Cutter;
use crate::harness::input::probe::Part;
use crate::harness::panics;
use crate::harness::parse::{Diagnostic, Message, Scanner, Severity, is_blank, prefix};

const SMALLEST_WINDOW: usize = 64;
/// An unfinished case of up to this many bytes is tried again after every read. A longer one must
/// first grow by half, or reading it would take quadratic time.
const LARGE_CASE: usize = 1 << 20;

/// What the cutter found in the first `len` unread bytes.
pub struct Cut {
    kind: Kind,
    len: usize,
}

enum Kind {
    WellFormed,
    Malformed(Message),
    Terminator,
}

impl Framer {
    /// Finds the end of the part at the cursor, if enough text has arrived and the file goes on.
    pub(super) fn next_cut(&mut self, text: Text<'_>, part: Part, cutter: Cutter) -> Option<Cut> {
        let start = self.cursor.offset();
        let (unread, too_long) = (&text.all[start..], self.framing.case_limit + 1);
        let available = match text.is_last {
            true => unread.strip_suffix('\n').unwrap_or(unread).len(),
            false if unread.len() > too_long => unread.len(),
            false if unread.len() < self.window.awaited => return None,
            false => text.lines_end.saturating_sub(start + 1),
        };
        let mut size = self.window.size.max(SMALLEST_WINDOW);
        let cut = loop {
            size = size.min(available).min(too_long);
            let is_partial = size < available || size == too_long;
            match self.try_window(prefix(unread, size), is_partial, text.is_last, part, cutter) {
                Ok(Some(cut)) => break cut,
                Ok(None) if size == too_long => self.refuse_scanned(text),
                Ok(None) if size == available => {
                    let awaited = if unread.len() > LARGE_CASE { unread.len() / 2 * 3 } else { 0 };
                    self.window = Window { size: 2 * size, awaited };
                }
                Ok(None) => {
                    size *= 2;
                    continue;
                }
                Err(error) => self.fail(Message::unreadable(&error)),
            }
            return None;
        };
        self.window = Window { size: 2 * cut.len, awaited: 0 };

        // A message may quote the line on which the part ends, so all of that line must be there.
        let Some(at) = unread[..cut.len].rfind('\n') else { return Some(cut) };
        let rest = &unread[at + 1..];
        let line_len = rest.find('\n');
        if line_len.unwrap_or(rest.len()) >= too_long {
            self.refuse_scanned(text);
            return None;
        }
        (line_len.is_some() || text.is_last).then_some(cut)
    }

    /// Runs the cutter once. Returns `None` if more text could change the result. A partial window
    /// may end within a line, and any other window ends at the end of one.
    fn try_window(
        &self,
        window: &str,
        is_partial: bool,
        is_last: bool,
        part: Part,
        cutter: Cutter,
    ) -> io::Result<Option<Cut>> {
        let (tidying, mut scratch) = (self.framing.tidying.verbatim(), String::new());
        // An untidy window is copied. Without memory for the copy, fail this file and not the run.
        if window.len() > LARGE_CASE && !tidying.keeps(window) {
            scratch.try_reserve_exact(window.len() + 1)?;
        }
        let case = Case::lone(window, self.cursor.line, &tidying, &mut scratch);
        let mut input = Scanner::new(case.text);
        let is_terminator =
            part == Part::Case && self.framing.terminator.is_some_and(|end| input.eat(end));
        let result = match is_terminator {
            true => Ok(()),
            false => panics::catch(|| cutter(&mut input)).and_then(|read| read),
        };
        if result.is_err() && part == Part::Header {
            // The message is made from the window, which must therefore hold the whole line.
            input.line_end(input.seen.min(case.text.len()));
        }
        let Scanner { at, seen, .. } = input;

        let last_line = window.rsplit('\n').next().unwrap_or_default();
        let line_may_grow = is_partial && tidying.uncommented(last_line).is_some();
        let looked_past_end = seen > case.text.len() && (is_partial || !is_last);
        if looked_past_end || line_may_grow && seen == case.text.len() {
            return Ok(None);
        }
        let (kind, end) = match result {
            Ok(()) if is_terminator => (Kind::Terminator, at),
            Ok(()) if at > 0 || part == Part::Header => (Kind::WellFormed, at),
            failed => {
                let error = failed.err().unwrap_or(Diagnostic::at("", "nothing was read"));
                let error = error.hint("the rest of the file was not read");
                (Kind::Malformed(case.message(Severity::Error, &error)), seen.min(case.text.len()))
            }
        };
        Ok(Some(Cut { kind, len: tidying.origin(window, &case.text[..end]) }))
    }

    fn refuse_scanned(&mut self, text: Text<'_>) {
        self.refuse_as_too_long("case", &text.all[self.cursor.line_start..], self.cursor.line);
    }

    pub(super) fn take_cut(&mut self, text: &str, cut: Cut, part: Part, cutter: Cutter) {
        let (start, line) = (self.cursor.offset(), self.cursor.line);
        let bytes = start..start + cut.len;
        self.advance_to(text, bytes.end);
        match (part, cut.kind) {
            (_, Kind::Terminator) => self.end_cases(End::Terminator),
            (Part::Header, Kind::WellFormed) => {
                let (tidying, mut scratch) = (self.framing.tidying.verbatim(), String::new());
                let contents = Case::lone(&text[bytes], line, &tidying, &mut scratch).to_owned();
                self.found.header = Some(Header { contents, prepared: None.into() }.into());
                self.state = State::AfterHeader;
            }
            (Part::Header, Kind::Malformed(message)) => self.fail(message),
            (Part::Case, Kind::WellFormed) => {
                self.add_case(bytes, line);
                self.expect_case();
            }
            // The puzzle will find the same error when it parses the case, and report it then.
            (Part::Case, Kind::Malformed(_)) => {
                self.add_case(bytes, line);
                self.state = State::Lost;
            }
        }
        // Scan a further case on this line directly. Taking the rest of the line as a line, once
        // for each case on it, would take quadratic time.
        let rest = &text[self.cursor.offset()..];
        let is_comment = self.framing.tidying.comment.is_some_and(|start| rest.starts_with(start));
        let line_goes_on = !rest.is_empty() && !rest.starts_with('\n') && !is_comment;
        if line_goes_on && matches!(self.state, State::BetweenCases) {
            self.state = State::Scanning(Part::Case, cutter);
        }
    }

    /// Moves the cursor to the offset `end`, and then past any spaces on that line.
    fn advance_to(&mut self, text: &str, end: usize) {
        let start = self.cursor.offset();
        let Cursor { mut line, mut line_start, .. } = self.cursor;
        for at in memchr::memchr_iter(b'\n', &text.as_bytes()[start..end]) {
            (line, line_start) = (line + 1, start + at + 1);
        }
        let rest = text[end..].trim_start_matches(|each| each != '\n' && is_blank(each));
        self.cursor = Cursor { line, line_start, consumed: text.len() - rest.len() - line_start };
    }
}
