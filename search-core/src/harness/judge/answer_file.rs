//! Reads a file of answers, one case's answer at a time.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::mem;

use crate::harness::input::{Decoder, Input, reserve};
use crate::harness::puzzle::{Description, Gap, Layout, Part};

/// A longer answer is an error of the kind `FileTooLarge`. This bounds the memory that a program
/// with endless output can make a judge use.
const LONGEST_ANSWER: usize = 256 << 20;

/// How exactly two answers must agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// The encoding, line ends, trailing spaces and final blank lines do not count.
    Text,
    Bytes,
}

pub struct AnswerFile {
    source: Source,
    layout: Layout,
    /// Whether the input is one case, so that the whole file is one answer.
    is_one_case: bool,
    /// The only part of each answer that is wanted.
    part: Option<Part>,
    /// Whole lines in [`comparable`](Self::comparable) form. The first `taken` bytes are used up.
    lines: String,
    taken: usize,
    /// As much of the line after them as has been read.
    unfinished: String,
    has_ended: bool,
    /// Whether the latest answer had too few lines for its parts.
    pub lacks_a_part: bool,
}

enum Source {
    Text(Box<Decoder<Box<dyn Read + Send>>>),
    Bytes(BufReader<Box<dyn Read + Send>>),
}

impl AnswerFile {
    pub fn new(
        source: impl Read + Send + 'static,
        puzzle: &Description,
        precision: Precision,
    ) -> io::Result<Self> {
        let source: Box<dyn Read + Send> = Box::new(source);
        let source = match precision {
            Precision::Text => Source::Text(Decoder::new(source).into()),
            Precision::Bytes => Source::Bytes(BufReader::new(source)),
        };
        Ok(Self {
            source,
            layout: puzzle.layout,
            is_one_case: puzzle.framing.is_one_case(),
            part: None,
            lines: String::new(),
            taken: 0,
            unfinished: String::new(),
            has_ended: false,
            lacks_a_part: false,
        })
    }

    /// Opens `NAME.ans`, or else `NAME.out`.
    pub fn beside(input: &Input, puzzle: &Description, precision: Precision) -> io::Result<Self> {
        let beside = |end| input.path().map(|path| path.with_extension(end));
        let mut candidates = ["ans", "out", "ANS", "OUT"].into_iter().filter_map(beside);
        match candidates.find(|path| path.exists() && Some(path.as_path()) != input.path()) {
            Some(path) => Self::new(File::open(path)?, puzzle, precision),
            None => Err(io::Error::new(
                io::ErrorKind::NotFound,
                "there is no .ans or .out file beside it",
            )),
        }
    }

    /// Gives only this `part` of each answer that has two. An answer of one line is given as it
    /// is, so a file may hold the first part before the second is known.
    pub fn only(self, part: Option<Part>) -> Self {
        Self { part, ..self }
    }

    /// Returns `output` without whatever this file's precision ignores.
    pub fn comparable(&self, output: &str) -> String {
        let is_padding = |each: char| each.is_whitespace() || each == '\u{1A}';
        match self.source {
            Source::Text(_) => {
                output.lines().flat_map(|line| [line.trim_end_matches(is_padding), "\n"]).collect()
            }
            Source::Bytes(_) => output.into(),
        }
    }

    /// Returns the output for the case with this `number`, or `None` at the end of the file.
    ///
    /// `like` is the [`comparable`](Self::comparable) output that it will be compared with. If the
    /// layout leaves the end of the answer in doubt, the answer is taken to have the same shape.
    pub fn next_answer(&mut self, number: u64, like: Option<&str>) -> io::Result<Option<String>> {
        let answer = self.next_whole_answer(number, like)?;
        let Some(part) = self.part else { return Ok(answer) };
        Ok(answer.map(|answer| self.layout.select(part, number, &answer).unwrap_or(answer)))
    }

    fn next_whole_answer(&mut self, number: u64, like: Option<&str>) -> io::Result<Option<String>> {
        let layout = self.layout;
        let end = match like {
            _ if self.is_one_case && layout.has_parts => self.skip_lines(0, usize::MAX)?,
            _ if layout.is_one_line && !layout.has_marks() => {
                self.skip_lines(0, layout.parts_printed(None))?
            }
            _ if self.is_one_case => self.skip_lines(0, usize::MAX)?,
            _ if layout.has_marks() => self.find_mark(&layout, number, like)?,
            Some(like) => self.skip_lines(0, like.lines().count())?,
            None => self.skip_lines(0, usize::MAX)?,
        };
        let mut answer = self.take(end);
        let separator = usize::from(layout.gap == Gap::Between && number > 1);
        let lines_before = separator + layout.heading.matches('\n').count();
        self.lacks_a_part = layout.has_parts && answer.lines().count() < lines_before + 2;
        if self.has_line_at(0)? {
            return Ok(Some(answer));
        }
        let may_be_empty = !layout.is_one_line && like.is_none_or(|like| like.trim().is_empty());
        if answer.is_empty() && !may_be_empty {
            return Ok(None);
        }
        if matches!(self.source, Source::Text(_)) {
            // Blank lines at the end of the file do not count, so end as the layout would.
            answer.truncate(answer.trim_end().len());
            answer += if layout.gap == Gap::After { "\n\n" } else { "\n" };
            answer =
                like.filter(|like| like.trim_end() == answer.trim_end()).map_or(answer, Into::into);
        }
        Ok(Some(answer))
    }

