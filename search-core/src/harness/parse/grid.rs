//! Reading a [`Grid`] from a case, with errors that point into the case.

use std::borrow::Cow;
use std::num::NonZeroUsize;

use super::alphabet::Alphabet;
use super::diagnostic::Diagnostic;
use super::size::Size;
use super::text::{counted, is_blank, trim};
use super::tokens::{fields, number};
use super::trimmed::was_trimmed;
use crate::grid::{Grid, Position, Source};
use crate::model::Origin;

/// Reading a grid in a puzzle, with the feature `harness`.
impl<'a> Grid<'a> {
    /// Reads a grid that has no size line. Its size is taken from the rows, and is at least 1×1.
    ///
    /// Spaces between the cells are skipped. If the alphabet contains the space, each space is a cell
    /// instead. The framing must then keep spaces, as a [verbatim](crate::harness::Framing::verbatim)
    /// one does. If some cells are not ASCII, such as `█`, use [`chars`](Grid::chars) to test for them.
    ///
    /// ```
    /// use search_core::harness::{Alphabet, Direction, Grid};
    ///
    /// let maze = Grid::parse("S.#\n..G", &Alphabet::new("cell", ".#SG"))?;
    ///
    /// assert_eq!((maze.rows(), maze.columns()), (2, 3));
    /// assert_eq!(maze.only(b'G')?, [1, 2]);
    /// assert_eq!(maze.step([0, 2], Direction::Down).map(|cell| maze[cell]), Some(b'G'));
    /// # Ok::<(), search_core::harness::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Points at a character outside `alphabet`, or at a row that is not as long as the first. If
    /// the space is a cell, short rows are not an error: they are padded with spaces to match the
    /// longest.
    pub fn parse(text: &'a str, alphabet: &Alphabet) -> Result<Self, Diagnostic> {
        let text = text.strip_suffix('\n').unwrap_or(text);
        let is_space_a_cell = alphabet.contains(b' ');
        let rows = || rows_of(text, is_space_a_cell);
        let columns = if is_space_a_cell {
            rows().map(|row| row.chars().count()).max()
        } else {
            rows().next().map(Size::width)
        };
        match columns {
            None | Some(0) => Err(alphabet.reject(&text[..0])),
            Some(columns) => Self::checked(text, Size { rows: rows().count(), columns }, alphabet),
        }
    }

    /// Reads a line with the numbers of rows and of columns, and then the rows: a case of
    /// [`Framing::grids`](crate::harness::Framing::grids).
    ///
    /// # Errors
    ///
    /// Points at a bad size, a character outside `alphabet`, or rows that do not match the size.
    #[inline(always)]
    pub fn parse_sized(case: &'a str, alphabet: &Alphabet) -> Result<Self, Diagnostic> {
        if let Some((size, header)) = Size::parse_plain(case.as_bytes())
            && let Some(text) = case.get(header..)
            && !alphabet.contains(b' ')
            && is_packed(text, size, alphabet)
        {
            return Ok(Self::parsed(
                text.as_bytes().into(),
                size,
                Source { text, is_space_a_cell: false },
            ));
        }
        Self::parse_irregular(case, alphabet)
    }

    /// The position of `cell`, which must occur exactly once.
    ///
    /// # Errors
    ///
    /// If `cell` is missing, or occurs more than once.
    #[inline]
    pub fn only(&self, cell: u8) -> Result<Position, Diagnostic> {
        match memchr::memchr(cell, self.as_bytes()) {
            Some(at) if memchr::memrchr(cell, self.as_bytes()) == Some(at) => Ok(self.position(at)),
            _ => Err(self.not_once(cell)),
        }
    }

