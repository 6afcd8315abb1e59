//! Messages in the style of rustc.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::harness::parse::{Message, Place, Severity, escaped};

/// Renders `message` with a final line end. `file` is the input that it is about, if any.
pub fn render(message: &Message, file: Option<&str>, renderer: &Renderer) -> String {
    let level = if message.severity == Severity::Warning { Level::WARNING } else { Level::ERROR };
    let file = file.map(escaped);
    let draw = |group: Group<'_>| {
        let hint = message.hint.iter().map(|hint| Level::HELP.with_name("hint").message(hint));
        renderer.clone().term_width(1000).render(&[group.elements(hint)]) + "\n"
    };
    let (Some(file), Some(place)) = (&file, &message.place) else {
        let subject = file.map(|file| file + " ").unwrap_or_default();
        return draw(Group::with_title(level.primary_title(subject + &message.text)));
    };

    let Place { line, column, excerpt, marker } = place;
    let snippet = Snippet::source(excerpt).path(file).line_start(*line as usize);
    let snippet = snippet.annotation(AnnotationKind::Primary.span(marker.clone()));
    // The renderer computes the column from the excerpt, which is clipped and escaped. That column
    // is replaced by the one in the file.
    let counted = excerpt[..marker.start].chars().count() + 1;
    let [shown, real] = [counted, *column].map(|column| format!("{file}:{line}:{column}"));
    draw(level.primary_title(&message.text).element(snippet)).replacen(&shown, &real, 1)
}
