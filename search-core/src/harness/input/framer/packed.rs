//! The fast path for grids, whose many short lines are slow to take one by one. Without it,
//! a file of small grids such as Marcus's takes half as long again.

use super::{Framer, Phase};
use crate::harness::input::chunk::{Item, Span};
use crate::harness::parse::Size;

impl Framer {
    /// Passes over regular grids by their sizes alone. One count of the white space among them
    /// then proves that they held no surprise; if they did, `take_line` gets them after all.
    #[inline]
    pub(super) fn take_packed_grids(&mut self, text: &[u8]) {
        let is_ready = self.phase == Phase::Cases && self.open.is_none() && self.cases > 0;
        let is_ready = is_ready && self.consumed == 0 && !self.is_fenced;
        if !is_ready || self.packed_from.is_none_or(|from| self.cursor < from) {
            return;
        }
        let last = self.count.as_ref().map_or(u64::MAX, |count| count.claimed);
        let (items, mut at, mut line, mut number) =
            (self.items.len(), self.cursor, self.line, self.cases);
        while number < last
            && let Some((size, header)) = Size::parse_plain(&text[at..])
            && let Some(len) = size
                .packed_len()
                .filter(|&len| len < self.framing.case_limit.saturating_sub(header))
            && let Some(rows) = text.get(at + header..=at + header + len)
            && size.has_row_ends(rows)
        {
            number += 1;
            self.items.push(Item::Case(Span { bytes: at..at + header + len, line, number }));
            (at, line) = (at + header + len + 1, line + size.rows as u64 + 1);
        }
        if at == self.cursor {
            return;
        }
        let is_white = |byte: &u8| u8::from(byte.cast_signed() <= b' '.cast_signed());
        let white = |bytes: &[u8]| u64::from(bytes.iter().map(is_white).sum::<u8>());
        if text[self.cursor..at].chunks(128).map(white).sum::<u64>()
            == line - self.line + number - self.cases
        {
            (self.cursor, self.searched, self.line, self.cases) = (at, 0, line, number);
            self.obey_count();
        } else {
            self.items.truncate(items);
            self.packed_from = Some(at);
        }
    }
}
