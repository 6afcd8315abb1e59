//! Styles and line diffs for the terminal. `anstream` drops the styles where they are unwanted.

use anstream::println;
use clap::builder::styling::{AnsiColor, Style};
use similar::{ChangeTag, TextDiff};

use crate::wording::visible;

pub const ALARM: Style = AnsiColor::Red.on_default().bold();
pub const CALM: Style = AnsiColor::Green.on_default().bold();
pub const HEADING: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();

/// Unchanged lines shown on each side of a change.
pub const CONTEXT_LINES: usize = 3;

/// Prints the changed lines with their context.
pub fn print_diff(before: &str, after: &str) {
    let [before, after] =
        [before, after].map(|text| text.split_terminator('\n').collect::<Vec<_>>());
    let diff = TextDiff::from_slices(&before, &after);
    for hunk in diff.grouped_ops(CONTEXT_LINES) {
        let start = hunk[0].new_range().start;
        if start > 0 {
            println!("{FAINT}@ line {}{FAINT:#}", start + 1);
        }
        for line in hunk.iter().flat_map(|op| diff.iter_changes(op)) {
            print_line(line.tag(), line.value());
        }
    }
}

/// Prints text that did not change, aligned with the diffs around it.
pub fn print_unchanged(text: &str) {
    for line in text.lines() {
        print_line(ChangeTag::Equal, line);
    }
}

fn print_line(tag: ChangeTag, line: &str) {
    let style = match tag {
        ChangeTag::Equal => Style::new(),
        ChangeTag::Delete => AnsiColor::Red.on_default(),
        ChangeTag::Insert => AnsiColor::Green.on_default(),
    };
    println!("{style}{tag} {}{style:#}", visible(line));
}
