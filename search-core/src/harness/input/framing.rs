//! How a puzzle's input is laid out.

use super::preamble::Titles;
use super::tidying::Tidying;
use crate::harness::parse::{Diagnostic, Scanner, Size, is_blank, trim, words};

/// Where each case of an input starts and ends.
///
/// Above the first case, a heading such as `Sample Input` or a Markdown code fence is skipped with a
/// warning, unless the puzzle can read it as the start of a case. To find that out, the harness calls
/// the puzzle's [parser](crate::harness::Extras::parser), or else its `solve` with a budget of no
/// states. That call is made in the main process, even with `--isolate`.
///
/// ```
/// use search_core::harness::Framing;
///
/// const UP_TO_A_ZERO: Framing = Framing::lines().until("0");
/// const COUNT_THEN_MAZES: Framing = Framing::grids().counted().ignore_case();
/// ```
///
/// # Untidy files
///
/// Unless the framing is [verbatim](Self::verbatim) or [scanned](Self::scanned), leading and
/// trailing spaces, tabs and no-break spaces are removed. So are blank lines that do not separate
/// cases. If the framing keeps them, `validate` checks only the line ends, the count and the
/// terminator.
///
/// In this table, the *count* is that of [`counted`](Self::counted), and the *terminator* is that
/// of [`until`](Self::until).
///
/// | Input | Result |
/// | --- | --- |
/// | A comment (`// …`, `# …`) at the top, where it cannot be taken for a case | Skipped, with a warning |
/// | Text after the terminator, or more cases than the count | Ignored, with a warning |
/// | Fewer cases than the count | The cases are answered, and then there is an error |
/// | Zero cases (`#`, or `0`) | Accepted |
/// | An empty file | An error |
///
/// # Limits
///
/// A case may have up to 256 MiB, measured as UTF-8 with LF line ends. A larger case is an error
/// that names the limit, and the rest of its file is not read.
///
/// A case that is typed at a terminal, or sent through a slow pipe, is answered as soon as it is
/// complete. At a terminal, the program exits after the terminator, or after as many cases as the
/// count. With a scanned framing, a case or header of over 1 MiB may be answered late if it comes
/// through a pipe. The program may first wait for 50% more input, or for the end of the input.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Framing {
    pub(crate) shape: Shape,
    pub(crate) terminator: Option<&'static str>,
    pub(crate) is_counted: bool,
    /// Whether the terminator may end the last case's line.
    pub(super) ends_inline: bool,
    pub(super) header: Option<Cutter>,
    pub(super) tidying: Tidying,
    pub(super) skipped: Option<fn(&str) -> bool>,
    pub(super) extensions: &'static [&'static str],
    pub(super) titles: Titles,
    pub(super) case_limit: usize,
    pub(super) stray_hint: fn(&str) -> Option<&'static str>,
}

