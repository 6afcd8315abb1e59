//! The known answers to an input, line by line.

use std::fs::File;
use std::io::{self, Read};

use crate::harness::input::{Decoder, Input};

/// No answer is this long, so a file with such a line is not read to its end.
const LONGEST_LINE: usize = 256 << 20;

pub struct AnswerFile {
    file: File,
    /// `None` for an exact comparison, which must see the bytes as they are.
    decoder: Option<Decoder>,
    bytes: Vec<u8>,
    /// How many of `bytes` were given out.
    used: usize,
}

impl AnswerFile {
    /// Opens `NAME.ans`, or else `NAME.out`.
    pub fn beside(input: &Input, is_exact: bool) -> io::Result<Self> {
        let beside = |end| input.path().map(|path| path.with_extension(end));
        let mut candidates = ["ans", "out", "ANS", "OUT"].into_iter().filter_map(beside);
        let Some(path) =
            candidates.find(|path| path.exists() && Some(path.as_path()) != input.path())
        else {
            return Err(io::Error::new(
                io::ErrorKind::NotFound,
                "there is no .ans or .out file beside it",
            ));
        };
        Ok(Self {
            file: File::open(path)?,
            decoder: (!is_exact).then(Decoder::default),
            bytes: Vec::new(),
            used: 0,
        })
    }

    /// The next line, with its line end.
    pub fn next_line(&mut self) -> io::Result<Option<String>> {
        let mut searched = 0;
        let len = loop {
            let rest = &self.bytes[self.used..];
            if let Some(at) = memchr::memchr(b'\n', &rest[searched..]) {
                break searched + at + 1;
            }
            searched = rest.len();
            if searched > LONGEST_LINE {
                return Err(io::Error::other("it has a line of over 256 MiB"));
            }
            if !self.fill()? {
                break self.bytes.len();
            }
        };
        self.used += len;
        Ok((len > 0)
            .then(|| String::from_utf8_lossy(&self.bytes[self.used - len..self.used]).into()))
    }

    /// The part of a line that counts.
    pub fn comparable<'a>(&self, line: &'a str) -> &'a str {
        match self.decoder {
            Some(_) => line.trim_end_matches(|each: char| each.is_whitespace() || each == '\u{1A}'),
            None => line,
        }
    }

    pub fn matches(&self, expected: &str, actual: &str) -> bool {
        self.comparable(expected) == self.comparable(actual)
    }

    /// How many lines that count are left.
    pub fn count_rest(&mut self) -> io::Result<u64> {
        let mut lines = 0;
        while let Some(line) = self.next_line()? {
            lines += u64::from(!self.comparable(&line).is_empty());
        }
        Ok(lines)
    }

    /// Reads on, and tells whether there may be more.
    fn fill(&mut self) -> io::Result<bool> {
        self.bytes.drain(..std::mem::take(&mut self.used));
        let Some(decoder) = &mut self.decoder else {
            return Ok((&self.file).take(1 << 16).read_to_end(&mut self.bytes)? > 0);
        };
        let mut text = String::new();
        let has_more = decoder.read(&mut self.file, &mut text)?;
        self.bytes.extend_from_slice(text.as_bytes());
        Ok(has_more)
    }
}
