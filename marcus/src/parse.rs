//! From a tidy case to an array that borrows its text.

use ndarray::{ArrayView2, ShapeBuilder};
use search_core::harness::{Diagnostic, Grid};

use crate::Word;
use crate::crossing::Crossing;
use crate::pavement::{DESTINATION, START, STONES};

#[derive(Debug)]
pub struct Parsed<'a> {
    pub grid: Grid<'a>,
    pub start: [usize; 2],
}

impl<'a> Parsed<'a> {
    #[inline(always)]
    pub fn new(case: &'a str) -> Result<Self, Diagnostic> {
        let grid = Grid::parse_sized(case, &STONES)?;
        let start = grid.only(START).map_err(|error| bad_start(case, error))?;
        if grid.positions(DESTINATION).next().is_none() {
            let error = Diagnostic::at(case, "there is no `#`");
            return Err(error.hint("Indy's destination is a stone `#`"));
        }
        Ok(Self { grid, start })
    }

    /// The stones where they lie in the text: the stride passes over each line end.
    #[inline]
    pub fn stones(&self) -> ArrayView2<'_, u8> {
        let (rows, columns) = (self.grid.rows(), self.grid.columns());
        ArrayView2::from_shape((rows, columns).strides((columns + 1, 1)), self.grid.as_bytes())
            .expect("a grid has all its rows")
    }

    #[inline]
    pub fn crossing<'b>(&'b self, word: &'b Word) -> Crossing<'b> {
        Crossing::new(self.stones(), self.start, word)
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
pub fn stray_hint(line: &str) -> Option<&'static str> {
    let is_labyrinth = line.contains(':') && line.contains('.');
    is_labyrinth.then_some("this looks like another puzzle's input, such as that of `minotaur`")
}
