//! From a tidy line to a case.

use std::num::NonZeroU64;

use search_core::harness::{Alphabet, Diagnostic, fields, number};

use crate::labyrinth::Passages;
use crate::{Case, Cavern, Labyrinth, Passage};

const CAVERNS: Alphabet = Alphabet::new("cavern", "A-Z");
const EXAMPLE: &str = "a case looks like `A:BC;B:A. A C 3`";

/// Keeps one case, so that the next reuses its graph's memory.
#[derive(Clone, Debug)]
pub struct Parser {
    case: Case,
    passages: Passages,
}

impl Default for Parser {
    fn default() -> Self {
        let (labyrinth, cavern) = (Labyrinth::default(), Cavern::FIRST);
        let case = Case { labyrinth, minotaur: cavern, theseus: cavern, k: NonZeroU64::MIN };
        Self { case, passages: Passages::default() }
    }
}

impl Parser {
    pub fn parse(&mut self, line: &str) -> Result<&Case, Diagnostic> {
        let mut cursor = Cursor { line, at: 0 };
        self.passages.clear();
        self.entries(&mut cursor)?;

        self.case.minotaur =
            cursor.cavern().ok_or_else(|| cursor.not_a_cavern("the Minotaur's cavern"))?;
        self.case.theseus =
            cursor.cavern().ok_or_else(|| cursor.not_a_cavern("Theseus's cavern"))?;
        let [k] = fields(cursor.rest(), ["k"]).map_err(|error| error.hint(EXAMPLE))?;
        self.case.k =
            number(k, "k").map_err(|error| error.hint(format!("k is from 1 to {}", u64::MAX)))?;
        self.case.labyrinth.rebuild(&self.passages);
        Ok(&self.case)
    }

    /// Reads the labyrinth, up to and including its dot.
    fn entries(&mut self, cursor: &mut Cursor<'_>) -> Result<(), Diagnostic> {
        loop {
            let Some(from) = cursor.cavern() else {
                return if cursor.eat(b'.') { Ok(()) } else { Err(cursor.bad_entry()) };
            };
            let has_list = cursor.eat(b':');
            if has_list {
                while let Some(to) = cursor.cavern().or_else(|| cursor.cavern_after_comma()) {
                    self.passages.add(Passage { from, to });
                }
            }
            if !cursor.eat(b';') {
                return if cursor.eat(b'.') { Ok(()) } else { Err(cursor.bad_entry_end(has_list)) };
            }
        }
    }
}

/// A place in the line. It only ever passes over ASCII.
struct Cursor<'a> {
    line: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    /// Passes any spaces, and then the next byte if `read` makes something of it.
    #[inline]
    fn take<T>(&mut self, read: impl Fn(u8) -> Option<T>) -> Option<T> {
        loop {
            let &byte = self.line.as_bytes().get(self.at)?;
            let token = read(byte);
            if token.is_none() && byte != b' ' {
                return None;
            }
            self.at += 1;
            if token.is_some() {
                return token;
            }
        }
    }

    #[inline]
    fn cavern(&mut self) -> Option<Cavern> {
        self.take(Cavern::from_upper_case)
    }

    #[inline]
    fn cavern_after_comma(&mut self) -> Option<Cavern> {
        self.eat(b',').then(|| self.cavern())?
    }

    #[inline]
    fn eat(&mut self, wanted: u8) -> bool {
        self.take(|byte| (byte == wanted).then_some(())).is_some()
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
