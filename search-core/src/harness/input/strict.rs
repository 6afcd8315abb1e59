//! How much untidiness a reader allows, and the layout that `validate` demands of every line.

use super::framing::Framing;
use super::framing::Shape;
use crate::harness::parse::{Diagnostic, is_blank, trim};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    Lenient,
    /// A person is typing, so the reader stops at the last case and does not look for more.
    Interactive,
    /// Every untidy form is an error.
    Strict,
}

/// Each way in which `line` differs from its tidy form. Only a paragraph may end with a blank line.
pub fn violations(line: &str, framing: &Framing, ends_a_case: bool) -> Vec<Diagnostic> {
    if framing.tidying.is_verbatim {
        return Vec::new();
    }
    let Some(code) = framing.tidying.uncommented(line) else { return Vec::new() };
    let line = if code.len() < line.len() { code.trim_end() } else { line };
    if line.is_empty() {
        let is_separator = matches!(framing.shape, Shape::Paragraphs) && ends_a_case;
        return Vec::from_iter((!is_separator).then(|| Diagnostic::at(line, "this line is blank")));
    }
    let content = trim(line);
    let indent = &line[..line.len() - line.trim_start_matches(is_blank).len()];
    let some = |part| Some(part).filter(|part: &&str| !part.is_empty());
    let is_lower = |each: char| framing.tidying.ignores_case && each.is_ascii_lowercase();
    let faults = [
        (some(indent), "the line starts with white space"),
        (content.matches(|each| is_blank(each) && each != ' ').next(), "this is not a plain space"),
        (content.matches("  ").next(), "there is more than one space here"),
        (content.matches(is_lower).next(), "letters must be in upper case"),
        (some(&line[indent.len() + content.len()..]), "the line ends with white space"),
    ];
    faults.into_iter().filter_map(|(part, fault)| Some(Diagnostic::at(part?, fault))).collect()
}
