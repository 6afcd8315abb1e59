//! Recognises titles above the first case.

use crate::harness::parse::{is_blank, words};

/// Which lines above the first case are titles.
#[derive(Clone, Copy, Debug)]
pub enum Titles {
    None,
    Headings,
    Prose,
}

impl Titles {
    /// Whether `line` is a title. If `may_be_comment` is set, no case can look like a comment, so
    /// any comment counts as a title.
    pub fn include(self, line: &str, may_be_comment: bool) -> bool {
        let comment = comment_in(line);
        let is_heading = is_heading(line) || is_fence(line) || may_be_comment && comment.is_some();
        match self {
            Self::None => false,
            Self::Headings => is_heading,
            Self::Prose => {
                is_heading || is_prose(line) || comment.is_some_and(|text| words(text).any(is_word))
            }
        }
    }
}

/// Whether a line opens or closes a block of code in Markdown.
pub fn is_fence(line: &str) -> bool {
    line.strip_prefix("```").is_some_and(|language| !language.contains(' '))
}

/// The text of a line that looks like a comment in some common language. A row of a grid, such as
/// `#AB@`, does not.
fn comment_in(line: &str) -> Option<&str> {
    let text = line.trim_start_matches(['#', '/', '*', ';', '%']);
    let is_marked = line.starts_with("//") || text.len() < line.len() && text.contains(is_blank);
    is_marked.then_some(text)
}

fn is_word(word: &str) -> bool {
    let word = word.trim_end_matches([':', ',', '!']);
    word.chars().count() >= 3 && word.chars().all(char::is_alphabetic)
}

/// Whether a line is a heading such as `Sample Input 1:`.
fn is_heading(line: &str) -> bool {
    const WORDS: [&str; 7] = ["input", "sample", "example", "test", "data", "file", "the"];
    let words = || line.split(|each: char| !each.is_alphabetic()).filter(|word| !word.is_empty());
    words().any(|word| word.eq_ignore_ascii_case(WORDS[0]))
        && words().all(|word| WORDS.iter().any(|known| word.eq_ignore_ascii_case(known)))
}

/// Whether a line starts with a word of three or more letters, and either has a second such word or
/// starts with a capitalised one, such as `Tests`.
fn is_prose(line: &str) -> bool {
    let mut words = words(line).filter(|word| word.contains(char::is_alphanumeric));
    words.next().is_some_and(|first| {
        let is_capitalised =
            first.starts_with(char::is_uppercase) && first.contains(char::is_lowercase);
        is_word(first) && (is_capitalised || words.any(is_word))
    })
}

/// Whether a line could underline a title.
pub fn is_rule(line: &str) -> bool {
    line.len() >= 3 && line.chars().all(|each| matches!(each, '-' | '=' | '_'))
}
