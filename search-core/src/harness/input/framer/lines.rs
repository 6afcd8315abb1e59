//! What a line does in each state of the framer.

use super::{Count, End, Framer, OpenCase, State};
use crate::harness::input::framing::Shape;
use crate::harness::input::preamble::is_fence;
use crate::harness::input::probe::Part;
use crate::harness::input::strict::Strictness;
use crate::harness::panics;
use crate::harness::parse::{Diagnostic, Place, Severity, Size, trim, whole_number, words};

/// The line at the cursor.
#[derive(Clone, Copy)]
struct Line<'a> {
    /// The line as the file has it, which messages quote.
    whole: &'a str,
    /// The unread part of the line, without its comment and trimmed.
    content: &'a str,
    /// The size that the line gives, if the cases are grids.
    size: Option<Size>,
}

impl Line<'_> {
    /// The offset within the line at which `part` of it ends.
    fn end_of(self, part: &str) -> usize {
        part.as_ptr().addr() + part.len() - self.whole.as_ptr().addr()
    }
}

impl Framer {
    pub(super) fn take_line(&mut self, whole: &str) {
        let unread = &whole[self.cursor.consumed..];
        let Some(uncommented) = self.framing.tidying.uncommented(unread) else { return };
        let (content, shape) = (trim(uncommented), self.framing.shape);
        if self.is_fenced && is_fence(content) {
            self.close_case();
            if !matches!(self.state, State::Trailer(_)) {
                self.end_cases(End::Fence);
            }
            return;
        }
        if content.is_empty() && !self.is_blank_row(uncommented) || self.is_skipped(whole) {
            if matches!(shape, Shape::Paragraphs) {
                self.close_case();
            }
            return;
        }
        let size = if matches!(shape, Shape::Grids) { Size::parse(content) } else { None };
        let line = Line { whole, content, size };
        let is_taken = match self.state {
            State::Start | State::Titles => self.take_top_line(line),
            State::AfterHeader => self.take_count(line),
            State::InCase(_) => self.continue_case(line),
            _ => false,
        };
        if !is_taken {
            self.take_line_outside_case(line);
        }
    }

    /// Takes the line if it is a title, the start of the header, or the count.
    #[cold]
    fn take_top_line(&mut self, line: Line<'_>) -> bool {
        if self.framing.is_title(line.content) {
            let warning = Diagnostic::at(line.content, "this line is a title, not a case");
            self.notify(Severity::Warning, line.whole, warning);
            if is_fence(line.content) {
                // The fast path would take the closing fence for a row.
                (self.is_fenced, self.packed_from) = (true, None);
            }
            self.state = State::Titles;
        } else if self.is_underline(line.content) {
            // The line underlines the title.
        } else if let Some(cutter) = self.framing.header {
            self.state = State::Scanning(Part::Header, cutter);
        } else {
            return self.take_count(line);
        }
        true
    }

    /// Takes the line if it is the count. Either way, the cases come next.
    #[cold]
    fn take_count(&mut self, line: Line<'_>) -> bool {
        self.state = State::BetweenCases;
        if !self.framing.is_counted {
            return false;
        }
        // Scanned cases ignore line breaks, so the first case may share the count's line.
        let is_scanned = matches!(self.framing.shape, Shape::Scanned(_));
        let count = words(line.content).next().filter(|_| is_scanned).unwrap_or(line.content);
        if !is_numeric(count) || words(count).count() > 1 {
            if !self.is_stray(count) {
                let warning = "the number of cases is missing above this line";
                self.notify(Severity::Warning, line.whole, Diagnostic::at(count, warning));
            }
            return false;
        }
        if self.strictness == Strictness::Strict && count.len() > 1 && count.starts_with(['+', '0'])
        {
            let error = Diagnostic::at(&count[..1], "the count has a sign or a leading zero");
            self.notify(Severity::Error, line.whole, error);
        }
        let error = Diagnostic::expected("the number of cases", count);
        match whole_number(count) {
            Some(claimed) => {
                let place = Place::of(line.whole, self.cursor.line, &error);
                self.count = Some(Count { claimed: claimed as u64, place });
            }
            None => self.notify(Severity::Error, line.whole, error),
        }
        self.expect_case();
        if is_scanned {
            self.cursor.consumed = line.end_of(count);
        }
        true
    }

    /// Takes the line if it belongs to the open case, and otherwise closes that case.
    fn continue_case(&mut self, line: Line<'_>) -> bool {
        let ends_case = match self.framing.shape {
            Shape::Grids => line.size.is_some(),
            Shape::Paragraphs | Shape::File => self.framing.is_terminator(line.content),
            Shape::Lines | Shape::Blocks(_) | Shape::Scanned(_) => false,
        };
        match &mut self.state {
            State::InCase(case) if !ends_case => {
                // A grid whose two sizes are swapped keeps all its rows, and so gets one error.
                if let Some(Size { rows, columns }) = case.size.take()
                    && Size::width(line.content) == rows
                    && !self.framing.tidying.is_verbatim
                {
                    case.lines_left = columns.max(rows);
                }
                case.end = self.cursor.line_start + line.whole.len();
                case.lines_left -= 1;
                if case.lines_left == 0 {
                    self.close_case();
                }
            }
            _ => self.close_case(),
        }
        !ends_case
    }

