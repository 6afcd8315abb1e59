//! How a puzzle's input is laid out.

use super::case::{Case, tidy};
use super::decoder::push_with_lf;
use super::preamble::Titles;
use crate::harness::parse::{Diagnostic, ParseError, Severity, Size, trim, words};

/// Where each case of an input starts and ends. Above the first case, a heading such as
/// `Sample Input` or `Input:` is skipped with a warning.
///
/// ```
/// use search_core::harness::Framing;
///
/// const UP_TO_A_ZERO: Framing = Framing::lines().until("0");
/// const COUNT_THEN_MAZES: Framing = Framing::grids().counted().ignore_case();
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Framing {
    pub(crate) shape: Shape,
    pub(crate) terminator: Option<&'static str>,
    pub(crate) is_counted: bool,
    pub(crate) ignores_case: bool,
    pub(super) titles: Titles,
    pub(super) case_limit: usize,
    pub(super) stray_hint: fn(&str) -> Option<&'static str>,
}

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Lines,
    Paragraphs,
    Grids,
    Blocks(fn(&str) -> usize),
    File,
}

impl Framing {
    const LARGEST_CASE: usize = 256 << 20;

    /// Each line is a case.
    pub const fn lines() -> Self {
        Self::new(Shape::Lines)
    }

    /// Blank lines separate the cases.
    pub const fn paragraphs() -> Self {
        Self::new(Shape::Paragraphs)
    }

    /// Each case is a line `ROWS COLUMNS` and then the rows, for
    /// [`Grid::parse_sized`](crate::harness::Grid::parse_sized). A line of two numbers always
    /// starts a new case, so a missing row spoils no other.
    pub const fn grids() -> Self {
        Self::new(Shape::Grids)
    }

    /// The first line of each case, tidied, tells `lines_after` how many more belong to it.
    pub const fn blocks(lines_after: fn(&str) -> usize) -> Self {
        Self::new(Shape::Blocks(lines_after))
    }

    /// The whole file is one case.
    pub const fn file() -> Self {
        Self::new(Shape::File)
    }

    /// The input starts with the number of cases. If that is missing, every case is answered.
    pub const fn counted(self) -> Self {
        Self { is_counted: true, ..self }
    }

    /// This line, in place of a case, ends the input. It may be missing.
    pub const fn until(self, terminator: &'static str) -> Self {
        Self { terminator: Some(terminator), ..self }
    }

    /// Lower-case ASCII letters reach the puzzle in upper case.
    pub const fn ignore_case(self) -> Self {
        Self { ignores_case: true, ..self }
    }

    /// Any line of prose above the first case is a title, not only one such as `Sample Input`.
    /// Use it if no case starts with a word.
    pub const fn skip_prose(self) -> Self {
        Self { titles: Titles::Prose, ..self }
    }

    /// No line is a title. Use it if a case could read `sample input`.
    pub const fn no_titles(self) -> Self {
        Self { titles: Titles::None, ..self }
    }

    /// Lowers the limit on a case's size from 256 MiB. A larger case ends its file with an error.
    pub const fn max_case_bytes(self, bytes: usize) -> Self {
        Self {
            case_limit: if bytes < Self::LARGEST_CASE { bytes } else { Self::LARGEST_CASE },
            ..self
        }
    }

    /// Gives a hint for a line that belongs to no [grid](Self::grids).
    pub const fn stray_hint(self, stray_hint: fn(&str) -> Option<&'static str>) -> Self {
        Self { stray_hint, ..self }
    }

    /// Tidies `text` as one case, and hands it to `parse`. This gives a puzzle's `FromStr` the
    /// same leniency and the same places as its command line.
    ///
    /// # Errors
    ///
    /// That of `parse`, with its line and column in `text`.
    pub fn read_case<T>(
        &self,
        text: &str,
        parse: impl FnOnce(&str) -> Result<T, Diagnostic>,
    ) -> Result<T, ParseError> {
        let (mut original, mut scratch) = (String::new(), String::new());
        push_with_lf(&mut original, text);
        let text = tidy(&original, self.ignores_case, &mut scratch);
        let case = Case { file: "", number: 1, line: 1, text, original: &original };
        parse(case.text).map_err(|error| ParseError(case.message(Severity::Error, &error).into()))
    }

    const fn new(shape: Shape) -> Self {
        Self {
            shape,
            terminator: None,
            is_counted: false,
            ignores_case: false,
            titles: Titles::Headings,
            case_limit: Self::LARGEST_CASE,
            stray_hint: |_| None,
        }
    }

    /// Whether a trimmed line is the terminator, in any untidy form.
    #[inline]
    pub(super) fn is_terminator(&self, line: &str) -> bool {
        let Some(terminator) = self.terminator else { return false };
        let initial = |text: &str| text.bytes().next().map(|byte| byte.to_ascii_uppercase());
        let is_same = |a: &str, b: &str| a == b || self.ignores_case && a.eq_ignore_ascii_case(b);
        let mut found = words(line);
        initial(line) == initial(terminator)
            && words(terminator).all(|word| found.next().is_some_and(|found| is_same(found, word)))
            && found.next().is_none()
    }

    /// What follows the terminator, if a trimmed line starts with it.
    #[inline]
    pub(super) fn after_terminator<'a>(&self, line: &'a str) -> Option<&'a str> {
        if self.is_terminator(line) {
            return Some("");
        }
        let terminator = self.terminator?;
        let rest = trim(line.strip_prefix(terminator)?);
        let can_only_end =
            matches!(self.shape, Shape::Lines) && !terminator.contains(char::is_alphanumeric);
        can_only_end.then_some(rest)
    }

    /// Whether a line of two positive numbers always starts a grid.
    pub(super) fn trusts_sizes(&self) -> bool {
        let terminator = self.terminator.and_then(Size::parse);
        matches!(self.shape, Shape::Grids)
            && terminator.is_none_or(|size| size.rows == 0 || size.columns == 0)
    }

    /// The text between one generated case and the next.
    pub(crate) fn separator(&self) -> &'static str {
        if matches!(self.shape, Shape::Paragraphs) { "\n" } else { "" }
    }

    /// Why no file has this many cases, if none has.
    pub(crate) fn objection_to(&self, cases: u64) -> Option<&'static str> {
        if matches!(self.shape, Shape::File) && cases != 1 {
            return Some("a file of this puzzle holds just one case");
        }
        let would_be_empty = cases == 0 && !self.is_counted && self.terminator.is_none();
        would_be_empty.then_some("a file of this puzzle holds at least one case")
    }
}
