//! What the harness asks of a puzzle.

use std::fmt::{self, Display, Write};

use serde::Serialize;

use super::{Context, Diagnostic, Extras, Framing};
use crate::{Error, Reason};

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
    /// What is printed for a case with no solution.
    const UNSOLVABLE: &str = "unsolvable";

    /// A solution. `Display` gives its one line of text, and `Serialize` its JSON.
    ///
    /// A number, a `String` or a [`Spaced`](super::Spaced) list will do. To derive `Serialize`
    /// without depending on serde, use the [re-export](super::serde), and add
    /// `#[serde(crate = "search_core::harness::serde")]`.
    type Answer: Display + Serialize;

    /// Parses and solves one case. `None` means that it has no solution.
    ///
    /// `case` is tidy, whatever the file looked like: its lines are trimmed, none is blank, `\n`
    /// comes only between them, and the only other white space is the plain space. Search through
    /// `cx`, so that budgets, counts, `explain` and `audit` work. Parse with [`fields`](super::fields),
    /// [`number`](super::number), [`value`](super::value) and [`Grid`](super::Grid), whose errors know their place.
    ///
    /// # Errors
    ///
    /// `?` turns a [`Diagnostic`] or a search's [`Error`] into a [`Failure`], which costs this case
    /// alone. So does a panic.
    fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<Self::Answer>, Failure>;

    /// Appends what `Display` would. Override it only if formatting shows in a profile.
    fn print(answer: &Self::Answer, line: &mut String) {
        _ = write!(line, "{answer}");
    }

    /// Options of the puzzle's own, a validator, a generator, and better explanations.
    fn extras() -> Extras<Self> {
        Extras::new()
    }
}

/// Why a case has no answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Failure {
    /// The case is malformed.
    Input(Diagnostic),
    /// The search failed, or with [`Error::Stopped`] ran out of budget.
    Search(Error),
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Input(diagnostic)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Search(error)
    }
}

impl From<Reason> for Failure {
    fn from(reason: Reason) -> Self {
        Self::Search(reason.into())
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(diagnostic) => diagnostic.fmt(f),
            Self::Search(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Failure {}
