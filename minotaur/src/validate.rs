//! What the statement demands of a line, beyond what can be parsed.

use search_core::harness::{Context, Diagnostic, Failure};

use crate::model::cavern::{Cavern, CavernSet};
use crate::parse::Parser;

pub const LONGEST_LINE: usize = 255;

pub fn validate(parser: &mut Parser, line: &str, cx: &mut Context) -> Result<(), Failure> {
    if let Some((excess, _)) = line.char_indices().nth(LONGEST_LINE) {
        let length = line.chars().count();
        let message =
            format!("the line has {length} characters, but at most {LONGEST_LINE} are allowed");
        cx.warn(Diagnostic::at(&line[excess..], message));
    }
    parser.parse(line)?;
    // A line that parses is ASCII, with one dot.
    if let Some((labyrinth, fields)) = line.split_once('.') {
        check_labyrinth(labyrinth, cx);
        check_fields(fields, cx);
    }
    Ok(())
}

fn check_labyrinth(labyrinth: &str, cx: &mut Context) {
    let mut listed = CavernSet::default();
    let mut starts_entry = true;
    for (at, byte) in labyrinth.bytes().enumerate() {
        let (before, after) = (&labyrinth[..at], &labyrinth[at + 1..]);
        let mut report = |message: &str| cx.warn(Diagnostic::at(&labyrinth[at..=at], message));
        match (byte, Cavern::from_upper_case(byte)) {
            (b' ', _) if !before.ends_with(' ') => report("the labyrinth cannot hold spaces"),
            (b',', _) => report("exits cannot have commas between them"),
            (b';', _) if after.trim_start().is_empty() => {
                report("the last entry cannot end with `;`")
            }
            (b';', _) => starts_entry = true,
            (_, Some(cavern)) if std::mem::take(&mut starts_entry) && !listed.insert(cavern) => {
                report(&format!("this is a second entry for cavern {cavern}"));
            }
            _ => {}
        }
    }
}

/// `fields` is what follows the dot: the two starts, and k.
fn check_fields(fields: &str, cx: &mut Context) {
    let mut rest = fields;
    for name in ["the Minotaur's cavern", "Theseus's cavern"] {
        rest = after_space(rest, name, cx).get(1..).unwrap_or_default();
    }
    let k = after_space(rest, "k", cx);
    if k.starts_with(['+', '0']) {
        cx.warn(Diagnostic::at(k, "k cannot have a sign or a leading zero"));
    }
}

fn after_space<'a>(text: &'a str, name: &str, cx: &mut Context) -> &'a str {
    if !text.starts_with(' ') {
        cx.warn(Diagnostic::at(&text[..0], format!("a space is missing before {name}")));
    }
    text.trim_start()
}
