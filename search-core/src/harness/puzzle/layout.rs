//! How a puzzle's output is laid out.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

/// The headings and blank lines around each answer. A case without an answer prints `error` or
/// `stopped` in the same layout.
///
/// ```
/// use search_core::harness::Layout;
///
/// const NUMBERED: Layout = Layout::line().heading("Case {}: ");
/// const ROUTES: Layout = Layout::lines().heading("Maze #{}\n").blank_after();
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Layout {
    /// Whether an answer is exactly one line, or one line for each of its parts.
    pub(crate) is_one_line: bool,
    pub(crate) has_parts: bool,
    pub(crate) heading: &'static str,
    /// The number in the first heading of a file.
    pub(crate) first_number: u64,
    pub(crate) gap: Gap,
    pub(crate) split: Option<fn(&str, &str) -> bool>,
}

/// Where the blank lines go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    None,
    Between,
    After,
}

/// One part of an answer in two parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Part {
    First = 1,
    Second = 2,
}

impl Layout {
    /// Each answer is one line. An answer of several lines is an error, since it would shift the
    /// answers after it.
    pub const fn line() -> Self {
        Self {
            is_one_line: true,
            has_parts: false,
            heading: "",
            first_number: 1,
            gap: Gap::None,
            split: None,
        }
    }

    /// An answer may have any number of lines. It need not end with a newline. An empty answer
    /// prints no line.
    pub const fn lines() -> Self {
        Self { is_one_line: false, ..Self::line() }
    }

    /// Each answer is two lines, from [`Context::parts`](crate::harness::Context::parts), and the
    /// program has the option `--part`. A case without an answer also prints a line for each part.
    /// If the whole file is one case, the second part may have several lines, such as a picture.
    ///
    /// A [checker](crate::harness::Extras::checker) gets both parts, or just one under `--part`.
    pub const fn parts() -> Self {
        Self { has_parts: true, ..Self::line() }
    }

    /// Prints `heading` before each answer. `{}` in it is replaced by the case's number in its file,
    /// counting from 1.
    pub const fn heading(self, heading: &'static str) -> Self {
        Self { heading, ..self }
    }

    /// Makes the [`heading`](Self::heading) count the cases from `first`, such as 0. Messages and
    /// options such as `--cases` still count from 1.
    pub const fn counting_from(self, first: u64) -> Self {
        Self { first_number: first, ..self }
    }

    /// Prints a blank line between one answer and the next.
    pub const fn blank_between(self) -> Self {
        Self { gap: Gap::Between, ..self }
    }

    /// Prints a blank line after each answer, including the last.
    pub const fn blank_after(self) -> Self {
        Self { gap: Gap::After, ..self }
    }

    /// Says how to split a file of known answers into cases: an answer ends after `line` if
    /// `is_end(line, next_line)` is true. You need this only if answers have several lines, and
    /// neither a heading nor a blank line separates them.
    pub const fn split_when(self, is_end: fn(&str, &str) -> bool) -> Self {
        Self { split: Some(is_end), ..self }
    }

    /// Whether a heading, a blank line or `split_when` shows where an answer ends.
    pub(crate) fn has_marks(&self) -> bool {
        !self.heading.is_empty() || self.gap != Gap::None || self.split.is_some()
    }

    /// How many lines an answer has in a run that asks for `only` one part, or for all of them. An
    /// answer without parts counts as one part.
    pub(crate) fn parts_printed(&self, only: Option<Part>) -> usize {
        if self.has_parts && only.is_none() { 2 } else { 1 }
    }

    /// The parts that must be one line. A longer part would shift whatever is printed after it.
    pub(crate) fn one_line_parts(&self, is_one_case: bool) -> &'static [Part] {
        match (self.has_parts, is_one_case) {
            (false, _) => &[],
            (true, true) => &[Part::First],
            (true, false) => &[Part::First, Part::Second],
        }
    }

    /// Cuts the `output` of the case with this `number` down to one `part`. Returns `None` if
    /// `output` does not have two parts in this layout.
    pub(crate) fn select(&self, part: Part, number: u64, output: &str) -> Option<String> {
        let (mut heading, mut selected) = (String::new(), String::new());
        self.write_heading(number, &mut heading);
        let answer = self.unframe(number == 1, output)?.strip_prefix(&heading)?;
        let (first, second) = answer.split_once('\n')?;
        let line = if part == Part::First { first } else { second };
        self.frame(number == 1, &mut selected, |text| text.extend([&heading, line]));
        Some(selected)
    }

    /// Undoes [`frame`](Self::frame): gives the heading and the answer in one case's `output`.
    pub(crate) fn unframe<'a>(&self, is_first: bool, output: &'a str) -> Option<&'a str> {
        let text = match self.gap {
            Gap::Between if !is_first => output.strip_prefix('\n')?,
            Gap::After => {
                output.strip_suffix('\n').filter(|text| text.is_empty() || text.ends_with('\n'))?
            }
            Gap::None | Gap::Between => output,
        };
        Some(text.strip_suffix('\n').unwrap_or(text))
    }

    /// Appends the heading of the case with this `number`.
    #[inline(always)]
    pub(crate) fn write_heading(&self, number: u64, output: &mut String) {
        if !self.heading.is_empty() {
            self.write_numbered((number - 1).saturating_add(self.first_number), output);
        }
    }

    fn write_numbered(&self, number: u64, output: &mut String) {
        _ = match self.heading.split_once("{}") {
            Some((before, after)) => write!(output, "{before}{number}{after}"),
            None => output.write_str(self.heading),
        };
    }

    /// Appends a case's whole output. `write_text` appends its heading and its answer.
    #[inline]
    pub(crate) fn frame<T>(
        &self,
        is_first: bool,
        output: &mut String,
        write_text: impl FnOnce(&mut String) -> T,
    ) -> T {
        if self.gap == Gap::Between && !is_first {
            output.push('\n');
        }
        let start = output.len();
        let result = write_text(output);
        if self.is_one_line || output.len() > start {
            output.push('\n');
        }
        if self.gap == Gap::After {
            output.push('\n');
        }
        result
    }
}
