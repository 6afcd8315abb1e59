//! Knows whether the case at hand has lost spaces, so that no grid is silently read without them.

use std::cell::Cell;

thread_local! {
    /// The addresses of that case's text. A grid is given only a slice of it.
    static TRIMMED: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
}

/// Runs `parse`, during which `text` is known to have lost spaces at the ends of its lines.
pub fn while_trimmed<T>(text: &str, parse: impl FnOnce() -> T) -> T {
    struct Restore((usize, usize));

    impl Drop for Restore {
        fn drop(&mut self) {
            TRIMMED.set(self.0);
        }
    }
    let start = text.as_ptr().addr();
    let _restore = Restore(TRIMMED.replace((start, start + text.len())));
    parse()
}

pub fn was_trimmed(part: &str) -> bool {
    let (start, end) = TRIMMED.get();
    (start..end).contains(&part.as_ptr().addr())
}
