//! Keeps a table in a file. The format is stored data: every later release must open it.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use super::table::PatternDatabase;
use crate::files;
use crate::model::{DenseIndex, Error, Goals, Predecessors, StepCost};

pub const MAGIC: [u8; 8] = *b"PATTERNS";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 32;
const CHECKSUM_BYTES: usize = 4;

impl<const BITS: u32> PatternDatabase<BITS> {
    /// Writes the table to a file, and creates the file's folder if it is missing.
    ///
    /// `name` says what the table is of, and [`load`](Self::load) must be given the same name.
    ///
    /// The table is written to a temporary file beside `path`, which is then renamed. So a reader
    /// never sees part of a table, and a failure leaves the earlier file as it was.
    ///
    /// # Format
    ///
    /// Later releases will open this format. All numbers are unsigned and little-endian.
    ///
    /// | Bytes | Content |
    /// | --- | --- |
    /// | 8 | The ASCII text `PATTERNS` |
    /// | 4 | The version of the format: 1 |
    /// | 4 | The bits in an entry: 8 or 4 |
    /// | 8 | The number of entries |
    /// | 8 | The length of the name in bytes |
    /// | The length of the name | The name, in UTF-8 |
    /// | Entries × bits / 8, rounded up | The entries, in the order of their indices |
    /// | 4 | The CRC-32 of all the bytes before it, as zlib computes it |
    ///
    /// With four bits, the entry with the even index is in the low half of a byte. An unused last half is 15.
    ///
    /// # Errors
    ///
    /// If the file cannot be written. The message names it.
    pub fn save(&self, path: impl AsRef<Path>, name: &str) -> io::Result<()> {
        let header = Header {
            version: VERSION,
            bits: BITS,
            entries: self.entries as u64,
            name_bytes: name.len() as u64,
        };
        let parts = [&header.to_bytes(), name.as_bytes(), &self.bytes];
        let written = files::replace(path.as_ref(), |file| {
            parts.iter().try_for_each(|part| file.write_all(part))?;
            file.write_all(&checksum(parts))
        });
        written.map_err(|error| naming("save", path.as_ref(), &error))
    }

    /// Reads a table that was [saved](Self::save) with this `name` and these `BITS`. It takes no more
    /// memory than the table.
    ///
    /// If the pattern may have changed since then, use [`load_or_build`](Self::load_or_build), which
    /// checks the table against it.
    ///
    /// # Errors
    ///
    /// If the file cannot be read. The message names the file. The error's kind is
    /// [`NotFound`](ErrorKind::NotFound) if the file is missing, and
    /// [`InvalidData`](ErrorKind::InvalidData) if it is truncated, damaged or not the table asked for.
    pub fn load(path: impl AsRef<Path>, name: &str) -> io::Result<Self> {
        let table = File::open(&path).and_then(|file| Self::read(file, name));
        table.map_err(|error| naming("load", path.as_ref(), &error))
    }

    /// [Loads](Self::load) the table of `pattern`. If the file is missing, or
    /// [is not the table of this pattern](Self::is_table_of), this calls `build` and
    /// [saves](Self::save) the result.
    ///
    /// ```no_run
    /// use search_core::{Budget, PatternDatabase, from_fn};
    ///
    /// let turns = |&at: &usize| [((), (at + 1) % 12), ((), (at + 11) % 12)];
    /// let dial = from_fn(turns).with_predecessors(turns).with_goal_states([0]).with_index(12, |&at| at);
    ///
    /// let build = || PatternDatabase::<4>::scan(&dial, Some, &Budget::new());
    /// let table = PatternDatabase::load_or_build("tables/dial.table", "dial", &dial, build)?;
    /// # Ok::<(), std::io::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The errors of `load` and `save`. A file that is damaged or has another `name` is an error,
    /// and is not replaced. If `build` fails, [`io::Error::downcast`] gives its error.
    ///
    /// [`InvalidInput`](ErrorKind::InvalidInput) if `build` does not give the table of `pattern`. So
    /// [`compress`](PatternDatabase::compress) a table after this call, not in `build`.
    pub fn load_or_build<P: Predecessors + Goals + StepCost + DenseIndex>(
        path: impl AsRef<Path>,
        name: &str,
        pattern: &P,
        build: impl FnOnce() -> Result<Self, Error>,
    ) -> io::Result<Self> {
        match Self::load(&path, name) {
            Ok(table) if table.is_table_of(pattern) => return Ok(table),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            _ => {}
        }
        let table = build().map_err(io::Error::other)?;
        if !table.is_table_of(pattern) {
            let cause = "it was not built from this pattern, \
                or the pattern's predecessors do not match its successors";
            let error = io::Error::new(ErrorKind::InvalidInput, cause);
            return Err(naming("save", path.as_ref(), &error));
        }
        table.save(path, name).map(|()| table)
    }

