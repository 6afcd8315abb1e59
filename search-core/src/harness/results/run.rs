//! One run, as its JSON records or its log tell of it.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Deserialize;

use super::key::Key;
use super::lines::{entries, is_logged, other_version, read_line};
use crate::engine::Stats;
use crate::harness::output::Status;
use crate::harness::parse::escaped;

#[derive(Debug)]
pub struct Run {
    /// Safe to print.
    pub name: String,
    /// By the input's name, and the case's number.
    files: BTreeMap<String, BTreeMap<u64, Row>>,
    /// Whether a log has one case under two keys.
    pub is_mixed: bool,
}

#[derive(Debug, Deserialize)]
pub struct Row {
    file: String,
    case: u64,
    key: Option<Key>,
    pub status: Status,
    #[serde(default)]
    pub text: Box<str>,
    #[serde(default)]
    pub stats: Stats,
    seconds: Option<f64>,
}

impl Row {
    /// Never zero, so that it has a ratio and a logarithm.
    pub fn seconds(&self) -> Option<f64> {
        self.seconds.map(|seconds| seconds.clamp(1e-9, 1e9))
    }

    /// Whether the search ran to its end: proof that there is no solution is an answer too.
    pub fn is_answered(&self) -> bool {
        matches!(self.status, Status::Solved | Status::Unsolvable)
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

    /// Each case with its input's name and its number, in order.
    pub fn rows(&self) -> impl Iterator<Item = (&str, u64, &Row)> {
        let files = self.files.iter();
        files.flat_map(|(file, rows)| rows.iter().map(move |(&case, row)| (&**file, case, row)))
    }

    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    pub fn cases(&self, file: &str) -> impl Iterator<Item = u64> {
        self.files.get(file).into_iter().flat_map(BTreeMap::keys).copied()
    }

    pub fn row(&self, file: &str, case: u64) -> Option<&Row> {
        self.files.get(file)?.get(&case)
    }

    fn add_lines(&mut self, file: File) -> io::Result<()> {
        let mut source =
            BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(file));
        let (mut line, is_object) =
            (Vec::new(), |start: &[u8]| start.first().is_none_or(|&byte| byte == b'{'));
        for number in 1_u64.. {
            let Some(is_object) = read_line(&mut source, &mut line, is_object)? else { break };
            if let Some(version) = other_version(&line) {
                return Err(io::Error::other(format!(
                    "line {number} is of version {version} of the log"
                )));
            }
            if is_logged(line.trim_ascii_end()) {
                entries(&line).for_each(|(_, row)| self.add(row));
                continue;
            }
            match serde_json::from_slice(&line) {
                Ok(row) => self.add(row),
                // The last record of a run that was killed.
                Err(error) if is_object && error.is_eof() && !line.ends_with(b"\n") => {}
                Err(_) => {
                    return Err(io::Error::other(format!(
                        "line {number} is neither a record of `--format json` nor an entry of a log"
                    )));
                }
            }
        }
        if self.files.is_empty() { Err(io::Error::other("it holds no case")) } else { Ok(()) }
    }

    /// Of a case's entries, that one counts which resuming would take.
    fn add(&mut self, mut row: Row) {
        let file = std::mem::take(&mut row.file);
        let file = file.strip_prefix("./").map(Into::into).unwrap_or(file);
        match self.files.entry(file).or_default().entry(row.case) {
            Entry::Vacant(place) => _ = place.insert(row),
            Entry::Occupied(mut earlier) => {
                let is_other = earlier.get().key != row.key;
                self.is_mixed |= is_other;
                if is_other || earlier.get().status == Status::Stopped {
                    earlier.insert(row);
                }
            }
        }
    }
}
