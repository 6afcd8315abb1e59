//! The known answers to an input, line by line.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

use crate::harness::input::{Decoder, Input};

/// No answer is this long, so a file with such a line is not read to its end.
const LONGEST_LINE: usize = 256 << 20;

pub struct AnswerFile {
    source: Source,
    text: String,
    /// How much of `text` was given out.
    used: usize,
}

enum Source {
    Decoded(Box<Decoder<File>>),
    /// For a comparison that must see the bytes as they are.
    Exact(BufReader<File>),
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
        let source = match File::open(path)? {
            file if is_exact => Source::Exact(BufReader::new(file)),
            file => Source::Decoded(Decoder::new(file)?.into()),
        };
        Ok(Self { source, text: String::new(), used: 0 })
    }

    /// The next line, with its line end.
    pub fn next_line(&mut self) -> io::Result<Option<String>> {
        let mut searched = 0;
        let len = loop {
            let rest = &self.text.as_bytes()[self.used..];
            if let Some(at) = memchr::memchr(b'\n', &rest[searched..]) {
                break searched + at + 1;
            }
            searched = rest.len();
            if searched > LONGEST_LINE {
                return Err(io::Error::other("it has a line of over 256 MiB"));
            }
            if !self.fill()? {
                break self.text.len();
            }
        };
        self.used += len;
        Ok((len > 0).then(|| self.text[self.used - len..self.used].into()))
    }

    /// The part of a line that counts.
    pub fn comparable<'a>(&self, line: &'a str) -> &'a str {
        match self.source {
            Source::Decoded(_) => {
                line.trim_end_matches(|each: char| each.is_whitespace() || each == '\u{1A}')
            }
            Source::Exact(_) => line,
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
        self.text.drain(..std::mem::take(&mut self.used));
        match &mut self.source {
            Source::Decoded(decoder) => decoder.read(&mut self.text),
            Source::Exact(file) => {
                let mut line = Vec::new();
                file.take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line)?;
                self.text += &String::from_utf8_lossy(&line);
                Ok(!line.is_empty())
            }
        }
    }
}
