//! How a puzzle's output is laid out.

use std::fmt::Write;

/// What stands around each answer, and around `error` and `stopped` in its place.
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
    pub(crate) is_one_line: bool,
    pub(crate) heading: &'static str,
    pub(crate) gap: Gap,
}

/// Where the blank lines go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    None,
    Between,
    After,
}

impl Layout {
    /// Each answer is one line. One of more lines is an error, since it would shift the rest.
    pub const fn line() -> Self {
        Self { is_one_line: true, heading: "", gap: Gap::None }
    }

    /// An answer has any number of lines, or none if it is empty. Its last line end is optional.
    pub const fn lines() -> Self {
        Self { is_one_line: false, ..Self::line() }
    }

    /// Each answer follows this text, in which `{}` is the case's number in its file, from 1.
    pub const fn heading(self, heading: &'static str) -> Self {
        Self { heading, ..self }
    }

    /// A blank line stands between one answer and the next.
    pub const fn blank_between(self) -> Self {
        Self { gap: Gap::Between, ..self }
    }

    /// A blank line follows each answer, the last one too.
    pub const fn blank_after(self) -> Self {
        Self { gap: Gap::After, ..self }
    }

    /// Appends the heading of the case with this `number`.
    #[inline]
    pub(crate) fn write_heading(&self, number: u64, output: &mut String) {
        if !self.heading.is_empty() {
            _ = match self.heading.split_once("{}") {
                Some((before, after)) => write!(output, "{before}{number}{after}"),
                None => output.write_str(self.heading),
            };
        }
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
