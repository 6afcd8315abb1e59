//! An answer in two parts.

use std::fmt::{self, Display};

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::context::Context;
use super::failure::Failure;
use super::layout::Part;
use super::notes::FinishedPart;

/// The answers to two questions about one case, from [`Context::parts`].
///
/// As text, each part is a line. In JSON it is `{"part1": …, "part2": …}`, where a part with no
/// solution is null. A part that `--part` left out has neither a line nor a field.
///
/// | The parts | JSON `status` | JSON `answer` |
/// | --- | --- | --- |
/// | Both have a solution | `solved` | `{"part1":7036,"part2":45}` |
/// | Only the first has a solution | `solved` | `{"part1":7036,"part2":null}` |
/// | Neither has a solution | `unsolvable` | `null` |
/// | The second was stopped, or failed | `stopped`, or `error` | `{"part1":7036}` |
///
/// In CSV, `text` holds both lines.
///
/// A file of known answers has two lines for each case, and `check --part N` compares only line N
/// of the two. If the input is one case and you know only its first answer, a file with that one
/// line is enough for `check --part 1`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Parts<A, B> {
    // The outer option is `None` if the part was left out, and the inner if it has no solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    part1: Option<Option<A>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    part2: Option<Option<B>>,
    #[serde(skip)]
    text: String,
}

impl<A, B> Parts<A, B> {
    /// Returns `None` if no part has a solution, so that the case counts as unsolvable. The result
    /// is what [`Puzzle::solve`](crate::harness::Puzzle::solve) returns.
    pub fn if_solved(self) -> Option<Self> {
        (matches!(self.part1, Some(Some(_))) || matches!(self.part2, Some(Some(_)))).then_some(self)
    }
}

impl<A, B> Display for Parts<A, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Context {
    /// Answers two questions about a case, as in Advent of Code. Each closure returns its answer,
    /// or `None` if its part has no solution. With `--part N`, only that closure is called.
    ///
    /// ```
    /// use search_core::harness::{self, Context, Failure, Framing, Parts, integer_list, puzzle};
    ///
    /// fn solve(case: &str, cx: &mut Context) -> Result<Parts<usize, i32>, Failure> {
    ///     let depths: Vec<i32> = integer_list(case, "a depth")?;
    ///     cx.parts(|_| Ok(Some(depths.len())), |_| Ok(depths.iter().copied().max()))
    /// }
    ///
    /// let sonar = puzzle("sonar", Framing::file(), solve);
    /// assert_eq!(harness::solve(sonar, "7, 12, 9".as_bytes()).answers, "3\n12\n");
    /// ```
    ///
    /// A type that implements [`Puzzle`](crate::harness::Puzzle) sets its layout to
    /// [`Layout::parts`](crate::harness::Layout::parts), and returns
    /// `Ok(cx.parts(…)?.if_solved())`.
    ///
    /// # Errors
    ///
    /// If a part fails or is stopped. The parts share the case's budget. After a failure of the
    /// first part, the second is not tried. After a failure of the second, the first is still
    /// printed.
    pub fn parts<A: Display + Serialize, B: Display>(
        &mut self,
        first: impl FnOnce(&mut Self) -> Result<Option<A>, Failure>,
        second: impl FnOnce(&mut Self) -> Result<Option<B>, Failure>,
    ) -> Result<Parts<A, B>, Failure> {
        self.notes.parts.clear();
        let only = self.settings.limits.part;
        let (mut part1, mut part2) = (None, None);
        if only != Some(Part::Second) {
            let answer = part1.insert(first(self)?).as_ref();
            let so_far =
                Parts { part1: Some(answer), part2: None::<Option<()>>, text: String::new() };
            let json = only.is_none().then(|| to_raw_value(&so_far).ok()).flatten();
            self.finish(Part::First, answer.map(A::to_string), json)?;
        }
        if only != Some(Part::First) {
            let answer = part2.insert(second(self)?).as_ref();
            self.finish(Part::Second, answer.map(B::to_string), None)?;
        }
        Ok(Parts { part1, part2, text: self.notes.text_of_parts() })
    }

    /// Hands a part over to the harness. `text` is `None` if the part has no solution.
    fn finish(
        &mut self,
        part: Part,
        text: Option<String>,
        answer_so_far: Option<Box<RawValue>>,
    ) -> Result<(), Failure> {
        // The puzzle may have ignored that the budget cut one of its queries short.
        if let Some(reason) = self.stop() {
            return Err(reason.into());
        }
        let own_text = self.notes.unsolvable.take();
        let mut text = text.or(own_text).unwrap_or_else(|| self.settings.unsolvable.into());
        text.truncate(text.strip_suffix('\n').unwrap_or(&text).len());
        if self.settings.one_line_parts.contains(&part) && text.contains(['\n', '\r']) {
            return Err(Failure::unwritable(format!("part {} is more than one line", part as u8)));
        }
        let finished = FinishedPart { text, answer_so_far };
        self.listener.iter().for_each(|listener| listener.on_part(&finished));
        self.notes.parts.push(finished);
        Ok(())
    }
}
