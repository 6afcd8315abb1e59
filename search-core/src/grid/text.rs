//! Grids of ASCII characters, from text and back. The harness adds stricter parsers, whose errors
//! point into the input file.

use std::borrow::Cow;
use std::fmt::{self, Write};

use super::cells::Grid;
use super::error::GridError;
use super::shape::Shape;

impl<'a> Grid<'a> {
    /// Reads a row from each line. Every character is a cell, even a space. Lines may end in CRLF,
    /// and a byte order mark and empty lines around the grid are skipped.
    ///
    /// In a puzzle of the harness, use `Grid::parse`, which also checks the characters.
    ///
    /// # Errors
    ///
    /// If there are no rows, if they differ in length, or at a character that is not printable ASCII.
    pub fn from_text(text: &'a str) -> Result<Self, GridError> {
        let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']);
        let lines = text.lines().zip(1..).skip_while(|(line, _)| line.is_empty());
        let Some((first, _)) = lines.clone().next() else {
            return Err(GridError("the grid has no rows".into()));
        };
        for (line, number) in lines.clone() {
            check_row(line, number, first.len())?;
        }
        let size = [lines.clone().count(), first.len()];
        let bytes = if text.contains('\r') {
            Vec::from_iter(lines.map(|(line, _)| line)).join("\n").into_bytes().into()
        } else {
            text.trim_start_matches('\n').as_bytes().into()
        };
        Ok(Self::from_lines(bytes, size))
    }

    /// The cells, row by row. If the grid was read from text, a `\n` lies between the rows: it is
    /// then a strided array, with `columns() + 1` bytes to a row.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.cells
    }

    /// `bytes` must be the rows of a grid of this `size`, with one `\n` between them.
    #[inline]
    pub(crate) fn from_lines(bytes: Cow<'a, [u8]>, size @ [_, columns]: [usize; 2]) -> Self {
        Self { to_char: Some(char::from), ..Self::new(bytes, Shape::new(size), columns + 1) }
    }
}

fn check_row(line: &str, number: usize, columns: usize) -> Result<(), GridError> {
    let fault = match line.chars().zip(1..).find(|(cell, _)| !matches!(cell, ' '..='~')) {
        Some((cell, column)) => format!(", column {column}: {cell:?} is not printable ASCII"),
        None if line.len() == columns => return Ok(()),
        None => format!(": this row has length {}, but the first has length {columns}", line.len()),
    };
    Err(GridError(format!("line {number}{fault}")))
}

/// The rows, with a line end between them.
impl fmt::Display for Grid<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, row) in self.row_slices().enumerate() {
            if index > 0 {
                f.write_char('\n')?;
            }
            row.iter().try_for_each(|&cell| f.write_char(cell.into()))?;
        }
        Ok(())
    }
}
