//! A puzzle that is one function.

use std::fmt::Display;

use serde::Serialize;

use super::context::Context;
use super::definition::{Puzzle, describe};
use super::extras::Extras;
use super::failure::Failure;
use super::layout::Layout;
use super::parts::Parts;
use super::program::{Description, Program};
use crate::harness::input::Framing;

/// Makes a puzzle from the program's `name`, the `framing` of its input, and a function that
/// [solves](Puzzle::solve) one case.
///
/// The function returns an `Option`, which is printed on one line, or [`Parts`], which is printed
/// on two. The methods of [`FnPuzzle`] add a layout, a checker and more. To keep options or tables
/// between cases, implement [`Puzzle`].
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
pub fn puzzle<R, F>(name: &'static str, framing: Framing, solve: F) -> FnPuzzle<F>
where
    R: Reply,
    F: Fn(&str, &mut Context) -> Result<R, Failure> + Clone + Send + 'static,
{
    FnPuzzle { description: Description { name, framing, ..describe::<FnPuzzle<F>>() }, solve }
}

/// A [`Puzzle`] that [`puzzle`] has made from a function.
///
/// ```
/// use search_core::harness::{self, Context, Extras, Failure, Framing, Layout, puzzle, value};
///
/// fn root(case: &str, _: &mut Context) -> Result<Option<f64>, Failure> {
///     let square: f64 = value(case, "a number")?;
///     Ok((square >= 0.0).then(|| square.sqrt()))
/// }
///
/// let roots = puzzle("root", Framing::lines(), root)
///     .with_layout(Layout::line().heading("Case {}: "))
///     .with_unsolvable("impossible")
///     .with_extras(Extras::new().tolerance(1e-6, 1e-6));
/// assert_eq!(harness::solve(roots, "9\n-1\n".as_bytes()).answers, "Case 1: 3\nCase 2: impossible\n");
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct FnPuzzle<F> {
    description: Description,
    solve: F,
}

impl<F> FnPuzzle<F> {
    /// Sets the line that `--help` starts with.
    pub fn with_about(mut self, about: &'static str) -> Self {
        self.description.about = about;
        self
    }

    /// Sets the headings and blank lines around the answers. If the function returns [`Parts`], an
    /// answer still has a line for each part.
    pub fn with_layout(mut self, layout: Layout) -> Self {
        self.description.layout = match self.description.layout.has_parts {
            true => Layout { has_parts: true, is_one_line: true, ..layout },
            false => layout,
        };
        self
    }

    /// Sets what is printed for a case with no solution.
    pub fn with_unsolvable(mut self, text: &'static str) -> Self {
        self.description.unsolvable = text;
        self
    }

    /// Sets the searches that `--algorithm` offers, as [`Puzzle::ALGORITHMS`] does.
    pub fn with_algorithms(mut self, names: &'static [&'static str]) -> Self {
        self.description.algorithms = names;
        self
    }

    /// Sets the checker, the generator and the other [`Extras`]. Their functions can ignore their
    /// first argument, which is this puzzle.
    pub fn with_extras(mut self, extras: Extras<Self>) -> Self {
        self.description.hooks = extras.hooks;
        self
    }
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

/// The constants are only what [`puzzle`] starts from. The value holds the real name and framing.
impl<R, F> Puzzle for FnPuzzle<F>
where
    R: Reply,
    F: Fn(&str, &mut Context) -> Result<R, Failure> + Clone + Send + 'static,
{
    const NAME: &str = "puzzle";
    const ABOUT: &str = "Answers the cases of a puzzle";
    const FRAMING: Framing = Framing::lines();
    const LAYOUT: Layout = R::LAYOUT;
    type Answer = R::Answer;

    fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<R::Answer>, Failure> {
        (self.solve)(case, cx).map(R::into_answer)
    }

    fn into_program(self) -> Program {
        Program { description: self.description.clone().into(), code: Box::new(self) }
    }
}