    fn take_line_outside_case(&mut self, line: Line<'_>) {
        match (self.state, self.framing.after_terminator(line.content)) {
            (State::Done, _) | (State::Lost, Some(_)) => {}
            (State::Lost, None) => {
                let error = "the next case cannot be found after a malformed one";
                let error =
                    Diagnostic::at(line.content, error).hint("the file was not read from here on");
                self.fail_at(Place::of(line.whole, self.cursor.line, &error), &error);
            }
            (State::BetweenCases | State::Strays, Some(rest))
            | (State::Trailer(End::Count | End::Fence), Some(rest @ "")) => {
                self.end_cases(End::Terminator);
                if !rest.is_empty() {
                    self.ignore_rest(line, rest, End::Terminator);
                }
            }
            _ if self.is_stray(line.content) => self.take_stray(line),
            (State::Trailer(end), _) => self.ignore_rest(line, line.content, end),
            _ => self.start_case(line),
        }
    }

    fn start_case(&mut self, line: Line<'_>) {
        let lines_left = match self.framing.shape {
            Shape::Scanned(cutter) => return self.state = State::Scanning(Part::Case, cutter),
            Shape::Lines => match self.framing.before_inline_terminator(line.content) {
                Some(case) => return self.take_last_case(line, case),
                None => 0,
            },
            Shape::Blocks(lines_after) => self.ask_puzzle(line.whole, lines_after),
            Shape::Grids => {
                line.size.map(|size| size.rows).filter(|&rows| rows > 0).unwrap_or(usize::MAX)
            }
            Shape::Paragraphs | Shape::File => usize::MAX,
        };
        let (start, end) = (self.cursor.offset(), self.cursor.line_start + line.whole.len());
        let (first_line, size) = (self.cursor.line, line.size);
        self.state = State::InCase(OpenCase { start, end, first_line, lines_left, size });
        if lines_left == 0 {
            self.close_case();
        }
    }

    /// Takes a line that holds `case` and then the terminator.
    fn take_last_case(&mut self, line: Line<'_>, case: &str) {
        let end = self.cursor.line_start + line.end_of(case);
        self.add_case(self.cursor.offset()..end, self.cursor.line);
        if self.strictness == Strictness::Strict {
            let terminator = &line.content[case.len()..];
            let error = Diagnostic::at(terminator, "this must be on a line of its own");
            self.notify(Severity::Error, line.whole, error);
        }
        self.end_cases(End::Terminator);
    }

    fn take_stray(&mut self, line: Line<'_>) {
        self.state = match self.state {
            State::Strays => return,
            State::Trailer(_) => State::Done,
            _ => State::Strays,
        };
        let hint = self.ask_puzzle(line.whole, self.framing.stray_hint).unwrap_or(
            "a case is a line with its numbers of rows and columns, and then just those rows",
        );
        let error = Diagnostic::at(line.content, "this line belongs to no case").hint(hint);
        self.notify(Severity::Error, line.whole, error);
    }

    /// Warns that the file is not read from `rest` on, which is a part of `line`.
    fn ignore_rest(&mut self, line: Line<'_>, rest: &str, end: End) {
        let warning = match (&self.count, end, self.framing.terminator) {
            (Some(Count { claimed, .. }), ..) => {
                format!("more follows, but the count is {claimed}: the rest is ignored")
            }
            (None, End::Terminator, Some(end)) => format!("text after `{end}` is ignored"),
            (None, ..) => "text after the fence is ignored".into(),
        };
        self.notify(Severity::Warning, line.whole, Diagnostic::at(rest, warning));
        self.state = State::Done;
    }

    /// Whether a blank line is a row of a verbatim case, in which a space can be a cell.
    fn is_blank_row(&self, line: &str) -> bool {
        self.framing.tidying.is_verbatim
            && match self.framing.shape {
                Shape::Grids | Shape::Blocks(_) => matches!(self.state, State::InCase(_)),
                Shape::File => line.starts_with(' '),
                Shape::Lines | Shape::Paragraphs | Shape::Scanned(_) => false,
            }
    }

    fn is_skipped(&mut self, whole: &str) -> bool {
        let Some(is_skipped) = self.framing.skipped else { return false };
        let is_in_case = matches!(self.state, State::InCase(_));
        (!is_in_case || matches!(self.framing.shape, Shape::Paragraphs))
            && self.ask_puzzle(whole, is_skipped)
    }

    /// Whether a line cannot start a grid. A line that starts with a number does start one, even
    /// if its size is malformed.
    fn is_stray(&self, content: &str) -> bool {
        matches!(self.framing.shape, Shape::Grids) && !is_numeric(content)
    }

    /// Calls a function of the puzzle on the tidied line. A panic is reported as an error.
    fn ask_puzzle<T: Default>(&mut self, whole: &str, question: fn(&str) -> T) -> T {
        let mut scratch = String::new();
        let tidied = self.framing.tidying.apply(&whole[self.cursor.consumed..], &mut scratch);
        panics::catch(|| question(tidied)).unwrap_or_else(|panic| {
            self.notify(Severity::Error, whole, panic);
            T::default()
        })
    }
}

fn is_numeric(text: &str) -> bool {
    text.trim_start_matches(['-', '+']).starts_with(char::is_numeric)
}
