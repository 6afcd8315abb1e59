//! Helpers for white space in input, and for the text of messages.

/// Whether a character is white space, or an invisible one that editors leave behind: a byte-order
/// mark, a zero-width space or Ctrl-Z.
#[inline]
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{FEFF}' | '\u{200B}' | '\u{1A}')
}

#[inline]
pub fn trim(line: &str) -> &str {
    line.trim_matches(is_blank)
}

pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_blank).filter(|word| !word.is_empty())
}

/// Whether `character` is invisible, or could control a terminal or the direction of text.
pub fn is_unprintable(character: char) -> bool {
    let is_invisible = matches!(character,
        '\u{AD}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{2028}'..='\u{202E}'
        | '\u{2060}'..='\u{206F}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}');
    character.is_control() || is_invisible
}

/// `text` with every character that could steer a terminal, or hide, written as an escape.
pub fn escaped(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unprintable(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// The longest prefix of `text` that is at most `bytes` long.
pub fn prefix(text: &str, bytes: usize) -> &str {
    (0..=bytes.min(text.len())).rev().find_map(|end| text.get(..end)).unwrap_or(text)
}

/// The first `most` characters of `text`, escaped.
pub fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => escaped(&text[..end]) + "…",
        None => escaped(text),
    }
}

/// "1 case", "2 cases".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The lines of `text`, each indented by two spaces.
pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}").trim_end().to_owned() + "\n").collect()
}

pub fn in_bytes(bytes: usize) -> String {
    match bytes.trailing_zeros() {
        20.. => format!("{} MiB", bytes >> 20),
        10.. => format!("{} KiB", bytes >> 10),
        _ => counted(bytes as u64, "byte"),
    }
}
