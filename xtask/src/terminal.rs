//! Styles and line diffs for the terminal. `anstream` drops the styles where they are unwanted.

use anstream::println;
use clap::builder::styling::{AnsiColor, Style};
use similar::ChangeTag;

use crate::diff::hunks;
use crate::wording::visible;

pub const ALARM: Style = AnsiColor::Red.on_default().bold();
pub const CALM: Style = AnsiColor::Green.on_default().bold();
pub const HEADING: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();

/// Prints the changed lines with their context.
pub fn print_diff(before: &str, after: &str) {
    for hunk in hunks(before, after) {
        if hunk.start > 0 {
            println!("{FAINT}@ line {}{FAINT:#}", hunk.start + 1);
        }
        hunk.lines.into_iter().for_each(|(tag, line)| print_line(tag, line));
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
