//! A line diff as an HTML table: before on the left, after on the right.

use std::fmt::{self, Formatter};

use similar::{ChangeTag, InlineChange};

use crate::diff::{self, CONTEXT_LINES};
use crate::wording::{Escaped, counted};

pub fn write(f: &mut Formatter, before: &str, after: &str) -> fmt::Result {
    let (before, after) = (diff::lines(before), diff::lines(after));
    let diff = diff::of_lines(&before, &after);
    writeln!(f, "<table>")?;
    let mut shown = 0;
    for op in diff.grouped_ops(CONTEXT_LINES).iter().flatten() {
        let skipped = op.old_range().start.saturating_sub(shown);
        write_gap(f, skipped)?;
        shown += skipped + op.old_range().len();

        let lines: Vec<_> = diff.iter_inline_changes(op).collect();
        let without = |tag| lines.iter().filter(|line| line.tag() != tag).collect::<Vec<_>>();
        let (left, right) = (without(ChangeTag::Insert), without(ChangeTag::Delete));
        for row in 0..left.len().max(right.len()) {
            write!(f, "<tr>")?;
            write_cell(f, left.get(row).copied())?;
            write_cell(f, right.get(row).copied())?;
            writeln!(f, "</tr>")?;
        }
    }
    write_gap(f, before.len() - shown)?;
    writeln!(f, "</table>")
}

fn write_gap(f: &mut Formatter, lines: usize) -> fmt::Result {
    if lines == 0 {
        return Ok(());
    }
    let lines = counted(lines, "unchanged line");
    writeln!(f, r#"<tr><td class="gap" colspan="2">{lines}</td></tr>"#)
}

fn write_cell(f: &mut Formatter, line: Option<&InlineChange<str>>) -> fmt::Result {
    let Some(line) = line else { return write!(f, r#"<td class="blank"></td>"#) };
    // The sign says what the colour says, for those who cannot see the colour.
    let (class, sign) = match line.tag() {
        ChangeTag::Equal => ("same", ' '),
        ChangeTag::Delete => ("old", '−'),
        ChangeTag::Insert => ("new", '+'),
    };
    write!(f, r#"<td class="{class}"><b>{sign}</b>"#)?;
    for &(differs, words) in line.values() {
        if differs {
            write!(f, "<mark>{}</mark>", Escaped(words))?;
        } else {
            write!(f, "{}", Escaped(words))?;
        }
    }
    write!(f, "</td>")
}
