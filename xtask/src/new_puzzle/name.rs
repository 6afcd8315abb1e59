//! A name that suits a crate, a folder and a program on every system.

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result, ensure};

/// The limit of crates.io.
const MAX_LENGTH: usize = 64;

/// Each reason why a name is reserved, with the names that it applies to.
const RESERVED: [(&str, &str); 4] = [
    (
        "a Rust keyword",
        "abstract as async await become box break const continue crate do dyn else enum extern \
         false final fn for gen if impl in let loop macro match mod move mut override priv pub ref \
         return self static struct super trait true try type typeof unsafe unsized use virtual \
         where while yield",
    ),
    ("a crate that comes with Rust", "alloc core proc_macro std test"),
    ("a folder that cargo uses", "build deps examples incremental src target"),
    (
        "a device on Windows",
        "aux con nul prn com1 com2 com3 com4 com5 com6 com7 com8 com9 \
         lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9",
    ),
];

#[derive(Clone, Debug)]
pub struct Name(String);

impl Name {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The name as Rust code spells it.
    pub fn identifier(&self) -> String {
        self.0.replace('-', "_")
    }

    /// Whether rustc, or a file system that ignores case, would treat `other` as this name.
    pub fn clashes_with(&self, other: &str) -> bool {
        self.identifier().eq_ignore_ascii_case(&other.replace('-', "_"))
    }
}

impl FromStr for Name {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_word = |word: &str| {
            !word.is_empty() && word.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9'))
        };
        ensure!(
            text.split(['-', '_']).all(is_word),
            "use words of `a` to `z` and digits, with one `-` or `_` between them"
        );
        ensure!(text.starts_with(char::is_alphabetic), "start with a letter");
        ensure!(text.len() <= MAX_LENGTH, "use at most {MAX_LENGTH} characters");

        let name = Self(text.to_owned());
        for (reason, words) in RESERVED {
            ensure!(!words.split(' ').any(|word| name.clashes_with(word)), "it is {reason}");
        }
        Ok(name)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
