//! Parses a tidy line into a case.

use std::iter;
use std::num::NonZeroU64;
use std::str::FromStr;

use search_core::harness::{Alphabet, Diagnostic, Framing, ParseError, fields, number};

use crate::model::case::Case;
use crate::model::cavern::Cavern;
use crate::model::labyrinth::{Labyrinth, PassageSet};

pub const FRAMING: Framing =
    Framing::lines().until_inline("#").ignore_case().skip_prose().max_case_bytes(1 << 20);

const CAVERNS: Alphabet = Alphabet::new("cavern", "A-Z");
const EXAMPLE: &str = "a case looks like `A:BC;B:A. A C 3`";

/// Accepts whatever the program does, such as lower case and spaces between any two tokens.
impl FromStr for Case {
    type Err = ParseError;

    fn from_str(line: &str) -> Result<Self, ParseError> {
        FRAMING.read_case(line, |line| Parser::default().parse(line).cloned())
    }
}

/// Keeps one case, so that the next reuses its graph's memory.
#[derive(Clone, Debug)]
pub struct Parser {
    case: Case,
    passages: PassageSet,
}

impl Default for Parser {
    fn default() -> Self {
        let (labyrinth, cavern) = (Labyrinth::default(), Cavern::FIRST);
        let case = Case { labyrinth, minotaur: cavern, theseus: cavern, k: NonZeroU64::MIN };
        Self { case, passages: PassageSet::default() }
    }
}

impl Parser {
    pub fn parse(&mut self, line: &str) -> Result<&Case, Diagnostic> {
        let mut cursor = Cursor { line, at: 0 };
        self.passages.clear();
        while !cursor.eat(b'.') {
            cursor.entry(&mut self.passages)?;
        }
        self.case.labyrinth.rebuild(&self.passages);
        self.case.minotaur = cursor.start("the Minotaur's cavern")?;
        self.case.theseus = cursor.start("Theseus's cavern")?;
        let [k] = fields(cursor.rest(), ["k"]).map_err(|error| error.hint(EXAMPLE))?;
        self.case.k =
            number(k, "k").map_err(|error| error.hint(format!("k is from 1 to {}", u64::MAX)))?;
        Ok(&self.case)
    }
}

/// A position in the line. It only moves past ASCII, so it is always on a character boundary.
struct Cursor<'a> {
    line: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    /// Reads `A:BC`, `A:B,C` or `A`, and the `;` after it.
    fn entry(&mut self, passages: &mut PassageSet) -> Result<(), Diagnostic> {
        let from = self.cavern().ok_or_else(|| self.bad_entry())?;
        let has_list = self.eat(b':');
        if has_list {
            passages.add(from, iter::from_fn(|| self.exit()));
        }
        let is_ended = self.eat(b';') || self.peek() == Some(b'.');
        if is_ended { Ok(()) } else { Err(self.bad_entry_end(has_list)) }
    }

    fn exit(&mut self) -> Option<Cavern> {
        self.cavern().or_else(|| if self.eat(b',') { self.cavern() } else { None })
    }

    fn start(&mut self, what: &str) -> Result<Cavern, Diagnostic> {
        self.cavern().ok_or_else(|| self.not_a_cavern(what))
    }

    fn cavern(&mut self) -> Option<Cavern> {
        let cavern = Cavern::from_upper_case(self.peek()?)?;
        self.at += 1;
        Some(cavern)
    }

    /// Consumes `symbol` if it comes next. Returns whether it did.
    fn eat(&mut self, symbol: u8) -> bool {
        let is_next = self.peek() == Some(symbol);
        if is_next {
            self.at += 1;
        }
        is_next
    }

    /// Skips any spaces, and returns the byte after them.
    fn peek(&mut self) -> Option<u8> {
        loop {
            match self.line.as_bytes().get(self.at) {
                Some(b' ') => self.at += 1,
                next => return next.copied(),
            }
        }
    }

    fn rest(&self) -> &'a str {
        &self.line[self.at..]
    }

    fn expected(&self, what: &str) -> Diagnostic {
        let length = self.rest().chars().next().map_or(0, char::len_utf8);
        Diagnostic::expected(what, &self.rest()[..length])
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
            // The dot is missing, so the two starting caverns were read as exits. Go back over
            // them.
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
