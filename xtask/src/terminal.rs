//! Styles and line diffs for the terminal. `anstream` drops the styles where they are unwanted.

use std::fmt::{self, Display, Formatter};

use clap::builder::styling::{AnsiColor, Style};
use similar::ChangeTag;

use crate::diff::hunks;
use crate::wording::visible;

pub const ALARM: Style = AnsiColor::Red.on_default().bold();
pub const CALM: Style = AnsiColor::Green.on_default().bold();
pub const HEADING: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();

/// Shows the lines that differ between two texts, with their context. If the texts are equal, it
/// shows every line.
#[derive(Debug)]
pub struct Diff<'a>(pub &'a str, pub &'a str);

impl Display for Diff<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let &Self(before, after) = self;
        if before == after {
            return after.lines().try_for_each(|line| write_line(f, ChangeTag::Equal, line));
        }
        for hunk in hunks(before, after) {
            if hunk.start > 0 {
                writeln!(f, "{FAINT}@ line {}{FAINT:#}", hunk.start + 1)?;
            }
            hunk.lines.into_iter().try_for_each(|(tag, line)| write_line(f, tag, line))?;
        }
        Ok(())
    }
}

fn write_line(f: &mut Formatter, tag: ChangeTag, line: &str) -> fmt::Result {
    let style = match tag {
        ChangeTag::Equal => Style::new(),
        ChangeTag::Delete => AnsiColor::Red.on_default(),
        ChangeTag::Insert => AnsiColor::Green.on_default(),
    };
    writeln!(f, "{style}{tag} {}{style:#}", visible(line))
}