    /// The slice of the case that holds the cell at `[row, column]`, for a [`Diagnostic`].
    pub fn source(&self, [row, column]: Position) -> &'a str {
        let Source { text, is_space_a_cell } = self.source;
        let line = rows_of(text, is_space_a_cell).nth(row).unwrap_or_default();
        line.matches(|cell| is_space_a_cell || !is_blank(cell)).nth(column).unwrap_or(line)
    }

    #[inline]
    fn parsed(bytes: Cow<'a, [u8]>, size: Size, source: Source<'a>) -> Self {
        let mut grid = Self::from_lines(bytes, [size.rows, size.columns]);
        (grid.source, grid.origin) = (source, Origin::of(source.text));
        grid
    }

    #[cold]
    fn not_once(&self, cell: u8) -> Diagnostic {
        let (second, cell) = (self.positions(cell).nth(1), char::from(cell));
        match second {
            Some(second) => {
                Diagnostic::at(self.source(second), format!("this is a second `{cell}`"))
            }
            None => Diagnostic::at(self.source.text, format!("there is no `{cell}`")),
        }
    }

    #[cold]
    fn parse_irregular(case: &'a str, alphabet: &Alphabet) -> Result<Self, Diagnostic> {
        let (header, text) = case.split_once('\n').unwrap_or((case, &case[case.len()..]));
        let names = ["the number of rows", "the number of columns"];
        let [rows, columns] = fields(header, names)?;
        let rows = number::<NonZeroUsize>(rows, names[0])?.get();
        let columns = number::<NonZeroUsize>(columns, names[1])?.get();

        let lines = || rows_of(text, alphabet.contains(b' '));
        let present = lines().count();
        if rows != columns && present == columns && lines().all(|row| Size::width(row) == rows) {
            let (claimed, found) = (counted(rows as u64, "row"), counted(present as u64, "row"));
            let message =
                format!("the size says {claimed} of {columns}, but the case has {found} of {rows}");
            let hint =
                format!("the two numbers are swapped: rows come first, as in `{columns} {rows}`");
            return Err(Diagnostic::at(header, message).hint(hint));
        }
        if present != rows {
            let claimed = counted(rows as u64, "row");
            return Err(Diagnostic::at(
                header,
                format!("the size says {claimed}, but the case has {present}"),
            ));
        }
        Self::checked(text, Size { rows, columns }, alphabet)
    }

    /// Checks text that is known to have `size.rows` rows.
    pub(super) fn checked(
        text: &'a str,
        size: Size,
        alphabet: &Alphabet,
    ) -> Result<Self, Diagnostic> {
        let is_space_a_cell = alphabet.contains(b' ');
        if is_space_a_cell && was_trimmed(text) {
            let error =
                Diagnostic::at(text, "a space is a cell of this grid, but its lines were trimmed");
            return Err(
                error.hint("this is a fault in the program: its framing needs `.verbatim()`")
            );
        }
        if is_packed(text, size, alphabet) {
            return Ok(Self::parsed(
                text.as_bytes().into(),
                size,
                Source { text, is_space_a_cell },
            ));
        }
        let is_cell = move |each: char| is_space_a_cell || !is_blank(each);
        let rows = || rows_of(text, is_space_a_cell).map(|row| row.trim_end_matches(is_blank));
        let cells = move |row: &'a str| row.chars().filter(move |&each| is_cell(each));
        for row in rows() {
            row.split(|each| !is_cell(each)).try_for_each(|cells| alphabet.check(cells))?;
            let width = cells(row).count();
            if width > size.columns || width < size.columns && !is_space_a_cell {
                let wanted = counted(size.columns as u64, alphabet.noun);
                let part =
                    row.match_indices(is_cell).nth(size.columns).map_or(row, |(at, _)| &row[at..]);
                return Err(Diagnostic::at(
                    part,
                    format!("expected {wanted} in this row, found {width}"),
                ));
            }
        }
        let grid = Self::from_rows(rows().map(cells), [size.rows, size.columns]);
        let mut grid = grid.map_err(|error| Diagnostic::at(text, error.to_string()))?;
        (grid.source, grid.origin) = (Source { text, is_space_a_cell }, Origin::of(text));
        Ok(grid)
    }
}

/// The lines of `text`. A blank one is a row only if a space is a cell.
fn rows_of(text: &str, is_space_a_cell: bool) -> impl Iterator<Item = &str> + Clone {
    let lines = text.split('\n').map(|line| line.strip_suffix('\r').unwrap_or(line));
    lines.filter(move |line| is_space_a_cell || !trim(line).is_empty())
}

/// Whether `text` is exactly the cells, with one `\n` between rows.
#[inline]
fn is_packed(text: &str, size: Size, alphabet: &Alphabet) -> bool {
    let bytes = text.as_bytes();
    size.packed_len() == Some(bytes.len())
        && size.has_row_ends(bytes)
        && bytes.iter().filter(|&&byte| alphabet.contains(byte)).count() == size.rows * size.columns
}
