//! Caverns, and sets of them.

use std::fmt::{self, Write};

use serde::{Deserialize, Serialize};

/// One of the 26 caverns, `A` to `Z`. It converts to and from its letter, also in serde.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "char", try_from = "char")]
pub struct Cavern(u8);

impl Cavern {
    pub(crate) const COUNT: usize = 26;
    pub(crate) const FIRST: Self = Self(0);

    /// Its letter, in upper case.
    pub fn letter(self) -> char {
        // The mask tells the compiler that this is one byte of UTF-8.
        char::from(b'A' + (self.0 & 31))
    }

    #[inline]
    pub(crate) fn from_upper_case(letter: u8) -> Option<Self> {
        letter.is_ascii_uppercase().then(|| Self(letter - b'A'))
    }

    /// The inverse of `index`.
    #[inline]
    pub(crate) fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// Takes a letter in either case.
impl TryFrom<char> for Cavern {
    type Error = NotACavern;

    fn try_from(letter: char) -> Result<Self, NotACavern> {
        let byte = u8::try_from(letter.to_ascii_uppercase()).ok();
        byte.and_then(Self::from_upper_case).ok_or(NotACavern(letter))
    }
}

impl From<Cavern> for char {
    fn from(cavern: Cavern) -> Self {
        cavern.letter()
    }
}

impl fmt::Display for Cavern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
    }
}

impl fmt::Debug for Cavern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
    }
}

/// The error for a character that names no [`Cavern`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotACavern(char);

impl fmt::Display for NotACavern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is not a cavern: those are the letters A to Z", self.0)
    }
}

impl std::error::Error for NotACavern {}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CavernSet(u32);

impl CavernSet {
    /// Adds `cavern`, and returns whether it is new.
    #[inline]
    pub fn insert(&mut self, cavern: Cavern) -> bool {
        let is_new = !self.contains(cavern);
        self.0 |= 1 << cavern.0;
        is_new
    }

    #[inline]
    pub fn contains(self, cavern: Cavern) -> bool {
        self.0 >> cavern.0 & 1 == 1
    }
}
