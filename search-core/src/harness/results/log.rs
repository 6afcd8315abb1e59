//! The file of `--resume`. An entry is appended when its case ends, and found again by its key.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufReader, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::key::Key;
use super::lines::{LineKind, VERSION, entries, is_logged, other_version, read_line, read_rest};
use super::provenance::Provenance;
use crate::files;
use crate::harness::input::Case;
use crate::harness::output::{Attempt, Status, push_json};

/// The buffer for look-ups is small, because successive look-ups are often far apart in the file.
const LOOK_UP_BYTES: usize = 1 << 10;

/// An open log. Look-ups see only the entries that it had when it was opened.
#[derive(Debug)]
pub struct Log {
    pub path: PathBuf,
    /// The entries of cases that are solved, unsolvable or in error.
    pub finished: Index,
    pub stopped: Index,
    /// The finished entries that are not used, because they have another provenance than this run.
    pub outdated: Index,
    provenance: Provenance,
    reader: Mutex<BufReader<File>>,
    writer: Mutex<File>,
}

/// The key and the byte offset of some entries, sorted. The entries themselves stay on disk.
#[derive(Debug, Default)]
pub struct Index(Vec<(Key, u64)>);

impl Index {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn count(&self, key: Key) -> usize {
        self.offsets(key).count()
    }

    fn offsets(&self, key: Key) -> impl Iterator<Item = u64> {
        let first = self.0.partition_point(|&(other, _)| other < key);
        self.0[first..].iter().map_while(move |&(other, offset)| (other == key).then_some(offset))
    }
}

/// An attempt that was read from the log.
#[derive(Debug)]
pub struct Logged {
    pub attempt: Attempt,
    /// Whether it has the provenance of this run.
    pub is_current: bool,
}

/// An entry, as it is written.
#[derive(Serialize)]
struct Entry<'a> {
    log: u32,
    key: Key,
    input: Key,
    #[serde(flatten)]
    provenance: &'a Provenance,
    file: &'a str,
    case: u64,
    line: u64,
    #[serde(flatten)]
    attempt: &'a Attempt,
}

/// The fields of an entry that say whether to use it.
#[derive(Deserialize)]
struct Summary {
    key: Key,
    build: Option<String>,
    files: Option<String>,
    status: Status,
}

impl Summary {
    fn is_of(&self, provenance: &Provenance) -> bool {
        self.build.as_ref() == Some(&provenance.build) && self.files == provenance.files
    }
}

impl Log {
    /// Creates the log if there is none. A file that is not a log is refused, and left unchanged.
    ///
    /// `options` are the puzzle's own. Unless the log `is_trusted`, an entry is used only if it has the
    /// provenance of this run.
    pub fn open(path: &Path, options: &[String], is_trusted: bool) -> io::Result<Self> {
        Self::load(path, options, is_trusted)
            .map_err(|cause| failure("cannot resume from", path, cause))
    }

    fn load(path: &Path, options: &[String], is_trusted: bool) -> io::Result<Self> {
        if path.exists() && !path.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let mut writer = File::options().append(true).create(true).open(path)?;
        let mut source = BufReader::with_capacity(64 << 10, File::open(path)?);
        let provenance = Provenance::of_this_run(options, path);
        let [mut finished, mut stopped, mut outdated] = <[Index; 3]>::default();
        let (mut line, mut offset, mut is_torn) = (Vec::new(), 0, false);
        let (mut first_remnant, mut has_entries) = (None, false);
        for number in 1_u64.. {
            if !read_line(&mut source, &mut line, number, is_logged)? {
                break;
            }
            match LineKind::of(&line) {
                LineKind::Entries => {}
                LineKind::Remnant => _ = first_remnant.get_or_insert(number),
                LineKind::Foreign => return Err(not_a_log(other_version(&line), number)),
            }
            for (at, entry) in entries::<Summary>(&line) {
                has_entries = true;
                let index = match (entry.status, is_trusted || entry.is_of(&provenance)) {
                    (Status::Stopped, true) => &mut stopped,
                    (Status::Stopped, false) => continue,
                    (_, true) => &mut finished,
                    (_, false) => &mut outdated,
                };
                index.0.push((entry.key, offset + at as u64));
            }
            offset += line.len() as u64;
            is_torn = !line.ends_with(b"\n");
        }
        if let Some(number) = first_remnant.filter(|_| !has_entries) {
            return Err(not_a_log(None, number));
        }
        if is_torn {
            writer.write_all(b"\n")?;
        }
        finished.0.sort_unstable();
        stopped.0.sort_unstable();
        outdated.0.sort_unstable();
        Ok(Self {
            path: path.into(),
            finished,
            stopped,
            outdated,
            provenance,
            reader: BufReader::with_capacity(LOOK_UP_BYTES, source.into_inner()).into(),
            writer: writer.into(),
        })
    }

    /// The attempts that `index` has for `key`, in the order of the file.
    pub fn read(&self, index: &Index, key: Key) -> io::Result<Vec<Logged>> {
        let attempts = index.offsets(key).filter_map(|at| self.read_entry(key, at).transpose());
        let attempts: io::Result<_> = attempts.collect();
        attempts.map_err(|cause| failure("cannot read", &self.path, cause))
    }

    /// Gives `None` for an entry that lacks a field of an attempt.
    fn read_entry(&self, key: Key, offset: u64) -> io::Result<Option<Logged>> {
        let mut line = Vec::new();
        {
            let mut reader = self.reader.lock().unwrap_or_else(PoisonError::into_inner);
            reader.seek(io::SeekFrom::Start(offset))?;
            read_rest(&mut *reader, &mut line)?;
        }
        let is_current = match entries::<Summary>(&line).next() {
            Some((0, summary)) if summary.key == key => summary.is_of(&self.provenance),
            _ => return Err(io::Error::other("it was changed during the run")),
        };
        let Some((0, attempt)) = entries(&line).next() else { return Ok(None) };
        Ok(Some(Logged { attempt, is_current }))
    }

    /// Adds an entry with one unbuffered write, so that a kill cannot lose it afterwards.
    pub fn append(
        &self,
        key: Key,
        input: Key,
        case: &Case<'_>,
        attempt: &Attempt,
    ) -> io::Result<()> {
        if attempt.is_accident {
            return Ok(());
        }
        let entry = Entry {
            log: VERSION,
            key,
            input,
            provenance: &self.provenance,
            file: case.file,
            case: case.number,
            line: case.line,
            attempt,
        };
        let mut line = String::new();
        push_json(&serde_json::to_string(&entry)?, &mut line);
        line.push('\n');
        self.write(|file| file.write_all(line.as_bytes()))
    }

    /// Waits until every entry is on the disk.
    pub fn sync(&self) -> io::Result<()> {
        self.write(|file| files::sync(file))
    }

    fn write(&self, action: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
        let mut writer = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        action(&mut writer).map_err(|cause| failure("cannot write", &self.path, cause))
    }
}

fn not_a_log(other_version: Option<u32>, number: u64) -> io::Error {
    io::Error::other(match other_version {
        Some(version) => format!(
            "line {number} is of version {version} of the log, and this program reads version {VERSION}"
        ),
        None => format!("it is not a log, as line {number} shows, and is left as it is"),
    })
}

fn failure(what: &str, path: &Path, cause: impl Display) -> io::Error {
    io::Error::other(format!("{what} the log {}: {cause}", path.display()))
}
