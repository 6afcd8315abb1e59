//! The fast path for grids, whose many short lines are slow to take one by one. Without it, a file
//! of small grids such as Marcus's takes 1.5 times as long to solve.

use super::{Cursor, Framer, State};
use crate::harness::input::chunk::{Item, Span};
use crate::harness::parse::Size;

impl Framer {
    /// Takes a run of *packed* grids: each has a plain size line, and then rows of exactly that
    /// size with no white space.
    ///
    /// The size says where each row must end, so the loop looks only at those bytes. A row could
    /// still hide a space, a line break or a non-ASCII character. One count of such bytes over the
    /// whole run rules that out. If the count is wrong, the run is read again line by line.
    #[inline]
    pub(super) fn take_packed_grids(&mut self, text: &[u8]) {
        let start = self.cursor.line_start;
        if !matches!(self.state, State::BetweenCases)
            || self.packed_from.is_none_or(|from| start < from)
        {
            return;
        }
        let last = self.count.as_ref().map_or(u64::MAX, |count| count.claimed);
        let items = &mut self.found.items;
        let items_before = items.len();
        let (mut at, mut line, mut number) = (start, self.cursor.line, self.cases);
        while number < last
            && let Some((size, header)) = Size::parse_plain(&text[at..])
            && let Some(len) = size
                .packed_len()
                .filter(|&len| len < self.framing.case_limit.saturating_sub(header))
            && let Some(rows) = text.get(at + header..=at + header + len)
            && size.has_row_ends(rows)
        {
            number += 1;
            items.push(Item::Case(Span { bytes: at..at + header + len, line, number }));
            (at, line) = (at + header + len + 1, line + size.rows as u64 + 1);
        }
        if at == start {
            return;
        }
        // Each line has one `\n`, and each size line has one space.
        if count_non_cells(&text[start..at]) == (line - self.cursor.line) + (number - self.cases) {
            (self.cursor, self.cases) = (Cursor { line, line_start: at, consumed: 0 }, number);
            self.expect_case();
        } else {
            items.truncate(items_before);
            self.packed_from = Some(at);
        }
    }
}

/// Counts the bytes that are spaces, below a space, or not ASCII. It sums short chunks as `u8`, so
/// that the compiler can vectorise the loop.
#[inline]
fn count_non_cells(bytes: &[u8]) -> u64 {
    let is_non_cell = |byte: &u8| u8::from(byte.cast_signed() <= b' '.cast_signed());
    bytes.chunks(128).map(|chunk| u64::from(chunk.iter().map(is_non_cell).sum::<u8>())).sum()
}
