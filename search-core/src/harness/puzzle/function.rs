//! A puzzle that is one function.

use std::fmt::Display;

use serde::Serialize;

use super::context::Context;
use super::definition::Puzzle;
use super::failure::Failure;
use super::layout::Layout;
use super::parts::Parts;
use crate::harness::input::Framing;

/// Makes a puzzle from the program's `name`, the `framing` of its input, and a function that
/// [solves](Puzzle::solve) one case.
///
/// The function returns an `Option`, which is printed on one line, or [`Parts`], which is printed
/// on two. For another layout, for options, or to keep tables between cases, implement [`Puzzle`].
///
/// ```
/// use search_core::harness::{self, Context, Failure, Framing, integers, puzzle};
///
/// fn area(case: &str, _: &mut Context) -> Result<Option<u64>, Failure> {
///     let [width, height]: [u32; 2] = integers(case, "a length")?;
///     Ok(Some(u64::from(width) * u64::from(height)))
/// }
///
/// // A program is `fn main() -> ExitCode { harness::main(areas) }`.
/// let areas = puzzle("area", Framing::lines(), area);
/// assert_eq!(harness::solve(areas, "2x3\n4x5\n".as_bytes()).answers, "6\n20\n");
/// ```
///
/// Read the name and the framing of such a puzzle with [`Puzzle::program_name`] and
/// [`Puzzle::input_framing`]. They are not constants, so code that reads its [`Puzzle::NAME`] or
/// [`Puzzle::FRAMING`] does not build.
pub fn puzzle<R: Reply>(
    name: &'static str,
    framing: Framing,
    solve: impl Fn(&str, &mut Context) -> Result<R, Failure> + Clone + Send + 'static,
) -> impl Puzzle<Answer = R::Answer> {
    Function { name, framing, solve }
}

/// What a puzzle's function may return. The type decides the layout of the output.
#[diagnostic::on_unimplemented(
    message = "a puzzle's function cannot return `Ok` of `{Self}`",
    note = "return `Ok(Some(answer))`, where the answer is `Display + Serialize`, or `cx.parts(…)`"
)]
pub trait Reply {
    const LAYOUT: Layout;
    type Answer: Display + Serialize;

    /// `None` means that the case has no solution.
    fn into_answer(self) -> Option<Self::Answer>;
}

impl<T: Display + Serialize> Reply for Option<T> {
    const LAYOUT: Layout = Layout::line();
    type Answer = T;

    fn into_answer(self) -> Self {
        self
    }
}

impl<A: Serialize, B: Serialize> Reply for Parts<A, B> {
    const LAYOUT: Layout = Layout::parts();
    type Answer = Self;

    fn into_answer(self) -> Option<Self> {
        self.if_solved()
    }
}

#[derive(Clone)]
struct Function<F> {
    name: &'static str,
    framing: Framing,
    solve: F,
}

impl<R, F> Puzzle for Function<F>
where
    R: Reply,
    F: Fn(&str, &mut Context) -> Result<R, Failure> + Clone + Send + 'static,
{
    // The compiler evaluates these two only where they are read, so such code fails to build.
    const NAME: &str = panic!("a puzzle made from a function has no constant name");
    const FRAMING: Framing = panic!("a puzzle made from a function has no constant framing");

    const ABOUT: &str = "Answers the cases of a puzzle";
    const LAYOUT: Layout = R::LAYOUT;
    type Answer = R::Answer;

    fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<R::Answer>, Failure> {
        (self.solve)(case, cx).map(R::into_answer)
    }

    fn program_name(&self) -> &'static str {
        self.name
    }

    fn input_framing(&self) -> Framing {
        self.framing
    }
}
