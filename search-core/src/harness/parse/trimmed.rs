//! Knows whether the case at hand has lost spaces, so that no grid is silently read without them.

use std::cell::Cell;

thread_local! {
    /// The addresses of that case's text. A grid is given only a slice of it.
    static TRIMMED: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
}

/// While this lives, a text is known to have lost spaces at the ends of its lines.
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
