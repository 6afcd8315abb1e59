//! The log of `--resume`: each case is appended when it ends, and found again by its key.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::key::Key;
use super::lines::{VERSION, entries, is_logged, other_version, read_line};
use crate::harness::input::Case;
use crate::harness::output::{Attempt, Status};

/// Entries are looked up in order, but from several threads and shards at once.
const LOOK_UP_BYTES: usize = 1 << 10;

#[derive(Debug)]
pub struct Log {
    path: PathBuf,
    /// The offset of each entry that is of use, sorted by key. The entries stay on disk.
    index: Vec<(Key, u64)>,
    reader: Mutex<BufReader<File>>,
    writer: Mutex<File>,
}

#[derive(Serialize)]
struct Entry<'a> {
    log: u32,
    key: Key,
    file: &'a str,
    case: u64,
    line: u64,
    #[serde(flatten)]
    attempt: &'a Attempt,
}

#[derive(Deserialize)]
struct Summary {
    key: Key,
    status: Status,
    best: Option<IgnoredAny>,
}

impl Summary {
    fn is_of_use(&self) -> bool {
        self.status != Status::Stopped || self.best.is_some()
    }
}

impl Log {
    /// Creates the log if there is none. Writes nothing to a file that is not one.
    pub fn open(path: &Path) -> io::Result<Self> {
        Self::load(path).map_err(|cause| failure("cannot resume from", path, cause))
    }

    fn load(path: &Path) -> io::Result<Self> {
        if path.exists() && !path.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let mut writer = File::options().append(true).create(true).open(path)?;
        let mut source = BufReader::with_capacity(64 << 10, File::open(path)?);
        let (mut index, mut line, mut offset, mut is_torn) = (Vec::new(), Vec::new(), 0, false);
        for number in 1_u64.. {
            match read_line(&mut source, &mut line, is_logged)? {
                None => break,
                Some(true) => {}
                Some(false) => {
                    return Err(io::Error::other(match other_version(&line) {
                        Some(version) => format!(
                            "line {number} is of version {version} of the log, and this program reads {VERSION}"
                        ),
                        None => {
                            format!("it is not a log, as line {number} shows, and is left as it is")
                        }
                    }));
                }
            }
            let useful = entries::<Summary>(&line).filter(|(_, entry)| entry.is_of_use());
            index.extend(useful.map(|(at, entry)| (entry.key, offset + at as u64)));
            offset += line.len() as u64;
            is_torn = !line.ends_with(b"\n");
        }
        if is_torn {
            writer.write_all(b"\n")?;
        }
        index.sort_unstable();
        let reader = BufReader::with_capacity(LOOK_UP_BYTES, source.into_inner());
        Ok(Self { path: path.into(), index, reader: reader.into(), writer: writer.into() })
    }

    /// Takes `case` from the log, or else logs what `solve` makes of it.
    pub fn attempt(
        &self,
        key: Key,
        case: &Case<'_>,
        solve: impl FnOnce() -> Attempt,
    ) -> io::Result<Attempt> {
        let logged = match self.find(key)? {
            Some(attempt) if attempt.status != Status::Stopped => return Ok(attempt),
            stopped => stopped,
        };
        let fresh = solve();
        self.append(key, case, &fresh)?;
        // Or merging with a tiny budget would lose what an anytime search had found.
        let is_better = |logged: &Attempt| {
            fresh.status == Status::Stopped && logged.stats.expanded > fresh.stats.expanded
        };
        Ok(logged.filter(is_better).unwrap_or(fresh))
    }

    /// The first finished attempt with this key, or else the longest that has a best answer.
    fn find(&self, key: Key) -> io::Result<Option<Attempt>> {
        let mut longest: Option<Attempt> = None;
        let first = self.index.partition_point(|entry| entry.0 < key);
        for &(_, offset) in self.index[first..].iter().take_while(|entry| entry.0 == key) {
            let line =
                self.line_at(offset).map_err(|cause| failure("cannot read", &self.path, cause))?;
            // Another program may have rewritten the file since.
            if entries::<Summary>(&line)
                .next()
                .is_none_or(|(at, entry)| (at, entry.key) != (0, key))
            {
                return Err(failure("cannot read", &self.path, "it was changed during the run"));
            }
            let Some((0, attempt)) = entries::<Attempt>(&line).next() else { continue };
            if attempt.status != Status::Stopped {
                return Ok(Some(attempt));
            }
            longest = longest.into_iter().chain([attempt]).max_by_key(|it| it.stats.expanded);
        }
        Ok(longest)
    }

    fn line_at(&self, offset: u64) -> io::Result<Vec<u8>> {
        let (mut reader, mut line) =
            (self.reader.lock().unwrap_or_else(PoisonError::into_inner), Vec::new());
        reader.seek(io::SeekFrom::Start(offset))?;
        reader.read_until(b'\n', &mut line)?;
        Ok(line)
    }

    /// One unbuffered write, so the entry outlives a kill.
    fn append(&self, key: Key, case: &Case<'_>, attempt: &Attempt) -> io::Result<()> {
        let entry = Entry {
            log: VERSION,
            key,
            file: case.file,
            case: case.number,
            line: case.line,
            attempt,
        };
        let mut line = serde_json::to_vec(&entry)?;
        line.push(b'\n');
        let mut writer = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        writer.write_all(&line).map_err(|cause| failure("cannot write", &self.path, cause))
    }
}

fn failure(what: &str, path: &Path, cause: impl Display) -> io::Error {
    io::Error::other(format!("{what} the log {}: {cause}", path.display()))
}
