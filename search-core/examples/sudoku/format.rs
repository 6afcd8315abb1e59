//! The ways in which collections write a puzzle: on one line, or as nine rows.

use search_core::harness::{Alphabet, Diagnostic, Framing, Scanner};

use crate::model::{CELLS, Placement};

const SIDE: usize = 9;

const CELL: Alphabet = Alphabet::new("cell", "0-9.");

/// What separates the columns of a table.
const SEPARATORS: [char; 4] = [',', ';', ':', '\t'];

pub const FRAMING: Framing =
    Framing::scanned(cut).comments("#").skip_lines(|line| is_title(line) || is_rule(line));

/// Reads one puzzle, and never fails: `parse` reports the mistakes. A grid ends early at a title or
/// a puzzle on one line, so that a grid that lacks a row spoils no other puzzle. It also ends at a
/// blank line, unless that lies between two bands of about three rows.
fn cut(input: &mut Scanner) -> Result<(), Diagnostic> {
    let is_band = |rows: &usize| (2..=4).contains(rows);
    let band = |input: &mut Scanner| block(input).filter(is_band);
    match input.attempt(block) {
        None => _ = input.line("a puzzle")?,
        Some(rows) if is_band(&rows) => _ = input.attempt(band).and_then(|_| input.attempt(band)),
        Some(_) => {}
    }
    Ok(())
}

/// Reads up to nine rows with no blank line between them, and returns how many.
fn block(input: &mut Scanner) -> Option<usize> {
    let first = std::iter::from_fn(|| input.line("a row").ok()).find(|line| !is_rule(line));
    first.filter(|line| is_row(line))?;
    let lines = std::iter::from_fn(|| input.line_if(|line| is_row(line) || is_rule(line)));
    Some(1 + lines.filter(|line| !is_rule(line)).take(SIDE - 1).count())
}

/// Whether `line` is meant as a row of a grid, even if it has a few cells too many or too few.
fn is_row(line: &str) -> bool {
    cells(line).len() < 2 * SIDE && !is_title(line)
}

/// Whether `line` is drawn between rows, as `---+---+---` is.
fn is_rule(line: &str) -> bool {
    let has_dashes = line.contains("--") || line.contains("- -") || line.contains("==");
    (has_dashes || line.contains(['─', '━', '═'])) && !line.contains(char::is_alphanumeric)
}

/// Whether `sign` is drawn between the cells of a row.
fn is_bar(sign: char) -> bool {
    matches!(sign, '|' | '!' | '/' | '─'..='╿')
}

/// Whether `line` is a title such as `Grid 01`, or the header of a CSV file. A puzzle with letters
/// for its empty cells, such as `xx3x2x6xx`, or with a typing mistake, is no title: it must get an
/// error.
fn is_title(line: &str) -> bool {
    let column = first_column(line).trim_start_matches('[');
    let mut letters = column.chars().take_while(|c| c.is_alphabetic());
    let starts_with_word = letters.next().is_some_and(|first| letters.any(|c| c != first));
    let count_cells = |text: &str| text.matches(|c: char| c.is_ascii_digit() || c == '.').count();
    let is_like_puzzle = count_cells(line) >= CELLS / 2 || long_word(line).is_some();
    let is_like_row = column.len() == SIDE && count_cells(column) >= SIDE - 2;
    starts_with_word && !is_like_puzzle && !is_like_row
}

/// The line without any further columns, and without the quotes of CSV.
fn first_column(line: &str) -> &str {
    line.trim().split(SEPARATORS).next().unwrap_or(line).trim().trim_matches('"')
}

fn is_gap(sign: char) -> bool {
    sign == ' ' || sign == '"' || is_bar(sign) || SEPARATORS.contains(&sign)
}

/// The word of `line` that is about as long as a whole puzzle. If the line has the solution too,
/// this is the word that has empty cells.
fn long_word(line: &str) -> Option<&str> {
    let mut words = line.split(is_gap).filter(|word| word.len().abs_diff(CELLS) < SIDE);
    let is_full =
        |word: &str| word.len() == CELLS && word.bytes().all(|c| matches!(c, b'1'..=b'9'));
    words.clone().find(|word| !is_full(word)).or_else(|| words.next())
}

/// The cells of a row or of a whole puzzle, without whatever else is on the line.
fn cells(line: &str) -> Vec<&str> {
    let signs = |text| Vec::from_iter(str::matches(text, |sign| !is_gap(sign)));
    if let Some(word) = long_word(line) {
        return signs(word);
    }
    // Where each cell has a box or a column of its own, an empty one may be left blank.
    let boxes = Vec::from_iter(line.trim().split(is_bar).filter(|cell| !cell.is_empty()));
    for fields in [boxes, line.split(SEPARATORS).collect()] {
        if fields.len() == SIDE && fields.iter().all(|field| field.trim().len() <= 1) {
            return fields.into_iter().map(str::trim).collect();
        }
    }
    let column = signs(first_column(line));
    if [SIDE, CELLS].contains(&column.len()) { column } else { signs(line) }
}

/// The clues of a puzzle.
pub fn parse(case: &str) -> Result<Vec<Placement>, Diagnostic> {
    let rows = case.split('\n').filter(|line| !line.trim().is_empty() && !is_rule(line));
    let count = rows.clone().count();
    let (what, width) = if count == 1 { ("puzzle", CELLS) } else { ("row", SIDE) };
    let mut symbols = Vec::new();
    for row in rows {
        let cells = cells(row);
        cells.iter().try_for_each(|cell| CELL.check(cell))?;
        if cells.len() != width {
            let message = format!("a {what} has {width} cells, and this has {}", cells.len());
            return Err(Diagnostic::at(row, message));
        }
        symbols.extend(cells);
    }
    if symbols.len() != CELLS {
        return Err(Diagnostic::at(case, format!("a grid has {SIDE} rows, and this has {count}")));
    }
    let digits = symbols.iter().map(|symbol| symbol.parse().unwrap_or(0));
    let clues = (0..).zip(digits).filter(|&(_, digit)| digit > 0);
    Ok(clues.map(|(cell, digit)| Placement { cell, digit }).collect())
}
