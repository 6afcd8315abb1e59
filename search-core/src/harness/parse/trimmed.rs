//! Detects a grid that is parsed from trimmed text although the space is one of its cells. The
//! puzzle has then forgotten `Framing::verbatim`, and would silently read shifted rows.
//!
//! The grid parser gets only a `&str`, so the fact is passed to it in a thread-local.

use std::cell::Cell;

thread_local! {
    /// The range of addresses of the text that lost spaces. A grid may be parsed from any part of
    /// it.
    static TRIMMED: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
}

/// While this guard lives, a text is marked as having lost spaces at the ends of its lines.
#[derive(Debug)]
pub struct Trimmed {
    outer: (usize, usize),
}

impl Trimmed {
    pub fn mark(text: &str) -> Self {
        let start = text.as_ptr().addr();
        Self { outer: TRIMMED.replace((start, start + text.len())) }
    }
}

impl Drop for Trimmed {
    fn drop(&mut self) {
        TRIMMED.set(self.outer);
    }
}

pub fn was_trimmed(part: &str) -> bool {
    let (start, end) = TRIMMED.get();
    (start..end).contains(&part.as_ptr().addr())
}
