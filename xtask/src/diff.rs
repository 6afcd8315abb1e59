//! Line diffs, for every kind of report.

use std::time::Duration;

use similar::{ChangeTag, TextDiff};

/// Unchanged lines shown on each side of a change.
pub const CONTEXT_LINES: usize = 3;

/// Finding the shortest diff can take quadratic time. After this long, a longer diff is accepted.
const PATIENCE: Duration = Duration::from_millis(500);

/// Lines that changed, with their context.
#[derive(Debug)]
pub struct Hunk<'a> {
    /// How many lines of the new text come before the hunk.
    pub start: usize,
    pub lines: Vec<(ChangeTag, &'a str)>,
}

/// A carriage return stays in its line, so that it shows as a difference.
pub fn lines(text: &str) -> Vec<&str> {
    text.split_terminator('\n').collect()
}

pub fn of_lines<'a>(before: &'a [&'a str], after: &'a [&'a str]) -> TextDiff<'a, 'a, str> {
    TextDiff::configure().timeout(PATIENCE).diff_slices(before, after)
}

pub fn hunks<'a>(before: &'a str, after: &'a str) -> Vec<Hunk<'a>> {
    let (before, after) = (lines(before), lines(after));
    let groups = of_lines(&before, &after).grouped_ops(CONTEXT_LINES);
    let hunks = groups.iter().map(|ops| {
        let changes = ops.iter().flat_map(|op| op.iter_changes(&before, &after));
        let lines = changes.map(|change| (change.tag(), change.value())).collect();
        Hunk { start: ops[0].new_range().start, lines }
    });
    hunks.collect()
}
