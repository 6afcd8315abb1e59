//! What the harness asks of a puzzle.

use std::fmt::{Display, Write};

use serde::Serialize;

use super::context::Context;
use super::extras::Extras;
use super::failure::Failure;
use super::json::{Json, to_json};
use super::layout::Layout;
use super::notes::UNSOLVABLE;
use super::program::{Code, Description, Program, Solvability};
use crate::harness::input::Framing;

/// A kind of puzzle: how its input is cut into cases, and how to answer one. For a puzzle that
/// is just one function, [`puzzle`](crate::harness::puzzle()) is shorter.
///
/// Each thread works on its own clone of the puzzle, so put large shared data in an `Arc`. For millions
/// of small cases, keep searchers and buffers in the puzzle's fields, so that their memory is reused.
/// An answer must not depend on which cases came before.
pub trait Puzzle: Clone + Send + 'static {
    /// The program's name.
    const NAME: &str;
    /// One line for `--help`.
    const ABOUT: &str;
    /// Where each case starts and ends.
    const FRAMING: Framing;
    /// How the answers are laid out. By default each is one line.
    const LAYOUT: Layout = Layout::line();
    /// What is printed for a case with no solution. The default is `unsolvable`.
    const UNSOLVABLE: &str = UNSOLVABLE;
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
    /// Unless the framing is [verbatim](Framing::verbatim), the harness has tidied `case`. Its lines
    /// are trimmed, none is blank, and they are joined by `\n`. The only other white space is the
    /// plain space. Only [`Framing::sections`] keeps an empty line between sections.
    ///
    /// Run searches through `cx`, so that budgets, counts, `explain` and `audit` work.
    ///
    /// Parse with a [`Scanner`](crate::harness::Scanner), or with
    /// [`fields`](crate::harness::fields), [`number`](crate::harness::number) and
    /// [`Grid`](crate::harness::Grid), because their errors give the line and column.
    ///
    /// # Errors
    ///
    /// `?` turns a [`Diagnostic`](crate::harness::Diagnostic) or a search's [`Error`](crate::Error)
    /// into a [`Failure`]. A failure or a panic affects only this case, and the run goes on.
    fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<Self::Answer>, Failure>;

    /// Reads a file's [header](Framing::header), and keeps what its cases need. This runs once for
    /// each file, and its time does not count towards any case's timeout. Each thread then gets a clone
    /// of the prepared puzzle.
    ///
    /// # Errors
    ///
    /// If this fails, every case of the file fails with the same error.
    #[allow(unused_variables)]
    fn prepare(&mut self, header: &str) -> Result<(), Failure> {
        Ok(())
    }

    /// Appends the answer's `Display` text to `line`. Override it only if a profile shows that
    /// formatting is slow.
    fn print(answer: &Self::Answer, line: &mut String) {
        _ = write!(line, "{answer}");
    }

    /// The optional parts: the puzzle's own options, a checker, a parser, a validator, a generator,
    /// and custom explanations.
    fn extras() -> Extras<Self> {
        Extras::new()
    }

    /// Hands the puzzle over to the harness.
    #[doc(hidden)]
    fn into_program(self) -> Program {
        Program { description: describe::<Self>().into(), code: Box::new(self) }
    }
}

pub(super) fn describe<P: Puzzle>() -> Description {
    Description {
        name: P::NAME,
        about: P::ABOUT,
        framing: P::FRAMING,
        layout: P::LAYOUT,
        unsolvable: P::UNSOLVABLE,
        algorithms: P::ALGORITHMS,
        hooks: P::extras().hooks,
    }
}

impl<P: Puzzle> Code for P {
    fn duplicate(&self) -> Box<dyn Code> {
        Box::new(self.clone())
    }

    fn read_header(&mut self, header: &str) -> Result<(), Failure> {
        self.prepare(header)
    }

    fn answer(
        &mut self,
        case: &str,
        cx: &mut Context,
        text: &mut String,
        json: Option<&mut Json>,
    ) -> Result<Solvability, Failure> {
        let Some(answer) = self.solve(case, cx)? else { return Ok(Solvability::Unsolvable) };
        P::print(&answer, text);
        if let Some(json) = json {
            *json = to_json(&answer);
        }
        Ok(Solvability::Solved)
    }
}
