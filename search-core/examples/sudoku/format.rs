//! The ways in which collections write a puzzle: on one line, or as nine lines of nine cells.

use search_core::harness::{Alphabet, Diagnostic, Framing};

use crate::model::{CELLS, Placement};

const SIDE: usize = 9;

const CELL_OR_SPACE: Alphabet = Alphabet::new("cell", "0-9. ");

/// Being verbatim, it counts a blank line as a row. So a grid that lacks a row is an error, and
/// does not borrow the first row of the next grid.
pub const FRAMING: Framing =
    Framing::blocks(lines_after).verbatim().comments("#").skip_lines(is_title);

/// A line of nine cells is the first row of a grid. Any other line is a whole puzzle.
fn lines_after(line: &str) -> usize {
    if cells(first_column(line)).count() == SIDE { SIDE - 1 } else { 0 }
}

/// Whether `line` is a title such as `Grid 01`, or the header of a CSV file. A puzzle with letters
/// for its empty cells, such as `xx3x2x6xx`, is no title: it must get an error.
fn is_title(line: &str) -> bool {
    let mut letters = first_column(line).chars().take_while(|c| c.is_alphabetic());
    let starts_with_word = letters.next().is_some_and(|first| letters.any(|c| c != first));
    starts_with_word && line.matches(|c: char| c.is_ascii_digit() || c == '.').count() < CELLS / 2
}

/// The line without any further columns, such as the solution, and without the quotes of CSV.
fn first_column(line: &str) -> &str {
    let line = line.trim();
    line.split([':', ',', ';', '\t']).next().unwrap_or(line).trim().trim_matches('"')
}

fn cells(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&c| c != ' ')
}

/// The clues of a puzzle.
pub fn parse(case: &str) -> Result<Vec<Placement>, Diagnostic> {
    let rows = Vec::from_iter(case.split('\n').map(first_column));
    let (what, width) = if rows.len() == 1 { ("puzzle", CELLS) } else { ("row", SIDE) };
    for row in &rows {
        CELL_OR_SPACE.check(row)?;
        let found = cells(row).count();
        if found != width {
            return Err(Diagnostic::at(
                row,
                format!("a {what} has {width} cells, and this has {found}"),
            ));
        }
    }
    if rows.len() * width != CELLS {
        let message = format!("a grid has {SIDE} rows, and this has {}", rows.len());
        return Err(Diagnostic::at(rows[0], message));
    }
    let symbols = (0..).zip(rows.into_iter().flat_map(cells));
    let clues = symbols.filter(|(_, symbol)| ('1'..='9').contains(symbol));
    Ok(clues.map(|(cell, symbol)| Placement { cell, digit: symbol as u8 - b'0' }).collect())
}