    /// Returns the next line after the last answer. `Precision::Text` skips blank ones.
    pub fn next_surplus(&mut self) -> io::Result<Option<String>> {
        while self.has_line_at(0)? {
            let end = self.skip_lines(0, 1)?;
            let line = self.take(end);
            if matches!(self.source, Source::Bytes(_)) || line != "\n" {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    pub fn count_surplus(&mut self) -> io::Result<u64> {
        std::iter::from_fn(|| self.next_surplus().transpose()).map(|line| line.map(|_| 1)).sum()
    }

    /// Returns the offset of the *mark* that ends the answer to a case: the next heading, a blank
    /// line, or a place where the layout's `split_when` holds.
    fn find_mark(&mut self, layout: &Layout, number: u64, like: Option<&str>) -> io::Result<usize> {
        let mut next_heading = String::new();
        layout.write_heading(number + 1, &mut next_heading);
        let next_heading = next_heading.lines().map(str::trim_end).next();
        let separator = usize::from(layout.gap == Gap::Between && number > 1);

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
        let is_mark_at = |text: &str, at: usize| {
            let (last, mut after) = (text[..at].lines().next_back(), text[at..].lines());
            is_mark([last, after.next(), after.next()].map(|line| line.map(str::trim_end)))
        };
        let leading_lines = separator + usize::from(next_heading.is_some());

        // An answer may contain what looks like a mark. Assume that it has as many as `like` has.
        let like = like.unwrap_or_default();
        let starts = like.lines().map(|line| line.as_ptr().addr() - like.as_ptr().addr());
        let mut inner_marks = starts.skip(leading_lines).filter(|&at| is_mark_at(like, at)).count();

        let mut at = self.skip_lines(0, leading_lines)?;
        while self.has_line_at(at)? {
            let next = self.skip_lines(at, 1)?;
            // A mark may span two lines, so the second must have been read too.
            self.has_line_at(next)?;
            if is_mark_at(self.unread(), at) {
                let Some(fewer) = inner_marks.checked_sub(1) else { break };
                inner_marks = fewer;
            }
            at = next;
        }
        Ok(at)
    }

    /// The whole lines that have not been taken. All offsets are into this text.
    fn unread(&self) -> &str {
        &self.lines[self.taken..]
    }

    fn take(&mut self, end: usize) -> String {
        let text = self.unread()[..end].to_owned();
        self.taken += end;
        text
    }

    /// Returns the offset that is `count` lines after `at`, or else that of the end of the file.
    fn skip_lines(&mut self, mut at: usize, mut count: usize) -> io::Result<usize> {
        while count > 0 && self.has_line_at(at)? {
            at += self.unread()[at..].split_inclusive('\n').next().map_or(0, str::len);
            count -= 1;
        }
        Ok(at)
    }

    /// Reads on until a whole line starts at the offset `at`, or the file ends.
    fn has_line_at(&mut self, at: usize) -> io::Result<bool> {
        while self.unread().len() <= at && !self.has_ended {
            let known = self.unfinished.len();
            if self.unread().len() + known > LONGEST_ANSWER {
                let cause = "it has an answer of over 256 MiB";
                return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
            }
            self.has_ended = !match &mut self.source {
                Source::Text(decoder) => decoder.read(&mut self.unfinished)?,
                Source::Bytes(file) => {
                    let mut line = Vec::new();
                    file.take(LONGEST_ANSWER as u64 + 1).read_until(b'\n', &mut line)?;
                    self.unfinished += &String::from_utf8_lossy(&line);
                    !line.is_empty()
                }
            };
            let end = match self.has_ended {
                true => self.unfinished.len(),
                false => self.unfinished[known..].rfind('\n').map_or(0, |at| known + at + 1),
            };
            self.lines.drain(..mem::take(&mut self.taken));
            let fresh = self.comparable(&self.unfinished[..end]);
            reserve(&mut self.lines, fresh.len())?;
            self.lines += &fresh;
            self.unfinished.drain(..end);
        }
        Ok(at < self.unread().len())
    }
}
