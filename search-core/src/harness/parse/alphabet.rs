//! The characters that a puzzle allows, with hints for characters that look like them.

use super::diagnostic::Diagnostic;
use crate::grid::is_symbol;

/// A set of characters, with a name for messages.
///
/// ```
/// use search_core::harness::Alphabet;
///
/// const STONES: Alphabet = Alphabet::new("stone", "A-Z@#");
///
/// assert!(STONES.contains(b'Q'));
/// assert_eq!(STONES.reject("0").to_string(), "expected a stone (`A` to `Z`, `@` or `#`), found `0`");
/// ```
#[derive(Clone, Debug)]
pub struct Alphabet {
    pub(super) noun: &'static str,
    spelling: &'static str,
    /// Which bytes are ASCII members. Other members are looked up in `spelling`.
    members: [bool; 256],
}

impl Alphabet {
    /// `noun` is what messages call one character, such as `"stone"`. Its plural is made by adding
    /// `s`. `spelling` lists the characters, where `A-Z` is a range of ASCII characters. Invisible
    /// characters other than the space are ignored.
    pub const fn new(noun: &'static str, spelling: &'static str) -> Self {
        let mut members = [false; 256];
        let mut rest = spelling.as_bytes();
        while let Some((mut first, last, tail)) = split_range(rest) {
            while first <= last && first.is_ascii() {
                members[first as usize] = first.is_ascii_graphic() || first == b' ';
                first += 1;
            }
            rest = tail;
        }
        Self { noun, spelling, members }
    }

    /// Whether `byte` is one of the ASCII characters.
    #[inline]
    pub const fn contains(&self, byte: u8) -> bool {
        self.members[byte as usize]
    }

    /// Checks that every character of `text` is in the alphabet.
    ///
    /// # Errors
    ///
    /// Points at the first character that is not in the alphabet.
    pub fn check(&self, text: &str) -> Result<(), Diagnostic> {
        let is_member = |each: char| match each.is_ascii() {
            true => self.contains(each as u8),
            false => self.spelling.contains(each) && is_symbol(each),
        };
        text.find(|each| !is_member(each)).map_or(Ok(()), |at| Err(self.reject(&text[at..])))
    }

    /// The error for the first character of `text`, with a hint if it looks like a member.
    #[cold]
    pub fn reject(&self, text: &str) -> Diagnostic {
        let found = &text[..text.chars().next().map_or(0, char::len_utf8)];
        let article = if self.noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
        let error =
            Diagnostic::expected(&format!("{article} {} ({})", self.noun, self.list()), found);
        let meant = match found {
            "0" => b'O',
            "1" | "|" => b'I',
            "O" | "o" => b'0',
            "I" | "l" => b'1',
            _ => return error,
        };
        let kind = if meant.is_ascii_digit() { "digit" } else { "letter" };
        match self.contains(meant) {
            true => error.hint(format!("did you mean the {kind} `{}`?", char::from(meant))),
            false => error,
        }
    }

    fn list(&self) -> String {
        let (mut parts, mut rest) = (Vec::new(), self.spelling);
        while let Some(first) = rest.chars().next() {
            let (part, len) = match split_range(rest.as_bytes()) {
                Some((start, last, _)) if start != last => {
                    (format!("`{first}` to `{}`", char::from(last)), 3)
                }
                _ => (format!("`{first}`"), first.len_utf8()),
            };
            parts.push(part);
            rest = &rest[len..];
        }
        match parts.split_last() {
            Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
            _ => parts.concat(),
        }
    }
}

/// The first and last character of the range that starts `spelling`, and what follows it.
const fn split_range(spelling: &[u8]) -> Option<(u8, u8, &[u8])> {
    match spelling {
        [first, b'-', last, tail @ ..] if first.is_ascii_alphanumeric() && last.is_ascii() => {
            Some((*first, *last, tail))
        }
        [only, tail @ ..] => Some((*only, *only, tail)),
        [] => None,
    }
}
