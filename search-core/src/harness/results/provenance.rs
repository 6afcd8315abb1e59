//! What a result depends on besides its key: the program's code, and the files that its options name.

use std::fs::{self, File};
use std::hash::{BuildHasher, Hasher, RandomState};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use foldhash::quality::FixedState;
use serde::Serialize;

use crate::harness::executable;
use crate::heuristics::TABLE_MAGIC;

const BLOCK_BYTES: u64 = 1 << 20;

/// Both fields are hashes of contents, so they are the same for copies on another host.
#[derive(Debug, Serialize)]
pub struct Provenance {
    pub build: String,
    /// `None` if no option names a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub files: Option<String>,
}

impl Provenance {
    /// The provenance of this run. `options` are the puzzle's own, each as `NAME` or `NAME=VALUE`.
    pub fn of_this_run(options: &[String], log: &Path) -> Self {
        let log = log.canonicalize().ok();
        let values = options.iter().filter_map(|option| Some(Path::new(option.split_once('=')?.1)));
        let files = values.flat_map(named_files).filter(|path| path.canonicalize().ok() != log);
        let hashes = Vec::from_iter(files.map(|path| {
            // Reading a pipe would take its contents from the puzzle, or wait for ever.
            let file = if path.is_file() { File::open(&path).ok() } else { None };
            (path.file_name().map(ToOwned::to_owned), hash_or_random(file))
        }));
        let hex = |hash: u64| format!("{hash:016x}");
        Self {
            build: hex(hash_or_random(executable::open().ok())),
            files: (!hashes.is_empty()).then(|| hex(FixedState::default().hash_one(hashes))),
        }
    }
}

/// The file at `path`, or the visible files directly in the folder at `path`. Table files are left
/// out: the run itself builds them, and they hold nothing but what the program computes.
fn named_files(path: &Path) -> Vec<PathBuf> {
    let mut files = match fs::read_dir(path) {
        Ok(entries) => entries
            .flatten()
            .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
            .map(|entry| entry.path())
            .filter(|path| path.is_file())
            .collect(),
        Err(_) => Vec::from_iter(path.exists().then(|| path.to_owned())),
    };
    files.retain(|path| !is_table(path));
    files.sort();
    files
}

fn is_table(path: &Path) -> bool {
    let mut start = [0; TABLE_MAGIC.len()];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == TABLE_MAGIC
}

/// What cannot be read gets a random hash, so that no other run takes it to be unchanged.
fn hash_or_random(file: Option<File>) -> u64 {
    file.and_then(|file| hash(file).ok()).unwrap_or_else(|| RandomState::new().hash_one(()))
}

fn hash(mut file: File) -> io::Result<u64> {
    let (mut hasher, mut block) = (FixedState::default().build_hasher(), Vec::new());
    while (&mut file).take(BLOCK_BYTES).read_to_end(&mut block)? > 0 {
        hasher.write_usize(block.len());
        hasher.write(&block);
        block.clear();
    }
    Ok(hasher.finish())
}
