//! An answer in two parts.

use std::fmt::{self, Display};

use serde::Serialize;
use serde_json::value::to_raw_value;

use super::context::Context;
use super::failure::Failure;
use super::layout::Part;

/// The answers to two questions about one case, from [`Context::parts`].
///
/// As text, each part is a line. In JSON it is `{"part1": …, "part2": …}`, where a part with no
/// solution is null. A part that `--part` left out has neither a line nor a field.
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
    /// first part, the second is not tried. After a failure of the second, the text output still
    /// has the answer to the first. The JSON record has it only if the second part was stopped.
    pub fn parts<A: Display + Serialize, B: Display>(
        &mut self,
        first: impl FnOnce(&mut Self) -> Result<Option<A>, Failure>,
        second: impl FnOnce(&mut Self) -> Result<Option<B>, Failure>,
    ) -> Result<Parts<A, B>, Failure> {
        self.notes.parts.lines.clear();
        let part1 = self.part(Part::First, first)?;
        let so_far = Parts { part1, part2: None::<Option<()>>, text: String::new() };
        if self.notes.parts.only.is_none() {
            self.notes.parts.first = to_raw_value(&so_far).ok();
        }
        let part2 = self.part(Part::Second, second)?;
        Ok(Parts { part1: so_far.part1, part2, text: self.notes.parts.lines.join("\n") })
    }

    /// Works out one part and notes its line, unless only the other part is wanted.
    fn part<T: Display>(
        &mut self,
        part: Part,
        solve: impl FnOnce(&mut Self) -> Result<Option<T>, Failure>,
    ) -> Result<Option<Option<T>>, Failure> {
        if self.notes.parts.only.is_some_and(|only| only != part) {
            return Ok(None);
        }
        let answer = solve(self)?;
        // An answer that comes from a query which the budget cut short may be wrong.
        if let Some(reason) = self.stop() {
            return Err(reason.into());
        }
        let line = match (&answer, self.notes.unsolvable.take()) {
            (Some(answer), _) => answer.to_string(),
            (None, own_text) => own_text.unwrap_or_else(|| self.notes.parts.unsolvable.into()),
        };
        self.notes.parts.lines.push(line);
        Ok(Some(answer))
    }
}
