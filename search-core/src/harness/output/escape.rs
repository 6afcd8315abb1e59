//! Keeps a user's text from acting as a formula in a spreadsheet, or as a command in a terminal.

use std::fmt::Write;

use crate::harness::parse::is_unprintable;

/// A spreadsheet that splits at semicolons or tabs does not see the quotes around a field that
/// follows a comma. It then starts a new cell after each of these characters.
const CELL_BREAKS: [char; 3] = [';', '\t', '\n'];
/// A spreadsheet that is set up for an East Asian language takes the full-width forms too.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// These two are invisible, but Persian words and many emoji need them.
const JOINERS: [char; 2] = ['\u{200C}', '\u{200D}'];

/// Appends `json` to `output`, with each unprintable character written as `\uXXXX`. A JSON parser
/// reads the same value as before. `serde_json` escapes only the characters below the space.
pub fn push_json(json: &str, output: &mut String) {
    let mut copied = 0;
    if json.bytes().any(|byte| byte > b'~') {
        for (at, character) in json.char_indices() {
            if character > '~' && is_unprintable(character) {
                _ = write!(output, "{}\\u{:04x}", &json[copied..at], u32::from(character));
                copied = at + character.len_utf8();
            }
        }
    }
    *output += &json[copied..];
}

/// Makes `text` safe as a field of CSV. Unprintable characters are written as escapes, and an
/// apostrophe is put wherever a cell could start with a formula.
pub fn spreadsheet_text(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    // A spreadsheet drops an apostrophe or a tab at the start of a cell.
    if text.starts_with(['\'', '\t']) || is_formula(text) {
        safe.push('\'');
    }
    for (index, cell) in text.split_inclusive(CELL_BREAKS).enumerate() {
        // The spreadsheet may also take quotes at the start of such a cell for CSV's own quotes.
        if index > 0
            && is_formula(cell.trim_start_matches([' ', '"']).trim_end_matches(CELL_BREAKS))
        {
            safe.push('\'');
        }
        for character in cell.chars() {
            let is_kept = CELL_BREAKS.contains(&character) || JOINERS.contains(&character);
            if is_unprintable(character) && !is_kept {
                safe.extend(character.escape_default());
            } else {
                safe.push(character);
            }
        }
    }
    safe
}

fn is_formula(cell: &str) -> bool {
    let is_negative_number = cell.starts_with('-') && cell.parse().is_ok_and(f64::is_finite);
    cell.trim_start().starts_with(FORMULA_STARTS) && !is_negative_number
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_starts_with_a_formula_wherever_a_spreadsheet_splits() {
        for (text, expected) in [
            ("a;=1+1;.in", "a;'=1+1;.in"),
            ("a\t@b\n +c", "a\t'@b\n' +c"),
            ("a;\"=1", "a;'\"=1"),
            ("-1;-2+3", "'-1;'-2+3"),
            ("a;-1;b=c\n-2.5", "a;-1;b=c\n-2.5"),
            ("＝1;＋1\t－1\n＠a", "'＝1;'＋1\t'－1\n'＠a"),
            ("a\r=1", r"a\r=1"),
        ] {
            assert_eq!(spreadsheet_text(text), expected);
        }
    }

    #[test]
    fn ordinary_text_of_any_script_is_unchanged() {
        let text = "é → 日本 👩\u{200D}🔬\ttwo\nlines";
        assert_eq!(spreadsheet_text(text), text);
    }
}
