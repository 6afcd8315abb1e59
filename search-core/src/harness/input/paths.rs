//! Expands the paths on a command line into inputs.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::framing::Framing;
use super::probe::Probe;
use super::reader::Reader;
use super::strict::Strictness;

pub type FileReader = Reader<Box<dyn Read + Send>>;

#[derive(Debug)]
pub struct Input {
    /// What messages call it.
    pub name: String,
    /// Its path below the directory that was named, or else its file name.
    pub relative: PathBuf,
    pub source: Source,
}

#[derive(Debug)]
pub enum Source {
    Stdin,
    File(PathBuf),
    /// Why the input cannot be read. It stays in the list, so that its error is reported in order.
    Broken(String),
}

impl Input {
    pub fn open(
        &self,
        framing: Framing,
        strictness: Strictness,
        probe: Probe,
    ) -> io::Result<FileReader> {
        let source: Box<dyn Read + Send> = match &self.source {
            Source::Stdin => Box::new(io::stdin()),
            Source::File(path) => Box::new(File::open(path)?),
            Source::Broken(cause) => return Err(io::Error::other(cause.clone())),
        };
        let is_typed = strictness == Strictness::Lenient && self.is_terminal();
        let strictness = if is_typed { Strictness::Interactive } else { strictness };
        Ok(Reader::new(source, framing, strictness, probe))
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.source {
            Source::File(path) => Some(path),
            Source::Stdin | Source::Broken(_) => None,
        }
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self.source, Source::Stdin) && io::stdin().is_terminal()
    }

    /// Its size, if that is known beforehand.
    pub fn len(&self) -> Option<u64> {
        let metadata = match &self.source {
            Source::Stdin => fs::metadata("/dev/stdin"),
            Source::File(path) => fs::metadata(path),
            Source::Broken(_) => return Some(0),
        };
        metadata.ok().filter(fs::Metadata::is_file).map(|metadata| metadata.len())
    }

    fn new(path: &Path, relative: &Path, source: Source) -> Self {
        Self { name: path.to_string_lossy().into(), relative: relative.into(), source }
    }

    fn stdin() -> Self {
        Self::new(Path::new("<stdin>"), Path::new("stdin"), Source::Stdin)
    }
}

/// An empty list, or `-`, means standard input. A directory means every file below it that has one
/// of the framing's extensions, in sorted order. Hidden files and folders in it are skipped.
pub fn expand(paths: &[PathBuf], framing: Framing) -> Vec<Input> {
    let mut inputs = Vec::from_iter(paths.is_empty().then(Input::stdin));
    for path in paths {
        if path.as_os_str() == "-" {
            inputs.push(Input::stdin());
        } else if path.is_dir() {
            let before = inputs.len();
            inputs.extend(below(path, framing.extensions));
            if inputs.len() == before {
                let patterns = framing.extensions.iter().map(|end| format!("`*.{end}`"));
                let cause = format!("it holds no {} file", Vec::from_iter(patterns).join(" or "));
                inputs.push(Input::new(path, path, Source::Broken(cause)));
            }
        } else {
            let name = path.file_name().map_or(path.as_path(), Path::new);
            inputs.push(Input::new(path, name, Source::File(path.clone())));
        }
    }
    inputs
}

fn below(root: &Path, extensions: &[&str]) -> impl Iterator<Item = Input> {
    let is_input = |path: &Path| {
        let is_wanted = |end: &&str| {
            path.extension()
                .is_some_and(|own| own.eq_ignore_ascii_case(end.trim_start_matches('.')))
        };
        extensions.iter().any(is_wanted)
    };
    let is_hidden = move |path: &Path| {
        path != root
            && path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    let input = move |path: &Path, source| {
        Input::new(path, path.strip_prefix(root).unwrap_or(path), source)
    };
    let entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    entries.filter_entry(move |entry| !is_hidden(entry.path())).filter_map(move |entry| {
        match entry {
            Ok(entry) => (entry.file_type().is_file() && is_input(entry.path()))
                .then(|| input(entry.path(), Source::File(entry.path().into()))),
            Err(error) => {
                let path = error.path().unwrap_or(root);
                let cause = error
                    .io_error()
                    .map_or("it is a symbolic link that loops".into(), io::Error::to_string);
                // Report only what would have been read. A broken link with another extension is
                // harmless, and so is the hidden link that an editor uses as a lock.
                let is_wanted = (is_input(path) || path.is_dir()) && !is_hidden(path);
                is_wanted.then(|| input(path, Source::Broken(cause)))
            }
        }
    })
}
