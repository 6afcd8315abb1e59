//! From a tidy line to a case.

use std::num::NonZeroU64;

use search_core::harness::{Alphabet, Diagnostic, fields, number};

use crate::entries::{Entries, Expect};
use crate::{Case, Cavern, Labyrinth};

const CAVERNS: Alphabet = Alphabet::new("cavern", "A-Z");
const EXAMPLE: &str = "a case looks like `A:BC;B:A. A C 3`";

/// Keeps one case, so that the next reuses its graph's memory.
#[derive(Clone, Debug)]
pub struct Parser {
    case: Case,
    entries: Entries,
}

impl Default for Parser {
    fn default() -> Self {
        let (labyrinth, cavern) = (Labyrinth::default(), Cavern::FIRST);
        let case = Case { labyrinth, minotaur: cavern, theseus: cavern, k: NonZeroU64::MIN };
        Self { case, entries: Entries::default() }
    }
}

impl Parser {
    pub fn parse(&mut self, line: &str) -> Result<&Case, Diagnostic> {
        let map = memchr::memchr(b'.', line.as_bytes()).map_or(line, |dot| &line[..dot]);
        let Some(passages) = self.entries.read(map).filter(|_| map.len() < line.len()) else {
            return Err(Cursor::bad_map(line));
        };
        let mut cursor = Cursor { line, at: map.len() + 1 };
        self.case.minotaur =
            cursor.cavern().ok_or_else(|| cursor.not_a_cavern("the Minotaur's cavern"))?;
        self.case.theseus =
            cursor.cavern().ok_or_else(|| cursor.not_a_cavern("Theseus's cavern"))?;
        let [k] = fields(cursor.rest(), ["k"]).map_err(|error| error.hint(EXAMPLE))?;
        self.case.k =
            number(k, "k").map_err(|error| error.hint(format!("k is from 1 to {}", u64::MAX)))?;
        self.case.labyrinth.rebuild(passages);
        Ok(&self.case)
    }
}

/// A place in the line. It only ever passes over ASCII.
struct Cursor<'a> {
    line: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    /// Passes any spaces, and then a cavern if there is one.
    #[inline]
    fn cavern(&mut self) -> Option<Cavern> {
        self.at += self.rest().bytes().take_while(|&byte| byte == b' ').count();
        let cavern = Cavern::from_upper_case(*self.rest().as_bytes().first()?)?;
        self.at += 1;
        Some(cavern)
    }

    /// The error for a line that does not start with entries and a dot.
    #[cold]
    fn bad_map(line: &'a str) -> Diagnostic {
        let (at, expected) = Entries::fault(line);
        let cursor = Self { line, at };
        match expected {
            Expect::Entry => cursor.bad_entry(),
            expected => cursor.bad_entry_end(expected != Expect::Colon),
        }
    }

    fn rest(&self) -> &'a str {
        &self.line[self.at..]
    }

    fn expected(&self, what: &str) -> Diagnostic {
        Diagnostic::expected(what, &self.rest()[..self.rest().ceil_char_boundary(1)])
    }

    #[cold]
    fn not_a_cavern(&self, what: &str) -> Diagnostic {
        let is_misspelt = self.rest().split(' ').count() > 1;
        if is_misspelt { CAVERNS.reject(self.rest()) } else { self.expected(what).hint(EXAMPLE) }
    }

    #[cold]
    fn bad_entry(&self) -> Diagnostic {
        if self.line.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ') {
            let hint =
                "a line of numbers looks like another puzzle's input, such as that of `marcus`";
            return Diagnostic::expected("a labyrinth", self.line).hint(hint);
        }
        CAVERNS.reject(self.rest()).hint(EXAMPLE)
    }

    #[cold]
    fn bad_entry_end(&self, has_list: bool) -> Diagnostic {
        let (before, rest) = self.line.split_at(self.at);
        if !self.line.contains('.')
            && rest.bytes().all(|byte| byte.is_ascii_digit())
            && self.line.contains(':')
        {
            // What looked like the last two exits were the two starts.
            let map = (0..2).fold(before, |map, _| {
                let map = map.trim_end();
                map.strip_suffix(char::is_alphabetic).unwrap_or(map)
            });
            let end = if rest.is_empty() { self.at } else { map.trim_end().len() };
            let error = Diagnostic::at(&self.line[end..end], "the labyrinth does not end with `.`");
            return error.hint(format!("a `.` is missing: {EXAMPLE}"));
        }
        match (has_list, rest.as_bytes().first()) {
            (true, Some(b':')) => {
                self.expected("an exit, `;` or `.`").hint("is the `;` before this entry missing?")
            }
            (true, _) => CAVERNS.reject(rest),
            (false, _) => self.expected("`:`, `;` or `.` after the cavern").hint(EXAMPLE),
        }
    }
}
