//! A cursor over words, numbers, lines and grids.

use std::fmt::Display;
use std::num::ParseIntError;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use super::alphabet::Alphabet;
use super::diagnostic::Diagnostic;
use super::size::Size;
use super::text::{counted, is_blank, trim, words};
use super::tokens::{number, value};
use crate::grid::Grid;

/// Reads all of `text` with `read`.
///
/// ```
/// use search_core::harness::scan;
///
/// assert_eq!(scan("3 5", |input| input.numbers("a size")).ok(), Some([3, 5]));
/// assert!(scan("3 5 7", |input| input.numbers::<u8, 2>("a size")).is_err());
/// ```
///
/// # Errors
///
/// The error of `read`, or an error at the first word that `read` left unread.
pub fn scan<'a, T>(
    text: &'a str,
    read: impl FnOnce(&mut Scanner<'a>) -> Result<T, Diagnostic>,
) -> Result<T, Diagnostic> {
    let mut input = Scanner::new(text);
    let value = read(&mut input)?;
    match input.word_from(input.at) {
        Some(extra) => Err(Diagnostic::expected("nothing more", &text[extra])),
        None => Ok(value),
    }
}

/// Reads a text from left to right, as `scanf` does. Line breaks count as white space, except in
/// `line`, `line_if`, `grid` and `until_blank_line`.
///
/// The argument `name` is what an error message calls the expected item, such as "a room". An error
/// points at the place where the item should be.
///
/// A grid or a word borrows from the input. To return one, name the scanner's lifetime:
/// `fn read<'a>(input: &mut Scanner<'a>) -> Result<Grid<'a>, Diagnostic>`. Do not put `'a` on the
/// `&mut`, although the compiler suggests it.
///
/// ```
/// use search_core::harness::Scanner;
///
/// let mut input = Scanner::new("2\n1 2\n2 3\nhall attic *");
/// let count = input.number("the number of doors")?;
/// let doors = input.list(count, |input| input.numbers("a room"))?;
/// let names = input.until("*", |input| input.word("a name"))?;
///
/// assert_eq!((doors, names), (vec![[1, 2], [2, 3]], vec!["hall", "attic"]));
/// # Ok::<(), search_core::harness::Diagnostic>(())
/// ```
#[derive(Debug)]
#[doc(alias("scanf", "cursor", "tokenizer"))]
pub struct Scanner<'a> {
    text: &'a str,
    /// The end of what was read.
    pub(crate) at: usize,
    /// How far the scanner has looked. It is past the end of the text if more text could have
    /// changed a result. The framer uses this to decide whether to wait for more.
    pub(crate) seen: usize,
    /// The value of `at` when a blank line last ended a list, so that the same blank line does not
    /// also end the next list.
    last_gap: usize,
}

