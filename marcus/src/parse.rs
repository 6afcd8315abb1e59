//! Parses a tidy case into an array that borrows its text.

use std::str::FromStr;

use ndarray::{ArrayView2, ShapeBuilder};
use search_core::harness::{Diagnostic, Framing, Grid, ParseError};

use crate::model::crossing::Crossing;
use crate::model::pavement::Pavement;
use crate::model::stone::{DESTINATION, START, STONES, Stone, place};
use crate::model::word::Word;

pub const FRAMING: Framing =
    Framing::grids().counted().ignore_case().skip_prose().stray_hint(stray_hint);

/// Accepts whatever the program does, such as lower case and spaces between the stones.
impl FromStr for Pavement {
    type Err = ParseError;

    fn from_str(case: &str) -> Result<Self, ParseError> {
        FRAMING.read_case(case, |case| {
            let stones = Parsed::new(case)?.stones().to_owned();
            Self::new(stones).map_err(|error| Diagnostic::at(case, error.to_string()))
        })
    }
}

#[derive(Debug)]
pub struct Parsed<'a> {
    pub grid: Grid<'a>,
    pub start: Stone,
}

impl<'a> Parsed<'a> {
    // Inlining saves copying the grid out of the result, which is about 3% of a case.
    #[inline(always)]
    pub fn new(case: &'a str) -> Result<Self, Diagnostic> {
        let grid = Grid::parse_sized(case, &STONES)?;
        let start = grid.only(START).map_err(|error| bad_start(case, error))?;
        if !grid.as_bytes().contains(&DESTINATION) {
            let error = Diagnostic::at(case, "there is no `#`");
            return Err(error.hint("Indy's destination is a stone `#`"));
        }
        Ok(Self { grid, start })
    }

    /// A view of the stones directly in the text. Its row stride skips the line ends.
    pub fn stones(&self) -> ArrayView2<'_, u8> {
        let (rows, columns) = (self.grid.rows(), self.grid.columns());
        ArrayView2::from_shape((rows, columns).strides((columns + 1, 1)), self.grid.as_bytes())
            .expect("a grid has all its rows")
    }

    pub fn crossing<'b>(&'b self, word: &'b Word) -> Crossing<'b> {
        Crossing::new(self.stones(), self.start, word)
    }

    /// The warning for a case with no path, at the stone where Indy gets furthest.
    #[cold]
    pub fn no_path(&self, word: &Word) -> Diagnostic {
        let indy = self.crossing(word).furthest();
        let (at, lacking) = (place(indy.stone()), char::from(word.stones()[indy.steps()]));
        let message = format!("no path: Indy gets stuck at {at}, with no `{lacking}` to step on");
        Diagnostic::at(self.grid.source(indy.stone()), message)
    }
}

/// A missing `@` is the fault of the whole case, not of its first row.
#[cold]
fn bad_start(case: &str, error: Diagnostic) -> Diagnostic {
    let is_missing = !case.contains(char::from(START));
    let error = if is_missing { Diagnostic::at(case, error.to_string()) } else { error };
    error.hint("Indy starts on the one stone `@`")
}

/// The hint for a line that belongs to no case.
fn stray_hint(line: &str) -> Option<&'static str> {
    let is_labyrinth = line.contains(':') && line.contains('.');
    is_labyrinth.then_some("this looks like another puzzle's input, such as that of `minotaur`")
}
