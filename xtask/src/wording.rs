//! Helpers for text that people read, on a terminal or on a page.

use std::fmt::{self, Display, Formatter, Write};

/// "1 case", "2 cases".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Such as `479 → 480`. Of longer texts, it shows the place where they first differ.
pub fn first_difference(old: &str, new: &str) -> String {
    const CONTEXT: usize = 12;
    const WIDTH: usize = 40;
    let same_lines = old.lines().zip(new.lines()).take_while(|(old, new)| old == new).count();
    let [old, new] = [old, new].map(|text| text.lines().nth(same_lines).unwrap_or("(nothing)"));
    let same = old.chars().zip(new.chars()).take_while(|(old, new)| old == new).count();
    let skipped = if same + CONTEXT > WIDTH { same - CONTEXT } else { 0 };
    let [old, new] = [old, new].map(|line| {
        let mut rest = line.chars().skip(skipped);
        let shown = String::from_iter(rest.by_ref().take(WIDTH));
        let mark = |is_cut| if is_cut { "…" } else { "" };
        format!("{}{shown}{}", mark(skipped > 0), mark(rest.next().is_some()))
    });
    match same_lines {
        0 => format!("{old} → {new}"),
        _ => format!("{old} → {new} (line {})", same_lines + 1),
    }
}

/// Spells out control characters, which would hide a difference, reorder the text or steer the
/// terminal.
pub fn visible(line: &str) -> String {
    let mut shown = String::with_capacity(line.len());
    for c in line.chars() {
        let is_layout = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if is_layout || (c.is_control() && c != '\t') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// One line of text, made safe for an element or an attribute.
#[derive(Debug)]
pub struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        visible(self.0).chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\'' => f.write_str("&#39;"),
            _ => f.write_char(c),
        })
    }
}

#[test]
fn a_difference_is_shown_where_it_is() {
    assert_eq!(first_difference("479", "480"), "479 → 480");
    assert_eq!(first_difference("1\n2", "1"), "2 → (nothing) (line 2)");
    let long = |middle| format!("{}{middle}{}", "a".repeat(99), "z".repeat(99));
    let part = |middle| format!("…{}{middle}{}…", "a".repeat(12), "z".repeat(27));
    assert_eq!(first_difference(&long(1), &long(2)), format!("{} → {}", part(1), part(2)));
}
