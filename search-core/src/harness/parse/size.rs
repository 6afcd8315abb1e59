//! The size line of a grid, which both the framer and the grid's parser read.

use super::text::{is_blank, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub rows: usize,
    pub columns: usize,
}

impl Size {
    /// Reads a line of two numbers. A number that is too large becomes `usize::MAX`.
    pub fn parse(line: &str) -> Option<Self> {
        let mut numbers = words(line).map(whole_number);
        let size = Self { rows: numbers.next()??, columns: numbers.next()?? };
        numbers.next().is_none().then_some(size)
    }

    /// Reads exactly `ROWS COLUMNS\n`, neither of them zero, and also gives that line's length.
    #[inline]
    pub fn parse_plain(bytes: &[u8]) -> Option<(Self, usize)> {
        let (rows, rest) = plain_number(bytes, b' ')?;
        let (columns, rest) = plain_number(rest, b'\n')?;
        Some((Self { rows, columns }, bytes.len() - rest.len()))
    }

    /// The length of the rows, with nothing but a `\n` between them.
    #[inline]
    pub fn packed_len(self) -> Option<usize> {
        self.rows.checked_mul(self.columns.checked_add(1)?)?.checked_sub(1)
    }

    /// Whether `bytes` has a `\n` wherever a packed row would end.
    #[inline]
    pub fn has_row_ends(self, bytes: &[u8]) -> bool {
        let mut end = self.columns;
        while let Some(b'\n') = bytes.get(end) {
            end += self.columns + 1;
        }
        end >= bytes.len()
    }

    /// The number of cells in a row.
    pub fn width(row: &str) -> usize {
        row.chars().filter(|&cell| !is_blank(cell)).count()
    }
}

/// Reads digits, with an optional `+`. A number that is too large becomes `usize::MAX`.
pub fn whole_number(word: &str) -> Option<usize> {
    let digits = word.strip_prefix('+').unwrap_or(word);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(usize::MAX))
}

#[inline]
fn plain_number(bytes: &[u8], end: u8) -> Option<(usize, &[u8])> {
    let [first @ b'1'..=b'9', rest @ ..] = bytes else { return None };
    let (mut number, mut rest) = (usize::from(first - b'0'), rest);
    while let [digit @ b'0'..=b'9', tail @ ..] = rest {
        number = number.checked_mul(10)?.checked_add(usize::from(digit - b'0'))?;
        rest = tail;
    }
    Some((number, rest.strip_prefix(&[end])?))
}
