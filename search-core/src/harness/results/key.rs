//! The hash by which a log identifies a case. Users keep logs, so a case's key must never change.
//!
//! A key is a 128-bit SipHash-2-4 whose own key is zero. The first 64-bit word of the hash is written first.
//! These values are hashed, in this order:
//!
//! 1. the puzzle's `NAME`;
//! 2. the algorithm's name, or the empty text;
//! 3. the number of the puzzle's own options that were given;
//! 4. each of those options, as `NAME` or `NAME=VALUE`, in the order in which the puzzle defines them.
//!    `--part N` counts as one more option, `--part=N`, after the others;
//! 5. the header, or the empty text;
//! 6. the case's number;
//! 7. the case's text.
//!
//! A number is hashed as eight bytes, least significant first. A text is hashed as its length and then its
//! bytes. An entry's `input` is computed in the same way, with empty names and no options.

use std::fmt::{self, Display};
use std::hash::Hasher;
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};
use siphasher::sip128::{Hasher128, SipHasher24};

use crate::harness::input::{Case, Header};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "&str")]
pub struct Key([u64; 2]);

/// Computes the keys of one run's cases.
#[derive(Clone, Debug)]
pub struct Keys {
    /// The hasher once it has read the puzzle's name, the algorithm and the options.
    after_setup: SipHasher24,
    /// The hasher once it has also read this header. A header may be large, so it is hashed only once.
    after_header: Option<(Arc<Header>, SipHasher24)>,
}

impl Keys {
    pub fn new(puzzle: &str, algorithm: Option<&str>, options: &[String]) -> Self {
        let mut hasher = with_text(with_text(SipHasher24::new(), puzzle), algorithm.unwrap_or(""));
        hasher.write(&(options.len() as u64).to_le_bytes());
        let after_setup = options.iter().fold(hasher, |hasher, option| with_text(hasher, option));
        Self { after_setup, after_header: None }
    }

    /// Keys that depend on the input alone, and so are equal in runs with different options.
    pub fn of_input_alone() -> Self {
        Self::new("", None, &[])
    }

    pub fn of(&mut self, case: &Case<'_>) -> Key {
        let mut hasher = match case.header {
            None => with_text(self.after_setup, ""),
            Some(header) => {
                self.after_header.take_if(|(known, _)| !Arc::ptr_eq(known, header));
                let hash = || (header.clone(), with_text(self.after_setup, &header.contents.text));
                self.after_header.get_or_insert_with(hash).1
            }
        };
        hasher.write(&case.number.to_le_bytes());
        let hash = with_text(hasher, case.text).finish128();
        Key([hash.h1, hash.h2])
    }
}

fn with_text(mut hasher: SipHasher24, text: &str) -> SipHasher24 {
    hasher.write(&(text.len() as u64).to_le_bytes());
    hasher.write(text.as_bytes());
    hasher
}

impl Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}{:016x}", self.0[0], self.0[1])
    }
}

impl Serialize for Key {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl TryFrom<&str> for Key {
    type Error = std::num::ParseIntError;

    fn try_from(digits: &str) -> Result<Self, Self::Error> {
        u128::from_str_radix(digits, 16).map(|bits| Self([(bits >> 64) as u64, bits as u64]))
    }
}
