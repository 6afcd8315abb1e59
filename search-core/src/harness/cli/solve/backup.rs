//! Replaces an output without losing the earlier one.
//!
//! Several shards may write the same output at once. So no step here overwrites a file that it has
//! only looked at: another process could have replaced that file in the meantime.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::files::Draft;

/// Renames `draft` to `target`. An earlier `target` with other contents is first moved to a backup.
/// Gives the paths of the backups: one at most, unless another process writes `target` too.
pub fn replace_with_backup(draft: &Draft, target: &Path) -> io::Result<Vec<PathBuf>> {
    let mut backups = Vec::new();
    loop {
        match draft.publish_new() {
            Err(error) if error.kind() == ErrorKind::AlreadyExists && !target.is_dir() => {}
            published => return published.map(|()| backups),
        }
        if is_same(target, draft.path()) {
            // Tools such as `make` must still see that the output is up to date.
            let file = File::options().write(true).open(target);
            _ = file.and_then(|file| file.set_modified(SystemTime::now()));
            return Ok(backups);
        }
        match back_up(target) {
            Ok(backup) => backups.push(backup),
            // Another process has just moved it.
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
    }
}

/// Moves `target` to the first free backup name, unless an older backup has the same contents.
/// Gives the backup that holds the contents.
fn back_up(target: &Path) -> io::Result<PathBuf> {
    let name = |number: u64| match number {
        1 => target.with_extension("out.orig"),
        _ => target.with_extension(format!("out.orig.{number}")),
    };
    // Creating an empty file claims its name, and fails if another process was first.
    let mut number = 1;
    while let Err(error) = File::create_new(name(number)) {
        if error.kind() != ErrorKind::AlreadyExists {
            return Err(error);
        }
        number += 1;
    }
    let backup = name(number);
    fs::rename(target, &backup).inspect_err(|_| _ = fs::remove_file(&backup))?;
    match (1..number).map(name).find(|older| is_same(older, &backup)) {
        Some(older) => fs::remove_file(backup).map(|()| older),
        None => Ok(backup),
    }
}

/// False also if either file cannot be read.
fn is_same(one: &Path, other: &Path) -> bool {
    let compare = || -> io::Result<bool> {
        let (mut one, mut other) =
            (BufReader::new(File::open(one)?), BufReader::new(File::open(other)?));
        loop {
            let (left, right) = (one.fill_buf()?, other.fill_buf()?);
            let length = left.len().min(right.len());
            if length == 0 || left[..length] != right[..length] {
                return Ok(left == right);
            }
            one.consume(length);
            other.consume(length);
        }
    };
    one.is_file() && other.is_file() && compare().unwrap_or(false)
}
