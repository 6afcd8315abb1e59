//! How insta stores a snapshot.
//!
//! `NAME.snap` holds a YAML header and then the text. A binary snapshot has only the header there,
//! and its bytes in `NAME.snap.EXTENSION`. A pending one has `.snap.new` in place of `.snap`.

use std::borrow::Cow;
use std::{fs, io};

use anyhow::{Context, Result};
use cargo_metadata::camino::{Utf8Path, Utf8PathBuf};
use walkdir::WalkDir;

/// What a snapshot asserts, without its header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Snapshot {
    Text(String),
    Binary { extension: String, bytes: Vec<u8> },
}

impl Snapshot {
    /// Loads the snapshot at `path` from the disk, if it is there.
    pub fn load(path: &Utf8Path) -> Result<Option<Self>> {
        Self::load_with(path, read_if_present)
    }

    /// Loads the snapshot at `path` through `read`, which gives `None` for an absent file.
    pub fn load_with(
        path: &Utf8Path,
        read: impl Fn(&Utf8Path) -> Result<Option<Vec<u8>>>,
    ) -> Result<Option<Self>> {
        let Some(bytes) = read(path)? else { return Ok(None) };
        // insta ignores line ends and trailing white space, so they make no difference here either.
        let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
        let (header, body) = split_header(&text);
        Ok(match header.lines().find_map(|line| line.strip_prefix("extension: ")) {
            None => Some(Self::Text(body.trim_end().to_owned())),
            Some(extension) => read(&binary_path(path, extension))?
                .map(|bytes| Self::Binary { extension: extension.to_owned(), bytes }),
        })
    }

    /// The content, as text for a line diff.
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => text.into(),
            Self::Binary { extension, bytes } => match str::from_utf8(bytes) {
                Ok(text) => text.into(),
                Err(_) => format!("({} bytes of {extension})", bytes.len()).into(),
            },
        }
    }

    pub fn svg(&self) -> Option<&[u8]> {
        match self {
            Self::Binary { extension, bytes } if extension == "svg" => Some(bytes),
            _ => None,
        }
    }
}

/// A file that is part of a snapshot.
#[derive(Debug)]
pub struct SnapshotFile {
    pub path: Utf8PathBuf,
    /// The `NAME.snap` that the file is, belongs to, or is proposed for.
    pub snapshot: Utf8PathBuf,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Accepted,
    Pending,
}

impl SnapshotFile {
    /// Recognises a file by its name.
    pub fn recognise(path: &Utf8Path) -> Option<Self> {
        let (name, suffix) = path.file_name()?.rsplit_once(".snap")?;
        let stage = match suffix.split('.').collect::<Vec<_>>()[..] {
            ["", "new", ..] => Stage::Pending,
            ["", ..] => Stage::Accepted,
            _ => return None,
        };
        let snapshot = path.with_file_name(format!("{name}.snap"));
        Some(Self { path: path.into(), snapshot, stage })
    }
}

pub fn read_if_present(path: &Utf8Path) -> Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        bytes => bytes.map(Some).with_context(|| format!("cannot read {path}")),
    }
}

/// Every file below `dir`, which need not exist.
pub fn below(dir: &Utf8Path) -> Result<Vec<Utf8PathBuf>> {
    let mut paths = Vec::new();
    if dir.exists() {
        for entry in WalkDir::new(dir) {
            let entry = entry?;
            if entry.file_type().is_file() {
                paths.push(entry.into_path().try_into()?);
            }
        }
    }
    Ok(paths)
}

pub fn pending_path(snapshot: &Utf8Path) -> Utf8PathBuf {
    format!("{snapshot}.new").into()
}

pub fn binary_path(snapshot: &Utf8Path, extension: &str) -> Utf8PathBuf {
    format!("{snapshot}.{extension}").into()
}

/// Converts the text of a pending file to that of an accepted one. Like insta, it drops the
/// assertion's line number, which changes with any edit of the test. It also drops a source path
/// outside the workspace, which is valid only on this machine.
pub fn accepted_text(pending: &str) -> String {
    let (header, body) = split_header(pending);
    let is_lasting = |line: &&str| match line.split_once(": ") {
        Some(("assertion_line", _)) => false,
        Some(("source", path)) => !path.trim_start_matches('"').starts_with(".."),
        _ => true,
    };
    let lasting = header.split_inclusive('\n').filter(is_lasting);
    lasting.chain([body]).collect()
}

/// Whether the header of the snapshot at `path` says that its puzzle has a checker.
pub fn has_checker(path: &Utf8Path) -> bool {
    let is_mark = |line: &str| line == "info: the puzzle has a checker";
    let text = fs::read_to_string(path).unwrap_or_default().replace("\r\n", "\n");
    split_header(&text).0.lines().any(is_mark)
}

/// Cuts a file after its header's closing line. A damaged file is all body.
fn split_header(text: &str) -> (&str, &str) {
    const FENCE: &str = "\n---\n";
    match text.find(FENCE) {
        Some(start) if text.starts_with("---\n") => text.split_at(start + FENCE.len()),
        _ => ("", text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_recognised_by_its_name() {
        for (path, snapshot, stage) in [
            ("d/a.snap", "d/a.snap", Stage::Accepted),
            ("d/a.snap.svg", "d/a.snap", Stage::Accepted),
            ("d/a.snap.b.snap", "d/a.snap.b.snap", Stage::Accepted),
            ("d/a.snap.new", "d/a.snap", Stage::Pending),
            ("d/a.snap.new.svg", "d/a.snap", Stage::Pending),
        ] {
            let file = SnapshotFile::recognise(path.into()).unwrap();
            assert_eq!((file.snapshot.as_str(), file.stage), (snapshot, stage));
        }
        for path in ["README.md", "a.snapshot", "a.snap/b.rs"] {
            assert!(SnapshotFile::recognise(path.into()).is_none(), "{path}");
        }
    }

    #[test]
    fn accepting_drops_the_line_number_from_the_header_alone() {
        let pending = "---\nsource: a.rs\nassertion_line: 7\n---\nassertion_line: 8\n---\n";
        assert_eq!(accepted_text(pending), "---\nsource: a.rs\n---\nassertion_line: 8\n---\n");
    }
}