impl<'a> Scanner<'a> {
    /// A scanner at the start of `text`.
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, seen: 0, last_gap: 0 }
    }

    /// The next run of characters other than white space.
    pub fn word(&mut self, name: &str) -> Result<&'a str, Diagnostic> {
        let word = self.word_from(self.at).ok_or_else(|| self.ended(name))?;
        self.at = word.end;
        Ok(&self.text[word])
    }

    /// The next word, as any integer type.
    pub fn number<T: FromStr<Err = ParseIntError>>(&mut self, name: &str) -> Result<T, Diagnostic> {
        number(self.word(name)?, name)
    }

    /// The next word, as an integer that must lie in `range`.
    pub fn number_in<T>(&mut self, range: RangeInclusive<T>, name: &str) -> Result<T, Diagnostic>
    where
        T: FromStr<Err = ParseIntError> + PartialOrd + Display,
    {
        let word = self.word(name)?;
        let outside = || {
            Diagnostic::expected(&format!("{name} from {} to {}", range.start(), range.end()), word)
        };
        Some(number(word, name)?).filter(|number| range.contains(number)).ok_or_else(outside)
    }

    /// The next `N` words, as integers. `name` stands for any one of them, as in `"a coordinate"`.
    pub fn numbers<T, const N: usize>(&mut self, name: &str) -> Result<[T; N], Diagnostic>
    where
        T: FromStr<Err = ParseIntError> + Default,
    {
        let mut numbers = std::array::from_fn(|_| T::default());
        for number in &mut numbers {
            *number = self.number(name)?;
        }
        Ok(numbers)
    }

    /// The next word, as any type that parses from text, such as a float or a `char`.
    pub fn value<T: FromStr<Err: Display>>(&mut self, name: &str) -> Result<T, Diagnostic> {
        value(self.word(name)?, name)
    }

    /// The text from the next word to the end of its line, trimmed.
    pub fn line(&mut self, name: &str) -> Result<&'a str, Diagnostic> {
        let start = self.word_from(self.at).ok_or_else(|| self.ended(name))?.start;
        self.at = self.line_end(start);
        Ok(trim(&self.text[start..self.at]))
    }

    /// Like [`line`](Self::line), but reads the line only if `is_wanted` accepts it, and no blank
    /// line comes before it.
    ///
    /// ```
    /// use search_core::harness::Scanner;
    ///
    /// let mut input = Scanner::new("- a\n- b\nend");
    /// let items = std::iter::from_fn(|| input.line_if(|line| line.starts_with('-')));
    ///
    /// assert_eq!(items.count(), 2);
    /// assert!(input.eat("end"));
    /// ```
    #[doc(alias = "peek")]
    pub fn line_if(&mut self, is_wanted: impl FnOnce(&str) -> bool) -> Option<&'a str> {
        if self.is_at_gap() {
            return None;
        }
        self.attempt(|input| input.line("").ok().filter(|line| is_wanted(line)))
    }

    /// Reads ahead with `read`. If that returns `None`, the scanner goes back to where it was.
    ///
    /// ```
    /// use search_core::harness::Scanner;
    ///
    /// let mut input = Scanner::new("hall 3");
    /// assert_eq!(input.attempt(|input| input.number::<u8>("a floor").ok()), None);
    /// assert_eq!(input.word("a room")?, "hall");
    /// # Ok::<(), search_core::harness::Diagnostic>(())
    /// ```
    #[doc(alias("optional", "backtrack"))]
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (at, last_gap) = (self.at, self.last_gap);
        let value = read(self);
        if value.is_none() {
            (self.at, self.last_gap) = (at, last_gap);
        }
        value
    }

    /// The next `rows` lines, as a grid. Blank lines are skipped. However, if `alphabet` contains
    /// the space, every line is a row, and short rows are padded with spaces.
    pub fn grid(
        &mut self,
        rows: usize,
        columns: usize,
        alphabet: &Alphabet,
    ) -> Result<Grid<'a>, Diagnostic> {
        if rows == 0 || columns == 0 {
            return Err(Diagnostic::at(
                self.here(),
                "a grid needs at least one row and one column",
            ));
        }
        if self.at > 0 && self.has_more_on_line() {
            return Err(Diagnostic::expected("the end of the line", self.word("")?));
        }
        let mut start = None;
        for row in 0..rows {
            let line = match alphabet.contains(b' ') {
                true if row == 0 && self.at == 0 => Some(0),
                true => self.next_line(),
                false => self.word_from(self.at).map(|word| word.start),
            };
            let line = line.ok_or_else(|| self.ended(&counted((rows - row) as u64, "more row")))?;
            self.at = self.line_end(line);
            start.get_or_insert(line);
        }
        Grid::checked(&self.text[start.unwrap_or(0)..self.at], Size { rows, columns }, alphabet)
    }

    /// Consumes the words of `text` if they come next. Returns whether they did.
    pub fn eat(&mut self, text: &str) -> bool {
        let end = words(text).try_fold(self.at, |at, word| {
            self.word_from(at)
                .filter(|found| &self.text[found.clone()] == word)
                .map(|found| found.end)
        });
        self.at = end.unwrap_or(self.at);
        end.is_some()
    }

    /// Consumes the words of `text`, which must come next.
    pub fn expect(&mut self, text: &str) -> Result<(), Diagnostic> {
        words(text).try_for_each(|word| {
            let name = format!("`{word}`");
            let found = self.word(&name)?;
            if found == word { Ok(()) } else { Err(Diagnostic::expected(&name, found)) }
        })
    }

    /// Whether no word is left.
    pub fn is_at_end(&mut self) -> bool {
        self.word_from(self.at).is_none()
    }

    /// Reads `count` items. Memory grows only with the items read, so a huge count in a short input
    /// is just an error.
    pub fn list<T>(
        &mut self,
        count: usize,
        mut item: impl FnMut(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<Vec<T>, Diagnostic> {
        (0..count).map(|_| item(self)).collect()
    }

    /// Reads items until the words of `end`, such as `*` or `0 0 0 0`, and consumes those words
    /// too.
    pub fn until<T>(
        &mut self,
        end: &str,
        mut item: impl FnMut(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<Vec<T>, Diagnostic> {
        let mut items = Vec::new();
        while !self.eat(end) {
            if self.is_at_end() {
                return Err(self.ended(&format!("`{end}`")));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Reads items until a blank line or the end of the text.
    pub fn until_blank_line<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<Vec<T>, Diagnostic> {
        let mut items = Vec::new();
        while !self.is_at_gap() {
            items.push(item(self)?);
        }
        self.last_gap = self.at;
        Ok(items)
    }

    fn is_at_gap(&mut self) -> bool {
        if self.at == self.last_gap {
            return self.is_at_end();
        }
        !self.has_more_on_line()
            && self
                .next_line()
                .is_none_or(|start| trim(&self.text[start..self.line_end(start)]).is_empty())
    }

    fn has_more_on_line(&mut self) -> bool {
        let rest = self.text[self.at..].trim_start_matches(|each| each != '\n' && is_blank(each));
        self.seen = self.seen.max(self.text.len() - rest.len());
        !rest.is_empty() && !rest.starts_with('\n')
    }

    fn word_from(&mut self, from: usize) -> Option<Range<usize>> {
        let start = self.find(from, |each| !is_blank(each))?;
        let end = self.text[start..].find(is_blank).map_or(self.text.len(), |len| start + len);
        self.seen = self.seen.max(end);
        Some(start..end)
    }

    /// Where the line after the current one starts.
    fn next_line(&mut self) -> Option<usize> {
        Some(self.find(self.at, |each| each == '\n')? + 1)
    }

    pub(crate) fn line_end(&mut self, from: usize) -> usize {
        let end = self.text[from..].find('\n').map_or(self.text.len(), |len| from + len);
        self.seen = self.seen.max(end);
        end
    }

    fn find(&mut self, from: usize, is_wanted: impl Fn(char) -> bool) -> Option<usize> {
        let found = self.text[from..].find(is_wanted).map(|len| from + len);
        self.seen = self.seen.max(found.unwrap_or(self.text.len() + 1));
        found
    }

    fn here(&self) -> &'a str {
        &self.text[self.at..self.at]
    }

    fn ended(&self, name: &str) -> Diagnostic {
        Diagnostic::at(self.here(), format!("expected {name}, but nothing follows"))
    }
}