/// A puzzle's function that reads a case or a header, which shows the framer where it ends.
pub type Cutter = fn(&mut Scanner<'_>) -> Result<(), Diagnostic>;

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Lines,
    Paragraphs,
    Grids,
    Blocks(fn(&str) -> usize),
    Scanned(Cutter),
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
    /// starts a new case, so a missing row affects only its own case.
    pub const fn grids() -> Self {
        Self::new(Shape::Grids)
    }

    /// The first line of each case says how many more lines it has. `lines_after` is given that
    /// line, tidied, and returns the number.
    pub const fn blocks(lines_after: fn(&str) -> usize) -> Self {
        Self::new(Shape::Blocks(lines_after))
    }

    /// A case is the text that `read` reads, wherever its line breaks are. The puzzle gets that
    /// text [verbatim](Self::verbatim), and can [`scan`](crate::harness::scan) it with the same
    /// function.
    ///
    /// `read` may be called more than once for a case, so it should have no side effects. If it
    /// fails, the next case cannot be found, and the file ends there with an error.
    ///
    /// ```
    /// use search_core::harness::{Diagnostic, Framing, Scanner};
    ///
    /// fn read_doors(input: &mut Scanner) -> Result<Vec<[u32; 2]>, Diagnostic> {
    ///     let count = input.number("the number of doors")?;
    ///     input.list(count, |input| input.numbers("a room"))
    /// }
    ///
    /// const FRAMING: Framing = Framing::scanned(|input| read_doors(input).map(drop)).until("0");
    /// ```
    pub const fn scanned(read: fn(&mut Scanner<'_>) -> Result<(), Diagnostic>) -> Self {
        Self::new(Shape::Scanned(read)).verbatim()
    }

    /// The whole file is one case. Its blank lines are removed: to keep them, use
    /// [`sections`](Self::sections).
    pub const fn file() -> Self {
        Self::new(Shape::File)
    }

    /// The whole file is one case, in sections between blank lines. The puzzle gets exactly one
    /// empty line between two sections, unless the framing is [verbatim](Self::verbatim).
    ///
    /// Take a fixed number of sections with [`sections`](crate::harness::sections), or any number
    /// with `case.split("\n\n")`.
    pub const fn sections() -> Self {
        let file = Self::file();
        Self { tidying: Tidying { has_sections: true, ..file.tidying }, ..file }
    }

    /// The input starts with the number of cases.
    ///
    /// If the count is missing, every case is answered, with a warning. However, the start of the
    /// first case is mistaken for the count if it is a number alone on its line. In a
    /// [`scanned`](Self::scanned) framing, any number is mistaken for it.
    pub const fn counted(self) -> Self {
        Self { is_counted: true, ..self }
    }

    /// A line `terminator` in place of a case ends the input. The input may also end without it.
    pub const fn until(self, terminator: &'static str) -> Self {
        Self { terminator: Some(terminator), ..self }
    }

    /// Like [`until`](Self::until), but the terminator may also be the last word on the line of the
    /// last case. Use it with [`lines`](Self::lines), and only if no case can end with that word.
    pub const fn until_inline(self, terminator: &'static str) -> Self {
        Self { ends_inline: true, ..self.until(terminator) }
    }

    /// The input starts with a part that all its cases share, such as a map. It comes before any
    /// count. The header is the text that `read` reads, as in [`scanned`](Self::scanned), and is
    /// passed to [`Puzzle::prepare`](crate::harness::Puzzle::prepare).
    #[doc(alias("shared", "preamble"))]
    pub const fn header(self, read: fn(&mut Scanner<'_>) -> Result<(), Diagnostic>) -> Self {
        Self { header: Some(read), ..self }
    }

    /// Lines reach the puzzle with their spaces and tabs, and a case keeps its blank lines.
    pub const fn verbatim(self) -> Self {
        Self { tidying: Tidying { is_verbatim: true, ..self.tidying }, ..self }
    }

    /// `prefix` starts a comment, which runs to the end of its line and never reaches the puzzle.
    pub const fn comments(self, prefix: &'static str) -> Self {
        let comment = if prefix.is_empty() { None } else { Some(prefix) };
        Self { tidying: Tidying { comment, ..self.tidying }, ..self }
    }

    /// Skips each line between cases for which `is_skipped` returns true. Such a line also ends a
    /// paragraph.
    pub const fn skip_lines(self, is_skipped: fn(&str) -> bool) -> Self {
        Self { skipped: Some(is_skipped), ..self }
    }

    /// In a folder, the inputs are the files with these extensions, in place of `["in"]`.
    pub const fn extensions(self, extensions: &'static [&'static str]) -> Self {
        Self { extensions, ..self }
    }

    /// Lower-case ASCII letters reach the puzzle in upper case.
    pub const fn ignore_case(self) -> Self {
        Self { tidying: Tidying { ignores_case: true, ..self.tidying }, ..self }
    }

    /// Skips any line of prose above the first case as a title, not only headings such as `Sample
    /// Input`. Use it if no case starts with a word.
    pub const fn skip_prose(self) -> Self {
        Self { titles: Titles::Prose, ..self }
    }

    /// Skips no line as a title. A title is then a malformed case.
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

    const fn new(shape: Shape) -> Self {
        Self {
            shape,
            terminator: None,
            is_counted: false,
            ends_inline: false,
            header: None,
            tidying: Tidying {
                ignores_case: false,
                is_verbatim: false,
                has_sections: false,
                comment: None,
            },
            skipped: None,
            extensions: &["in"],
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
        let is_same =
            |a: &str, b: &str| a == b || self.tidying.ignores_case && a.eq_ignore_ascii_case(b);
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

    /// The case before the terminator, if a trimmed line ends with an inline terminator.
    #[inline]
    pub(super) fn before_inline_terminator<'a>(&self, line: &'a str) -> Option<&'a str> {
        let terminator = self.terminator.filter(|_| self.ends_inline)?;
        line.strip_suffix(terminator).filter(|case| case.ends_with(is_blank))
    }

    /// Whether the fast path for grids may be used. It assumes that a line of two positive numbers
    /// always starts a grid, and that each of the following lines is a row.
    pub(super) fn trusts_sizes(&self) -> bool {
        let terminator = self.terminator.and_then(Size::parse);
        matches!(self.shape, Shape::Grids)
            && terminator.is_none_or(|size| size.rows == 0 || size.columns == 0)
            && self.tidying.comment.is_none()
            && self.skipped.is_none()
    }

    /// Whether a trimmed line above the first case looks like a title.
    pub(super) fn is_title(&self, line: &str) -> bool {
        // With the terminator `#`, a line `# my tests` above the cases is a title.
        let seems_to_end = self.after_terminator(line).is_some_and(|rest| !rest.is_empty());
        seems_to_end && !matches!(self.titles, Titles::None)
            || self.titles.include(line, self.starts_with_number())
    }

    /// Whether only the puzzle can tell a title from the start of its input.
    pub(super) fn may_start_like_title(&self) -> bool {
        matches!(self.titles, Titles::Headings) && !self.starts_with_number()
    }

    fn starts_with_number(&self) -> bool {
        self.header.is_none() && (self.is_counted || matches!(self.shape, Shape::Grids))
    }

    pub(crate) fn is_one_case(&self) -> bool {
        matches!(self.shape, Shape::File)
    }

    /// The text between one generated case and the next.
    pub(crate) fn separator(&self) -> &'static str {
        if matches!(self.shape, Shape::Paragraphs) { "\n" } else { "" }
    }

    /// Why a valid file cannot have this many cases, if it cannot.
    pub(crate) fn objection_to(&self, cases: u64) -> Option<&'static str> {
        if self.is_one_case() && cases != 1 {
            return Some("a file of this puzzle holds just one case");
        }
        let would_be_empty = cases == 0 && !self.is_counted && self.terminator.is_none();
        would_be_empty.then_some("a file of this puzzle holds at least one case")
    }
}