    fn read(mut file: File, name: &str) -> io::Result<Self> {
        let header = Header::read(&mut file)?;
        if header.bits != BITS {
            return Err(invalid(format!("its entries have {} bits, not {BITS}", header.bits)));
        }
        // A damaged header must not decide how much memory is allocated, so check the size first.
        let (size, expected) = (u128::from(file.metadata()?.len()), header.file_size());
        if size != expected {
            let cause = if size < expected { "truncated" } else { "damaged" };
            return Err(invalid(format!("it is {cause}: it has {size} bytes, not {expected}")));
        }

        let mut stored_name = Vec::new();
        (&file).take(header.name_bytes).read_to_end(&mut stored_name)?;
        if stored_name != name.as_bytes() {
            let stored_name = String::from_utf8_lossy(&stored_name);
            return Err(invalid(format!("it is the table {stored_name:?}, not {name:?}")));
        }

        let table = usize::try_from(header.entries).ok().and_then(|len| Self::unreached(len).ok());
        let mut table = table.ok_or(ErrorKind::OutOfMemory)?;
        file.read_exact(&mut table.bytes)?;
        if read_array(&mut file)? != checksum([&header.to_bytes(), &stored_name, &table.bytes]) {
            return Err(invalid("it is damaged: its checksum is wrong"));
        }
        Ok(table)
    }
}

/// The fields that follow `MAGIC`, in the order of the file.
struct Header {
    version: u32,
    bits: u32,
    entries: u64,
    name_bytes: u64,
}

impl Header {
    fn to_bytes(&self) -> Vec<u8> {
        let (version, bits) = (self.version.to_le_bytes(), self.bits.to_le_bytes());
        let (entries, name_bytes) = (self.entries.to_le_bytes(), self.name_bytes.to_le_bytes());
        [&MAGIC[..], &version, &bits, &entries, &name_bytes].concat()
    }

    fn read(file: &mut File) -> io::Result<Self> {
        if read_array(file)? != MAGIC {
            return Err(invalid("it is not a table file"));
        }
        let version = u32::from_le_bytes(read_array(file)?);
        if version != VERSION {
            return Err(invalid(format!("its format has version {version}, not {VERSION}")));
        }
        let bits = u32::from_le_bytes(read_array(file)?);
        let entries = u64::from_le_bytes(read_array(file)?);
        Ok(Self { version, bits, entries, name_bytes: u64::from_le_bytes(read_array(file)?) })
    }

    fn file_size(&self) -> u128 {
        let table_bytes = (u128::from(self.entries) * u128::from(self.bits)).div_ceil(8);
        (HEADER_BYTES + CHECKSUM_BYTES) as u128 + u128::from(self.name_bytes) + table_bytes
    }
}

fn read_array<const N: usize>(file: &mut File) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    match file.read_exact(&mut bytes) {
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Err(invalid("it is truncated")),
        read => read.map(|()| bytes),
    }
}

fn checksum(parts: [&[u8]; 3]) -> [u8; CHECKSUM_BYTES] {
    let mut crc = crc32fast::Hasher::new();
    parts.iter().for_each(|part| crc.update(part));
    crc.finalize().to_le_bytes()
}

fn invalid(cause: impl Into<String>) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, cause.into())
}

/// `error`, with the file's name in its message.
fn naming(verb: &str, path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot {verb} the table {}: {error}", path.display()))
}
