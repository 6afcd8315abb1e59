//! The file that a list moves its pages to.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use crate::model::{Error, SpillError};

/// A file that has no name. The system frees its space when it is closed, however the process ends, and
/// no other search can meet it.
#[derive(Debug)]
pub struct SpillFile {
    file: Mutex<File>,
    folder: Arc<Path>,
}

/// Where some bytes lie in a [`SpillFile`].
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    offset: u64,
    len: usize,
}

impl SpillFile {
    pub fn create(folder: &Arc<Path>) -> Result<Self, Error> {
        let file = tempfile::tempfile_in(folder).map_err(|cause| SpillError::of(folder, &cause))?;
        Ok(Self { file: file.into(), folder: folder.clone() })
    }

    pub fn append(&self, bytes: &[u8]) -> Result<Extent, Error> {
        self.with_file(|file| {
            let offset = file.seek(SeekFrom::End(0))?;
            file.write_all(bytes).map(|()| Extent { offset, len: bytes.len() })
        })
    }

    pub fn read(&self, Extent { offset, len }: Extent) -> Result<Vec<u8>, Error> {
        let mut bytes = vec![0; len];
        self.with_file(|file| {
            file.seek(SeekFrom::Start(offset))?;
            file.read_exact(&mut bytes)
        })?;
        Ok(bytes)
    }

    fn with_file<T>(&self, work: impl FnOnce(&mut File) -> io::Result<T>) -> Result<T, Error> {
        let file = &mut *self.file.lock().unwrap_or_else(PoisonError::into_inner);
        work(file).map_err(|cause| SpillError::of(&self.folder, &cause))
    }
}
