//! One run, read back from its JSON records or its log.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, is_separator};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Deserialize;

use super::key::Key;
use super::lines::{entries, is_logged, other_version, read_line};
use crate::engine::Stats;
use crate::harness::output::Status;
use crate::harness::parse::escaped;

#[derive(Debug)]
pub struct Run {
    /// The path that it was read from, escaped so that it is safe to print.
    pub name: String,
    /// The rows, by the input's path and then by the case's number.
    files: BTreeMap<String, BTreeMap<u64, Row>>,
    /// Whether the log has two keys for one case number, because the input or the options changed.
    pub is_mixed: bool,
}

/// The result of one case.
#[derive(Debug, Deserialize)]
pub struct Row {
    file: String,
    case: u64,
    pub line: Option<u64>,
    key: Option<Key>,
    /// A hash of the case's input. JSON records and the logs of older releases have none.
    pub input: Option<Key>,
    pub status: Status,
    #[serde(default)]
    pub text: Box<str>,
    #[serde(default)]
    pub stats: Stats,
    seconds: Option<f64>,
    /// Later results of the same run for this case, each with a different answer.
    #[serde(skip)]
    rivals: Vec<Row>,
}

impl Row {
    /// Never zero, so that ratios and logarithms of it are defined.
    pub fn seconds(&self) -> Option<f64> {
        self.seconds.map(|seconds| seconds.clamp(1e-9, 1e9))
    }

    /// Whether the search ran to its end. A proof that there is no solution is an answer too.
    pub fn is_answered(&self) -> bool {
        matches!(self.status, Status::Solved | Status::Unsolvable)
    }

    pub fn has_same_answer(&self, other: &Self) -> bool {
        self.status == other.status && (self.status != Status::Solved || self.text == other.text)
    }

    /// False only if both rows record their input, and the inputs differ.
    pub fn may_have_same_input(&self, other: &Self) -> bool {
        self.input.zip(other.input).is_none_or(|(own, other)| own == other)
    }

    /// This row, and any other answers that its run has for the case.
    pub fn with_rivals(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.rivals)
    }
}

impl Run {
    pub fn read(path: &Path) -> io::Result<Self> {
        let name = escaped(&path.to_string_lossy());
        let mut run = Self { name, files: BTreeMap::new(), is_mixed: false };
        match File::open(path).and_then(|file| run.add_lines(file)) {
            Ok(()) => Ok(run),
            Err(cause) => {
                Err(io::Error::other(format!("cannot compare {}: {cause}", path.display())))
            }
        }
    }

    /// Every row in order, with its input's path and its case's number.
    pub fn rows(&self) -> impl Iterator<Item = (&str, u64, &Row)> {
        let files = self.files.iter();
        files.flat_map(|(file, rows)| rows.iter().map(move |(&case, row)| (&**file, case, row)))
    }

    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    pub fn cases(&self, file: &str) -> impl DoubleEndedIterator<Item = u64> {
        self.files.get(file).into_iter().flat_map(BTreeMap::keys).copied()
    }

    pub fn row(&self, file: &str, case: u64) -> Option<&Row> {
        self.files.get(file)?.get(&case)
    }

    fn add_lines(&mut self, file: File) -> io::Result<()> {
        let mut source =
            BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(file));
        let is_wanted = |start: &[u8]| start.starts_with(b"{") || is_logged(start);
        let mut line = Vec::new();
        for number in 1_u64.. {
            if !read_line(&mut source, &mut line, number, is_wanted)? {
                break;
            }
            if let Some(version) = other_version(&line) {
                return Err(io::Error::other(format!(
                    "line {number} is of version {version} of the log"
                )));
            }
            if is_logged(&line) {
                entries(&line).for_each(|(_, row)| self.add(row));
                continue;
            }
            // A power cut can leave NUL bytes at the end of the file.
            while line.pop_if(|byte| *byte == 0).is_some() {}
            match serde_json::from_slice(&line) {
                Ok(row) => self.add(row),
                // The run was killed while it wrote its last record.
                Err(error) if is_wanted(&line) && error.is_eof() && !line.ends_with(b"\n") => {}
                Err(_) => {
                    return Err(io::Error::other(format!(
                        "line {number} is neither a record of `--format json` nor an entry of a log"
                    )));
                }
            }
        }
        if self.files.is_empty() { Err(io::Error::other("it holds no case")) } else { Ok(()) }
    }

    /// A case may come several times, after a retry or in joined files. Every distinct finished
    /// result is kept, so that the verdict does not depend on their order.
    ///
    /// A stopped result is replaced by any later result. Finished results are replaced only if the
    /// later result has another input, because the case has then been edited.
    fn add(&mut self, mut row: Row) {
        let file = tidy_path(&std::mem::take(&mut row.file));
        let earlier = match self.files.entry(file).or_default().entry(row.case) {
            Entry::Vacant(place) => {
                place.insert(row);
                return;
            }
            Entry::Occupied(earlier) => earlier.into_mut(),
        };
        self.is_mixed |= earlier.key != row.key;
        if earlier.status == Status::Stopped || !earlier.may_have_same_input(&row) {
            *earlier = row;
        } else if row.status != Status::Stopped
            && !earlier.with_rivals().any(|known| known.has_same_answer(&row))
        {
            earlier.rivals.push(row);
        }
    }
}

/// Removes `./` and doubled slashes, which never change the file that a path names. On Windows,
/// a backslash counts as a slash.
fn tidy_path(path: &str) -> String {
    let parts = Vec::from_iter(path.split(is_separator).filter(|part| !matches!(*part, "" | ".")));
    let root = "/".repeat(path.len() - path.trim_start_matches(is_separator).len());
    root + &parts.join("/")
}
