//! Grids of characters, from text and back. The harness adds stricter parsers, whose errors point
//! into the input file.

use std::borrow::Cow;
use std::fmt::{self, Write};

use super::cells::Grid;
use super::error::GridError;
use super::legend::Legend;
use super::shape::Shape;
use crate::model::Origin;

/// The most spaces that short rows are padded with in all. Without a limit, a small text could
/// claim a huge grid.
const MOST_PADDING: usize = 16 << 20;

impl<'a> Grid<'a> {
    /// Reads a row from each line. Every character is a cell, even a space, and short rows are
    /// padded with spaces. Lines may end in CRLF, and a byte order mark and empty lines around the
    /// grid are skipped.
    ///
    /// A string literal may be indented with the code around it. If the text starts with a line
    /// break, the indentation that all its rows share is removed.
    ///
    /// ```
    /// use search_core::grid::Grid;
    ///
    /// let room = Grid::from_text(
    ///     "
    ///     ┌──┐
    ///     │S │
    ///     └─
    ///     ",
    /// )?;
    /// assert_eq!(room.find(b'S'), Some([1, 1]));
    /// assert_eq!(room.to_string(), "┌──┐\n│S │\n└─  ");
    /// # Ok::<(), search_core::grid::GridError>(())
    /// ```
    ///
    /// A literal may also start with its first row. The other rows then lose an indentation of four
    /// or more spaces, if that makes them all as long as the first.
    ///
    /// In a puzzle of the harness, use `Grid::parse`, which also checks the characters.
    ///
    /// # Errors
    ///
    /// If there are no rows, at a tab or an invisible character, or if more than 128 different cells
    /// are not ASCII. Also if the padding would take more than 16 MiB.
    pub fn from_text(text: &'a str) -> Result<Self, GridError> {
        let text = text.trim_start_matches('\u{feff}');
        let rows = rows_of(text);
        for &Row { cells, line, indent } in &rows {
            if let Some((cell, column)) = cells.chars().zip(1..).find(|&(cell, _)| !is_symbol(cell))
            {
                let place = format!("line {line}, column {}", indent + column);
                return Err(GridError(format!("{place}: {cell:?} cannot be a cell")));
            }
        }
        let columns = rows.iter().map(Row::width).max().filter(|&columns| columns > 0);
        let columns = columns.ok_or_else(|| GridError("the grid has no rows".into()))?;

        let (packed, size) = (text.trim_matches('\n'), [rows.len(), columns]);
        let is_plain = |row: &Row<'_>| row.cells.len() == columns && row.cells.is_ascii();
        let grid = if rows.iter().all(is_plain) && packed.len() + 1 == rows.len() * (columns + 1) {
            Self::from_lines(packed.as_bytes().into(), size)
        } else {
            Self::from_rows(rows.iter().map(|row| row.cells.chars()), size)?
        };
        Ok(Self { origin: Origin::of(packed), ..grid })
    }

    /// The same grid with a `char` in each cell.
    ///
    /// In a grid of bytes, each character that is not ASCII is a byte of 128 or more, which differs
    /// from grid to grid. Use this method to tell such cells apart.
    ///
    /// ```
    /// use search_core::grid::Grid;
    ///
    /// let maze = Grid::from_text("S█★")?.chars();
    /// assert_eq!((maze[[0, 1]], maze.find('★')), ('█', Some([0, 2])));
    /// # Ok::<(), search_core::grid::GridError>(())
    /// ```
    #[doc(alias = "unicode")]
    pub fn chars(&self) -> Grid<'static, char> {
        self.map(|&cell| self.legend.symbol(cell))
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
        Self { to_byte: Some(u8::from), ..Self::new(bytes, Shape::new(size), columns + 1) }
    }

    /// Copies the `rows` of a grid of this `size`, and pads the short ones with spaces.
    pub(crate) fn from_rows(
        rows: impl Iterator<Item: Iterator<Item = char>> + Clone,
        size @ [count, columns]: [usize; 2],
    ) -> Result<Self, GridError> {
        if count.saturating_mul(columns) > rows.clone().flatten().count() + MOST_PADDING {
            let most = MOST_PADDING >> 20;
            return Err(GridError(format!(
                "the rows of this grid lack more than {most} MiB of spaces"
            )));
        }
        let legend = Legend::of(rows.clone().flatten())?;
        let mut bytes = Vec::with_capacity(count * (columns + 1));
        for row in rows {
            let end = bytes.len() + columns;
            bytes.extend(row.map(|symbol| legend.byte(symbol)));
            bytes.resize(end, b' ');
            bytes.push(b'\n');
        }
        bytes.pop();
        Ok(Self { legend, ..Self::from_lines(bytes.into(), size) })
    }
}

/// Whether a character can be a cell. One that takes no room of its own would shift its row.
pub fn is_symbol(symbol: char) -> bool {
    let is_invisible = matches!(symbol,
        '\u{AD}' | '\u{300}'..='\u{36F}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}'
        | '\u{2060}'..='\u{206F}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{FFFD}');
    symbol == ' ' || !(symbol.is_control() || symbol.is_whitespace() || is_invisible)
}

struct Row<'a> {
    cells: &'a str,
    /// The row's line in the text, from 1.
    line: usize,
    /// How many characters of indentation were removed.
    indent: usize,
}

impl Row<'_> {
    fn width(&self) -> usize {
        self.cells.chars().count()
    }
}

/// The lines of `text`, without the empty ones around them or the indentation of a literal.
fn rows_of(text: &str) -> Vec<Row<'_>> {
    const INDENT: [char; 2] = [' ', '\t'];
    let (above, last) = text.rsplit_once('\n').unwrap_or((text, ""));
    let is_quote_alone = last.trim_start_matches(INDENT).is_empty();
    let rows = |text| {
        let lines = str::trim_end_matches(text, ['\r', '\n']).lines().zip(1..);
        let lines = lines.skip_while(|(cells, _)| cells.is_empty());
        Vec::from_iter(lines.map(|(cells, line)| Row { cells, line, indent: 0 }))
    };
    let mut literal = rows(if is_quote_alone { above } else { text });

    // A first row that follows the opening quote has no indentation.
    let has_own_line = text.starts_with(['\r', '\n']);
    let indented = literal.get_mut(usize::from(!has_own_line)..).unwrap_or_default();
    let indents = indented.iter().filter_map(|row| row.cells.find(|cell| !INDENT.contains(&cell)));
    let indent = indents.min().unwrap_or(0);
    for row in indented {
        (row.cells, row.indent) = (row.cells.get(indent..).unwrap_or_default(), indent);
    }
    let is_rectangle = literal.windows(2).all(|pair| pair[0].width() == pair[1].width());
    let is_literal = has_own_line || indent >= 4 && is_rectangle;
    if is_literal { literal } else { rows(text) }
}

/// The rows, with a line end between them.
impl fmt::Display for Grid<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.chars().fmt(f)
    }
}

/// The rows, with a line end between them.
impl fmt::Display for Grid<'_, char> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, row) in self.row_slices().enumerate() {
            if index > 0 {
                f.write_char('\n')?;
            }
            row.iter().try_for_each(|&cell| f.write_char(cell))?;
        }
        Ok(())
    }
}
