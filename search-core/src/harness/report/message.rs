//! One error or warning, in the style of rustc.

use std::io;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{clipped, escaped};
use crate::harness::Diagnostic;

const LONGEST_TEXT: usize = 400;
/// How many characters of a line are shown before the marker, and from it on.
const BEFORE: usize = 50;
const AFTER: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Warning,
    /// A case or a file is malformed, stopped or invalid.
    Error,
    /// A file cannot be read or written.
    Fatal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Coloured,
}

/// Everything in it is clipped and escaped, and so safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub severity: Severity,
    pub text: String,
    pub hint: Option<String>,
    pub place: Option<Place>,
    /// The rest of the file was not read, which must be said however many messages came before.
    pub ends_file: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: u64,
    /// In characters, from 1.
    pub column: usize,
    excerpt: String,
    marker: Range<usize>,
}

impl Place {
    /// The `width` characters of the line `text` that follow its first `skip`.
    pub fn new(text: &str, line: u64, skip: usize, width: usize) -> Self {
        let part = |from: usize, to: usize| {
            let characters = text.chars().skip(from).take(to - from);
            escaped(
                &characters.map(|each| if each == '\t' { ' ' } else { each }).collect::<String>(),
            )
        };
        let (first, marked, last) =
            (skip.saturating_sub(BEFORE), skip + width.min(AFTER), skip + AFTER);
        let mut excerpt = String::from(if first > 0 { "…" } else { "" }) + &part(first, skip);
        let start = excerpt.len();
        excerpt += &part(skip, marked);
        let marker = start..excerpt.len();
        excerpt += &part(marked, last);
        excerpt.extend(text.chars().nth(last).map(|_| '…'));
        Self { line, column: skip + 1, excerpt, marker }
    }

    /// The part of the line `text` that `diagnostic` points at.
    pub fn of(text: &str, line: u64, diagnostic: &Diagnostic) -> Self {
        let span = diagnostic.span_in(text).unwrap_or(0..0);
        Self::new(text, line, text[..span.start].chars().count(), text[span].chars().count())
    }
}

impl Message {
    pub fn new(severity: Severity, diagnostic: &Diagnostic, place: Option<Place>) -> Self {
        let hint = diagnostic.advice().map(|hint| clipped(hint, LONGEST_TEXT));
        let text = clipped(&diagnostic.to_string(), LONGEST_TEXT);
        Self { severity, text, hint, place, ends_file: false }
    }

    pub fn fatal(text: &str) -> Self {
        Self {
            severity: Severity::Fatal,
            text: escaped(text),
            hint: None,
            place: None,
            ends_file: true,
        }
    }

    pub fn unreadable(error: &io::Error) -> Self {
        Self::fatal(&format!("cannot be read: {error}"))
    }

    /// The message, about `file` if there is one, and a line end.
    pub fn render(&self, file: Option<&str>, style: Style) -> String {
        let level = if self.severity == Severity::Warning { Level::WARNING } else { Level::ERROR };
        let file = file.map(escaped);
        let renderer =
            if style == Style::Coloured { Renderer::styled() } else { Renderer::plain() };
        let render = |group: Group<'_>| {
            let hint = self.hint.iter().map(|hint| Level::HELP.with_name("hint").message(hint));
            renderer.term_width(1000).render(&[group.elements(hint)]) + "\n"
        };
        let (Some(file), Some(place)) = (&file, &self.place) else {
            let subject = file.map(|file| file + " ").unwrap_or_default();
            return render(Group::with_title(level.primary_title(subject + &self.text)));
        };

        let Place { line, column, excerpt, marker } = place;
        let snippet = Snippet::source(excerpt).path(file).line_start(*line as usize);
        let snippet = snippet.annotation(AnnotationKind::Primary.span(marker.clone()));
        // The renderer counts the column in the excerpt, which is clipped and escaped.
        let counted = excerpt[..marker.start].chars().count() + 1;
        let [shown, real] = [counted, *column].map(|column| format!("{file}:{line}:{column}"));
        render(level.primary_title(&self.text).element(snippet)).replacen(&shown, &real, 1)
    }
}
