//! Writes files so that a crash, an interrupt or a power cut never leaves part of one.
//!
//! A file is written under a hidden name beside its target, as a [`Draft`]. When it is complete, it
//! is synced to disk and renamed.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

/// The drafts of this process, for a signal handler to remove.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Is called before each draft is created. A library must not set a signal handler, but a program
/// can set one here, and so has none unless it needs one.
pub static BEFORE_DRAFT: OnceLock<fn()> = OnceLock::new();

/// Dropping a draft removes its file.
#[derive(Debug)]
pub struct Draft {
    file: File,
    path: PathBuf,
    target: PathBuf,
}

impl Draft {
    /// Creates an empty draft of `target`, and its folder if that is missing.
    pub fn of(target: &Path) -> io::Result<Self> {
        BEFORE_DRAFT.get().inspect(|prepare| prepare());
        let random = RandomState::new().hash_one(target);
        let path = target.with_file_name(format!("{}{random:016x}", draft_prefix(target)));
        let mut drafts = drafts();
        let file = File::create_new(&path).or_else(|_| {
            fs::create_dir_all(folder_of(target)).and_then(|()| File::create_new(&path))
        })?;
        drafts.push(path.clone());
        Ok(Self { file, path, target: target.into() })
    }

    /// Gives the draft its target's name, in place of any file that has that name.
    pub fn publish(&self) -> io::Result<()> {
        sync(&self.file)?;
        fs::rename(&self.path, &self.target)
    }
}

#[cfg(feature = "harness")]
impl Draft {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// [`publish`](Self::publish), but fails with `AlreadyExists` if the name is taken.
    pub fn publish_new(&self) -> io::Result<()> {
        sync(&self.file)?;
        match fs::hard_link(&self.path, &self.target) {
            // Some file systems have no hard links. There, an empty file claims the name first.
            Err(error) if error.kind() != ErrorKind::AlreadyExists => {
                File::create_new(&self.target)?;
                fs::rename(&self.path, &self.target)
                    .inspect_err(|_| _ = fs::remove_file(&self.target))
            }
            linked => linked,
        }
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
        drafts().retain(|path| *path != self.path);
    }
}

/// Replaces the file `target` by what `write` writes, or leaves it as it is. Also removes the drafts
/// of `target` that killed processes have left behind.
pub fn replace(target: &Path, write: impl Fn(&mut Draft) -> io::Result<()>) -> io::Result<()> {
    loop {
        let mut draft = Draft::of(target)?;
        write(&mut draft)?;
        match draft.publish() {
            Ok(()) => break,
            // Another writer of `target` has finished, and took this draft for a leftover.
            Err(_) if !draft.path.exists() && target.is_file() => {}
            Err(error) => return Err(error),
        }
    }
    let prefix = draft_prefix(target);
    for entry in fs::read_dir(folder_of(target)).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(&prefix) {
            _ = fs::remove_file(entry.path());
        }
    }
    Ok(())
}

/// Waits until `file` is on the disk. Some network and FUSE file systems cannot do that, which is no
/// reason to give up the file.
pub fn sync(file: &File) -> io::Result<()> {
    // On macOS, `ENOTSUP` has no `ErrorKind`.
    const APPLE_ENOTSUP: i32 = 45;
    file.sync_data().or_else(|error| match error.kind() {
        ErrorKind::InvalidInput | ErrorKind::Unsupported => Ok(()),
        _ if cfg!(target_vendor = "apple") && error.raw_os_error() == Some(APPLE_ENOTSUP) => Ok(()),
        _ => Err(error),
    })
}

/// Removes every draft, before the process ends. No new draft can be made while the result is held.
#[cfg(feature = "harness")]
#[must_use]
pub fn remove_drafts() -> impl Sized {
    let drafts = drafts();
    drafts.iter().for_each(|path| _ = fs::remove_file(path));
    drafts
}

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The start of the name of every draft of `target`. The target's own name could make it too long.
fn draft_prefix(target: &Path) -> String {
    let name = target.file_name().unwrap_or_default();
    format!(".tmp{:08x}-", crc32fast::hash(name.as_encoded_bytes()))
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder).unwrap();
        Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()))
    }

    #[test]
    fn a_draft_that_a_killed_process_left_is_removed_by_the_next_write() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("table");
        std::mem::forget(Draft::of(&target).unwrap());
        let unrelated = Draft::of(&folder.path().join("other")).unwrap();

        replace(&target, |draft| draft.write_all(b"whole")).unwrap();
        assert_eq!(names(folder.path()).len(), 2);
        drop(unrelated);
        assert_eq!(names(folder.path()), ["table"]);
    }

    #[test]
    fn a_writer_that_another_overtakes_still_succeeds() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("table");
        let write_slowly = |draft: &mut Draft| {
            if !target.exists() {
                replace(&target, |draft| draft.write_all(b"quick"))?;
            }
            draft.write_all(b"slow")
        };
        replace(&target, write_slowly).unwrap();
        assert_eq!(fs::read(&target).unwrap(), b"slow");
        assert_eq!(names(folder.path()), ["table"]);
    }
}
