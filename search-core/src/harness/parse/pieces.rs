//! Cuts a case into sections or characters. The pieces are slices of the case, so an error about
//! one of them knows its place.

use super::diagnostic::Diagnostic;
use super::text::{is_blank, trim};

/// Splits `text` at blank lines into exactly as many sections as there are `names`.
///
/// Use it with [`Framing::sections`](crate::harness::Framing::sections), because
/// [`Framing::file`](crate::harness::Framing::file) removes blank lines.
///
/// ```
/// use search_core::harness::sections;
///
/// assert_eq!(sections("#.\n.#\n\n<>", ["a map", "the moves"])?, ["#.\n.#", "<>"]);
///
/// let error = sections("#.\n.#", ["a map", "the moves"]).unwrap_err();
/// assert_eq!(error.to_string(), "expected a blank line and then the moves, but nothing follows");
/// # Ok::<(), search_core::harness::Diagnostic>(())
/// ```
///
/// # Errors
///
/// If a section is missing, or there is one too many.
pub fn sections<'a, const N: usize>(
    text: &'a str,
    names: [&str; N],
) -> Result<[&'a str; N], Diagnostic> {
    let (mut found, mut sections) = (paragraphs(text), [""; N]);
    for (index, (section, name)) in sections.iter_mut().zip(names).enumerate() {
        *section = found.next().ok_or_else(|| {
            let gap = if index == 0 { "" } else { "a blank line and then " };
            Diagnostic::at(
                &text[text.len()..],
                format!("expected {gap}{name}, but nothing follows"),
            )
        })?;
    }
    found.next().map_or(Ok(sections), |extra| {
        let error = Diagnostic::at(extra, "this section is one too many");
        Err(error.hint(format!("blank lines may only separate these: {}", names.join(", "))))
    })
}

/// The runs of lines that are not blank.
fn paragraphs(text: &str) -> impl Iterator<Item = &str> {
    let offset = |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
    let has_text = |line: &&str| !trim(line).is_empty();
    let mut lines = text.lines();
    std::iter::from_fn(move || {
        let first = lines.find(has_text)?;
        let last = lines.by_ref().take_while(has_text).last().unwrap_or(first);
        Some(&text[offset(first)..offset(last) + last.len()])
    })
}

/// Each character of `text` as a string, without the spaces and line ends. Use it to
/// [`replay`](crate::harness::replay) a string of moves, or to parse each move with
/// [`value`](crate::harness::value).
///
/// ```
/// use search_core::harness::characters;
///
/// assert_eq!(Vec::from_iter(characters("<^\n→")), ["<", "^", "→"]);
/// ```
#[doc(alias = "chars")]
pub fn characters(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.matches(|character| !is_blank(character))
}
