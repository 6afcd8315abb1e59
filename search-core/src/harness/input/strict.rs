//! How much untidiness a reader allows, and the layout that `validate` demands of every line.

use std::mem;

use super::framing::{Framing, Shape};
use crate::harness::parse::{Diagnostic, is_blank, trim};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// Untidy forms are accepted. Some of them get a warning.
    Lenient,
    /// A person is typing, so the reader stops at the last case and does not look for more.
    Interactive,
    /// Every untidy form is an error.
    Strict,
}

/// Checks the layout of a file, line by line.
#[derive(Debug, Default)]
pub struct LayoutCheck {
    /// The number of the last line checked. The framer may return to a line after a scanned part.
    checked_line: u64,
    follows_blank_line: bool,
    first_return: FirstReturn,
    /// Whether the file starts with a byte-order mark, which the decoder has removed.
    pub is_marked: bool,
}

/// The file's first CR, which is the only one reported. The decoder has replaced it by LF.
#[derive(Debug, Default)]
enum FirstReturn {
    #[default]
    NotSeen,
    /// At this offset in the reader's text.
    At(usize),
    Reported,
}

impl LayoutCheck {
    /// Records that the decoder found a CR at this offset in the reader's text.
    pub fn note_return(&mut self, offset: usize) {
        if let FirstReturn::NotSeen = self.first_return {
            self.first_return = FirstReturn::At(offset);
        }
    }

    /// Records that the reader has removed so many `bytes` from the start of its text.
    pub fn release(&mut self, bytes: usize) {
        if let FirstReturn::At(offset) = &mut self.first_return {
            *offset = offset.saturating_sub(bytes);
        }
    }

    /// Returns the faults of `line`. `newline` is the offset of the LF that ends it, if it has one.
    pub fn check(
        &mut self,
        framing: &Framing,
        line: &str,
        number: u64,
        newline: Option<usize>,
        is_in_case: bool,
    ) -> Vec<Diagnostic> {
        if mem::replace(&mut self.checked_line, number) == number {
            return Vec::new();
        }
        let line_end_fault = match self.first_return {
            FirstReturn::At(offset) if newline.is_none_or(|end| offset <= end) => {
                self.first_return = FirstReturn::Reported;
                Some("lines must end with LF alone, but this one has a CR")
            }
            _ => newline.is_none().then_some("the last line has no line end"),
        };
        let follows_blank_line = mem::replace(&mut self.follows_blank_line, line.is_empty());
        let mut faults = violations(line, framing, is_in_case && !follows_blank_line);
        if number == 1 && self.is_marked {
            let fault = "the file must be plain ASCII, with no byte-order mark";
            faults.insert(0, Diagnostic::at(&line[..0], fault));
        }
        faults.extend(line_end_fault.map(|fault| Diagnostic::at(&line[line.len()..], fault)));
        faults
    }
}

/// Each way in which `line` differs from its tidy form. A blank line may only end a paragraph
/// or a section.
fn violations(line: &str, framing: &Framing, follows_case_text: bool) -> Vec<Diagnostic> {
    if framing.tidying.is_verbatim {
        return Vec::new();
    }
    let Some(code) = framing.tidying.uncommented(line) else { return Vec::new() };
    let line = if code.len() < line.len() { code.trim_end() } else { line };
    if line.is_empty() {
        let has_gaps = matches!(framing.shape, Shape::Paragraphs) || framing.tidying.has_sections;
        let is_separator = has_gaps && follows_case_text;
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
