//! Rectangles of characters.

use std::borrow::Cow;
use std::num::NonZeroUsize;
use std::ops::Index;

use super::alphabet::Alphabet;
use super::diagnostic::Diagnostic;
use super::direction::Direction;
use super::size::Size;
use super::text::{counted, in_bytes, is_blank, trim};
use super::tokens::{fields, number};
use super::trimmed::was_trimmed;

/// The most spaces that short rows are padded with in all. Without a limit, a small file could
/// claim a huge grid.
const MOST_PADDING: usize = 16 << 20;

/// A checked rectangle of ASCII cells. It borrows the case's text where it can.
///
/// Spaces between the cells are skipped. If the alphabet contains the space, each space is a cell
/// instead. The framing must then keep spaces, as a [verbatim](crate::harness::Framing::verbatim)
/// one does.
///
/// ```
/// use search_core::harness::{Alphabet, Direction, Grid};
///
/// let maze = Grid::parse("S.#\n..G", &Alphabet::new("cell", ".#SG"))?;
///
/// assert_eq!((maze.rows(), maze.columns()), (2, 3));
/// assert_eq!(maze.only(b'G')?, [1, 2]);
/// assert_eq!((maze.get([0, 2]), maze.get([0, 3])), (Some(b'#'), None));
/// assert_eq!(maze.step([0, 2], Direction::Down).map(|cell| maze[cell]), Some(b'G'));
/// assert_eq!(Direction::ALL.map(|way| maze.step([0, 2], way).is_some()), [false, false, true, true]);
/// # Ok::<(), search_core::harness::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grid<'a> {
    /// The rows as they were given, for messages.
    text: &'a str,
    bytes: Cow<'a, [u8]>,
    size: Size,
    is_space_a_cell: bool,
}

impl<'a> Grid<'a> {
    /// Reads a grid that has no size line. Its size is taken from the rows.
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
            rows().map(str::len).max()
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
            return Ok(Self { text, bytes: text.as_bytes().into(), size, is_space_a_cell: false });
        }
        Self::parse_irregular(case, alphabet)
    }

    /// The number of rows, at least 1.
    pub fn rows(&self) -> usize {
        self.size.rows
    }

    /// The number of columns, at least 1.
    pub fn columns(&self) -> usize {
        self.size.columns
    }

    /// The cell at `[row, column]`, both from 0, if that is within the grid.
    #[inline]
    pub fn get(&self, [row, column]: [usize; 2]) -> Option<u8> {
        (row < self.rows() && column < self.columns())
            .then(|| self.bytes[row * (self.columns() + 1) + column])
    }

    /// The `[row, column]` next to a cell in `direction`, if that is within the grid.
    #[inline]
    pub fn step(&self, [row, column]: [usize; 2], direction: Direction) -> Option<[usize; 2]> {
        let next = match direction {
            Direction::Up => [row.checked_sub(1)?, column],
            Direction::Right => [row, column.checked_add(1)?],
            Direction::Down => [row.checked_add(1)?, column],
            Direction::Left => [row, column.checked_sub(1)?],
        };
        self.get(next).map(|_| next)
    }

    /// The rows with a `\n` between them: a strided array, with `columns() + 1` bytes to a row.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The `[row, column]` of each `cell`, in reading order.
    #[inline]
    pub fn positions(&self, cell: u8) -> impl Iterator<Item = [usize; 2]> {
        memchr::memchr_iter(cell, &self.bytes).map(|at| self.position(at))
    }

    /// The `[row, column]` of `cell`, which must occur exactly once.
    ///
    /// # Errors
    ///
    /// If `cell` is missing, or occurs more than once.
    #[inline]
    pub fn only(&self, cell: u8) -> Result<[usize; 2], Diagnostic> {
        match memchr::memchr(cell, &self.bytes) {
            Some(at) if memchr::memrchr(cell, &self.bytes) == Some(at) => Ok(self.position(at)),
            _ => Err(self.not_once(cell)),
        }
    }

    /// The slice of the case that holds the cell at `[row, column]`, for a [`Diagnostic`].
    pub fn source(&self, [row, column]: [usize; 2]) -> &'a str {
        let line = rows_of(self.text, self.is_space_a_cell).nth(row).unwrap_or_default();
        line.matches(|cell| self.is_space_a_cell || !is_blank(cell)).nth(column).unwrap_or(line)
    }

    #[inline]
    fn position(&self, at: usize) -> [usize; 2] {
        [at / (self.columns() + 1), at % (self.columns() + 1)]
    }

    #[cold]
    fn not_once(&self, cell: u8) -> Diagnostic {
        let (second, cell) = (self.positions(cell).nth(1), char::from(cell));
        match second {
            Some(second) => {
                Diagnostic::at(self.source(second), format!("this is a second `{cell}`"))
            }
            None => Diagnostic::at(self.text, format!("there is no `{cell}`")),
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
            return Ok(Self { text, bytes: text.as_bytes().into(), size, is_space_a_cell });
        }
        if is_space_a_cell && size.packed_len().is_none_or(|len| len > text.len() + MOST_PADDING) {
            let most = in_bytes(MOST_PADDING);
            return Err(Diagnostic::at(
                text,
                format!("the rows of this grid lack more than {most} of spaces"),
            ));
        }
        let is_cell = |each: char| is_space_a_cell || !is_blank(each);
        let mut bytes = Vec::with_capacity(text.len());
        for row in rows_of(text, is_space_a_cell) {
            let row = row.trim_end_matches(is_blank);
            row.split(|each| !is_cell(each)).try_for_each(|cells| alphabet.check(cells))?;
            let start = bytes.len();
            bytes.extend(row.chars().filter(|&each| is_cell(each)).map(|cell| cell as u8));
            let width = bytes.len() - start;
            if width > size.columns || width < size.columns && !is_space_a_cell {
                let wanted = counted(size.columns as u64, alphabet.noun);
                let part =
                    row.match_indices(is_cell).nth(size.columns).map_or(row, |(at, _)| &row[at..]);
                return Err(Diagnostic::at(
                    part,
                    format!("expected {wanted} in this row, found {width}"),
                ));
            }
            bytes.resize(start + size.columns, b' ');
            bytes.push(b'\n');
        }
        bytes.pop();
        Ok(Self { text, bytes: bytes.into(), size, is_space_a_cell })
    }
}

/// The lines of `text`. A blank one is a row only if a space is a cell.
fn rows_of(text: &str, is_space_a_cell: bool) -> impl Iterator<Item = &str> {
    let lines = text.split('\n').map(|line| line.strip_suffix('\r').unwrap_or(line));
    lines.filter(move |line| is_space_a_cell || !trim(line).is_empty())
}

/// The cell at `[row, column]`. Like a slice, it panics outside its bounds.
impl Index<[usize; 2]> for Grid<'_> {
    type Output = u8;

    #[inline]
    fn index(&self, [row, column]: [usize; 2]) -> &u8 {
        &self.bytes[row * (self.columns() + 1)..][..self.columns()][column]
    }
}

/// Whether `text` is exactly the cells, with one `\n` between rows.
#[inline]
fn is_packed(text: &str, size: Size, alphabet: &Alphabet) -> bool {
    let bytes = text.as_bytes();
    size.packed_len() == Some(bytes.len())
        && size.has_row_ends(bytes)
        && bytes.iter().filter(|&&byte| alphabet.contains(byte)).count() == size.rows * size.columns
}
