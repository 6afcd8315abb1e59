//! The ways in which collections write a puzzle: on one line, or as nine lines of nine cells.

use search_core::harness::{Alphabet, Diagnostic, Framing, Scanner};

use crate::model::{CELLS, Placement};

const SIDE: usize = 9;

const CELL_OR_SPACE: Alphabet = Alphabet::new("cell", "0-9. ");

pub const FRAMING: Framing = Framing::scanned(cut).comments("#").skip_lines(is_title);

/// Reads one puzzle, and never fails: `parse` reports the mistakes. A grid ends early at a blank
/// line, a title or a puzzle on one line, so that a grid that lacks a row spoils no other puzzle.
fn cut(input: &mut Scanner) -> Result<(), Diagnostic> {
    if is_row(input.line("a puzzle")?) {
        std::iter::from_fn(|| input.line_if(is_row)).take(SIDE - 1).for_each(drop);
    }
    Ok(())
}

/// Whether `line` is meant as a row of a grid, even if it has a few cells too many or too few.
fn is_row(line: &str) -> bool {
    cells(first_column(line)).count() < 2 * SIDE && !is_title(line)
}

/// Whether `line` is a title such as `Grid 01`, or the header of a CSV file. A puzzle with letters
/// for its empty cells, such as `xx3x2x6xx`, or with a typing mistake, is no title: it must get an
/// error.
fn is_title(line: &str) -> bool {
    let column = first_column(line);
    let mut letters = column.chars().take_while(|c| c.is_alphabetic());
    let starts_with_word = letters.next().is_some_and(|first| letters.any(|c| c != first));
    let count_cells = |text: &str| text.matches(|c: char| c.is_ascii_digit() || c == '.').count();
    let is_like_puzzle =
        count_cells(line) >= CELLS / 2 || column.split(' ').any(|word| word.len() >= CELLS / 2);
    let is_like_row = column.len() == SIDE && count_cells(column) >= SIDE - 2;
    starts_with_word && !is_like_puzzle && !is_like_row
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
