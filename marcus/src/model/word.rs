//! The word that Indy's stones must spell.

use std::fmt;
use std::str::FromStr;

use super::stone::DESTINATION;

/// One or more letters, which may repeat. Parsing accepts upper and lower case. The default is
/// `IEHOVA`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Word {
    /// The letters, and then the destination.
    stones: String,
}

impl Word {
    /// The letters, in upper case.
    pub fn as_str(&self) -> &str {
        &self.stones[..self.stones.len() - 1]
    }

    /// Every stone that Indy must step on.
    pub(crate) fn stones(&self) -> &[u8] {
        self.stones.as_bytes()
    }

    fn new(letters: &str) -> Self {
        Self { stones: format!("{}{}", letters.to_ascii_uppercase(), char::from(DESTINATION)) }
    }
}

impl Default for Word {
    fn default() -> Self {
        Self::new("IEHOVA")
    }
}

impl FromStr for Word {
    type Err = WordError;

    fn from_str(letters: &str) -> Result<Self, WordError> {
        match letters.chars().find(|letter| !letter.is_ascii_alphabetic()) {
            None if !letters.is_empty() => Ok(Self::new(letters)),
            invalid => Err(WordError(invalid)),
        }
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// The error for text that is not a valid [`Word`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WordError(Option<char>);

impl fmt::Display for WordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(invalid) => write!(f, "{invalid:?} is not one of the letters A to Z"),
            None => f.write_str("the word needs at least one letter"),
        }
    }
}

impl std::error::Error for WordError {}
