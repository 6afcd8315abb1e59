//! A file of answers, cut into those of its cases.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

use crate::harness::input::{Decoder, Input};
use crate::harness::puzzle::{Gap, Layout, Puzzle};

/// No answer is this long, so a file with such a line is not read to its end.
const LONGEST_LINE: usize = 256 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// The encoding, line ends, trailing spaces and final blank lines do not count.
    Text,
    Bytes,
}

pub struct AnswerFile {
    source: Source,
    /// Lines that were read but not given out, each with its line end.
    lines: VecDeque<String>,
    /// The start of the line after them.
    unfinished: String,
    has_ended: bool,
}

enum Source {
    Text(Box<Decoder<Box<dyn Read + Send>>>),
    Bytes(BufReader<Box<dyn Read + Send>>),
}

impl AnswerFile {
    pub fn new(source: impl Read + Send + 'static, precision: Precision) -> io::Result<Self> {
        let source: Box<dyn Read + Send> = Box::new(source);
        let source = match precision {
            Precision::Text => Source::Text(Decoder::new(source)?.into()),
            Precision::Bytes => Source::Bytes(BufReader::new(source)),
        };
        Ok(Self { source, lines: VecDeque::new(), unfinished: String::new(), has_ended: false })
    }

    /// Opens `NAME.ans`, or else `NAME.out`.
    pub fn beside(input: &Input, precision: Precision) -> io::Result<Self> {
        let beside = |end| input.path().map(|path| path.with_extension(end));
        let mut candidates = ["ans", "out", "ANS", "OUT"].into_iter().filter_map(beside);
        match candidates.find(|path| path.exists() && Some(path.as_path()) != input.path()) {
            Some(path) => Self::new(File::open(path)?, precision),
            None => Err(io::Error::new(
                io::ErrorKind::NotFound,
                "there is no .ans or .out file beside it",
            )),
        }
    }

    /// What counts of the lines of `output`.
    pub fn comparable(&self, output: &str) -> String {
        let is_padding = |each: char| each.is_whitespace() || each == '\u{1A}';
        match self.source {
            Source::Text(_) => {
                output.lines().flat_map(|line| [line.trim_end_matches(is_padding), "\n"]).collect()
            }
            Source::Bytes(_) => output.into(),
        }
    }

    /// The output for the case with this `number`, or `None` at the end of the file. `like` is
    /// another's [`comparable`](Self::comparable) output for it, which helps to find its end.
    pub fn next_answer<P: Puzzle>(
        &mut self,
        number: u64,
        like: Option<&str>,
    ) -> io::Result<Option<String>> {
        let lines = match like {
            _ if P::LAYOUT.is_one_line && !P::LAYOUT.has_marks() => 1,
            _ if P::FRAMING.is_one_case() => usize::MAX,
            _ if P::LAYOUT.has_marks() => self.lines_to_mark(&P::LAYOUT, number, like)?,
            Some(like) => like.lines().count(),
            None => usize::MAX,
        };
        self.line(lines.saturating_sub(1))?;
        let mut answer: String = self.lines.drain(..lines.min(self.lines.len())).collect();
        if self.line(0)?.is_some() {
            return Ok(Some(answer));
        }
        let may_be_empty = !P::LAYOUT.is_one_line && like.is_none_or(|like| like.trim().is_empty());
        if answer.is_empty() && !may_be_empty {
            return Ok(None);
        }
        if matches!(self.source, Source::Text(_)) {
            // The file's final blank lines become what the layout has there.
            answer.truncate(answer.trim_end().len());
            answer += if P::LAYOUT.gap == Gap::After { "\n\n" } else { "\n" };
            answer =
                like.filter(|like| like.trim_end() == answer.trim_end()).map_or(answer, Into::into);
        }
        Ok(Some(answer))
    }

    /// The next line that counts.
    pub fn next_surplus(&mut self) -> io::Result<Option<String>> {
        while self.line(0)?.is_some() {
            let line = self.lines.pop_front();
            if matches!(self.source, Source::Bytes(_)) || line.as_deref() != Some("\n") {
                return Ok(line);
            }
        }
        Ok(None)
    }

    pub fn count_surplus(&mut self) -> io::Result<u64> {
        std::iter::from_fn(|| self.next_surplus().transpose()).map(|line| line.map(|_| 1)).sum()
    }

    /// How many lines come before the mark that ends the answer to a case.
    fn lines_to_mark(
        &mut self,
        layout: &Layout,
        number: u64,
        like: Option<&str>,
    ) -> io::Result<usize> {
        let mut next_heading = String::new();
        layout.write_heading(number + 1, &mut next_heading);
        let next_heading = next_heading.lines().map(str::trim_end).next();
        let separator = usize::from(layout.gap == Gap::Between && number > 1);

        // An answer may hold what looks like a mark. It is taken to hold as many as `like` does.
        let own = Vec::from_iter(like.unwrap_or_default().lines().map(str::trim_end));
        let is_mark = |[last, next, second]: [Option<&str>; 3]| match (next_heading, layout.gap) {
            (Some(heading), gap) => {
                let has_gap = gap == Gap::Between && next == Some("");
                if has_gap { second } else { next }.is_some_and(|line| line.starts_with(heading))
            }
            (None, Gap::Between) => next == Some(""),
            (None, Gap::After) => last == Some(""),
            (None, Gap::None) => layout
                .split
                .zip(last.zip(next))
                .is_some_and(|(is_end, (last, next))| is_end(last, next)),
        };
        let first = separator + usize::from(next_heading.is_some());
        let around = |at: usize| [at.wrapping_sub(1), at, at + 1];
        let mut inner_marks = (first..own.len())
            .filter(|&at| is_mark(around(at).map(|at| own.get(at).copied())))
            .count();
        let mut at = first;
        loop {
            self.line(at + 1)?;
            let lines = around(at).map(|at| self.lines.get(at).map(|line| line.trim_end()));
            if lines[1].is_none() || is_mark(lines) && inner_marks == 0 {
                return Ok(at);
            }
            inner_marks -= usize::from(is_mark(lines));
            at += 1;
        }
    }

    /// Reads on until there is a line at `index`, if the file has one.
    fn line(&mut self, index: usize) -> io::Result<Option<&String>> {
        while self.lines.len() <= index && !self.has_ended {
            let known = self.unfinished.len();
            if known > LONGEST_LINE {
                return Err(io::Error::other("it has a line of over 256 MiB"));
            }
            self.has_ended = !match &mut self.source {
                Source::Text(decoder) => decoder.read(&mut self.unfinished)?,
                Source::Bytes(file) => {
                    let mut line = Vec::new();
                    file.take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line)?;
                    self.unfinished += &String::from_utf8_lossy(&line);
                    !line.is_empty()
                }
            };
            let end = match self.has_ended {
                true => self.unfinished.len(),
                false => self.unfinished[known..].rfind('\n').map_or(0, |at| known + at + 1),
            };
            let lines = self.comparable(&self.unfinished[..end]);
            self.lines.extend(lines.split_inclusive('\n').map(String::from));
            self.unfinished.drain(..end);
        }
        Ok(self.lines.get(index))
    }
}
