//! What the harness asks of a puzzle.

use std::fmt::{Display, Write};

use serde::Serialize;

use super::context::Context;
use super::extras::Extras;
use super::failure::Failure;
use super::layout::Layout;
use crate::harness::input::Framing;

/// A kind of puzzle: how its input is cut into cases, and how to answer one.
///
/// Each thread works on a clone. Put large shared data in an `Arc`. For millions of small cases, keep
/// searchers and buffers in the value, so that their memory is reused. An answer must not depend on earlier cases.
pub trait Puzzle: Clone + Send + 'static {
    /// The program's name.
    const NAME: &str;
    /// One line for `--help`.
    const ABOUT: &str;
    /// Where each case starts and ends.
    const FRAMING: Framing;
    /// How the answers are set out. By default each is one line.
    const LAYOUT: Layout = Layout::line();
    /// What is printed for a case with no solution.
    const UNSOLVABLE: &str = "unsolvable";
    /// The names of the searches that `--algorithm` offers, for [`Context::algorithm`]. The first
    /// is the default.
    const ALGORITHMS: &[&str] = &[];

    /// A solution. `Display` gives its text, and `Serialize` its JSON.
    ///
    /// A number, a `String` or a [`Spaced`](crate::harness::Spaced) list will do. To derive `Serialize`
    /// without depending on serde, use the [re-export](crate::harness::serde), and add
    /// `#[serde(crate = "search_core::harness::serde")]`.
    type Answer: Display + Serialize;

    /// Parses and solves one case. `None` means that it has no solution.
    ///
    /// Unless the framing is [verbatim](Framing::verbatim), `case` is tidy, whatever the file
    /// looked like: its lines are trimmed, none is blank, `\n` comes only between them, and the only
    /// other white space is the plain space. Search through `cx`, so that budgets, counts,
    /// `explain` and `audit` work. Parse with a [`Scanner`](crate::harness::Scanner), or with
    /// [`fields`](crate::harness::fields), [`number`](crate::harness::number) and
    /// [`Grid`](crate::harness::Grid), whose errors know their place.
    ///
    /// # Errors
    ///
    /// `?` turns a [`Diagnostic`](crate::harness::Diagnostic) or a search's [`Error`](crate::Error) into a [`Failure`], which costs this case
    /// alone. So does a panic.
    fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<Self::Answer>, Failure>;

    /// Reads a file's [header](Framing::header), and keeps what its cases need. This runs once for
    /// each file and on no case's clock. Each thread then gets a clone.
    ///
    /// # Errors
    ///
    /// A failure here is that of every case of the file.
    #[allow(unused_variables)]
    fn prepare(&mut self, header: &str) -> Result<(), Failure> {
        Ok(())
    }

    /// Appends what `Display` would. Override it only if formatting shows in a profile.
    fn print(answer: &Self::Answer, line: &mut String) {
        _ = write!(line, "{answer}");
    }

    /// Options of the puzzle's own, a checker, a validator, a generator, and better explanations.
    fn extras() -> Extras<Self> {
        Extras::new()
    }
}
