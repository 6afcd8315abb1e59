//! Reads the lines of a log, which may be damaged.
//!
//! A kill can cut an entry short at any byte. We call such an entry *torn*. A power cut can also leave
//! NUL bytes in place of any recent block of the file, which tears the entries at both ends of the
//! block. If logs are then joined with `cat`, the next log starts on the damaged line. So one line
//! may hold several entries, and only the complete ones count.

use std::io::{self, BufRead, Read};

use serde::de::DeserializeOwned;

pub const VERSION: u32 = 1;
/// Every entry of this version starts with these bytes.
const MARK: &[u8] = br#"{"log":1,"key":""#;
const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();
/// This much of a line is enough to tell what kind of line it is.
const START_BYTES: u64 = 256;
/// A line is read in pieces of this size, so that its memory can be requested without aborting.
const PIECE_BYTES: usize = 64 << 10;
/// Parsing an entry and printing it take memory for this many copies of its line.
const COPIES: usize = 4;

/// Reads line `number` into `line`, and gives `false` at the end of the file. If `is_wanted` refuses
/// the start of the line, only the start is read, so a huge file of another kind is refused quickly.
pub fn read_line(
    source: &mut impl BufRead,
    line: &mut Vec<u8>,
    number: u64,
    is_wanted: impl Fn(&[u8]) -> bool,
) -> io::Result<bool> {
    line.clear();
    if source.take(START_BYTES).read_until(b'\n', line)? == 0 {
        return Ok(false);
    }
    if is_wanted(line) {
        read_rest(source, line)
            .map_err(|cause| io::Error::other(format!("line {number}: {cause}")))?;
    }
    Ok(true)
}

/// Reads on until `line` is complete. An answer may have any length, so the only limit is memory.
pub fn read_rest(source: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<()> {
    let too_long = |_| io::Error::other("it is too long for the memory that is available");
    while !line.ends_with(b"\n") {
        if line.len() >= PIECE_BYTES {
            line.try_reserve(PIECE_BYTES).map_err(too_long)?;
        }
        if source.take(PIECE_BYTES as u64).read_until(b'\n', line)? == 0 {
            break;
        }
    }
    if line.len() >= PIECE_BYTES {
        // The parser would abort if it ran out of memory, so find out first whether there is enough.
        line.try_reserve_exact((COPIES - 1) * line.len()).map_err(too_long)?;
        line.shrink_to_fit();
    }
    Ok(())
}

/// What a line says about the file that it is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    /// The line holds whole or torn entries, or nothing but NUL bytes.
    Entries,
    /// NUL bytes and then other text. In a log, that text is the end of an entry whose start was lost.
    /// But a binary file has such lines too, so they are accepted only in a file that has an entry.
    Remnant,
    Foreign,
}

impl LineKind {
    /// `line` may also be just the start of a line.
    pub fn of(line: &[u8]) -> Self {
        let mut rest = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line).trim_ascii_end();
        let mut has_zeros = false;
        // Skip NUL bytes, and entries that were torn inside the mark, up to a whole mark or the end.
        while !rest.is_empty() && !rest.starts_with(MARK) {
            let torn = rest.iter().zip(MARK).take_while(|(byte, mark)| byte == mark).count();
            let zeros = rest.iter().take_while(|&&byte| byte == 0).count();
            if torn + zeros == 0 {
                return if has_zeros { Self::Remnant } else { Self::Foreign };
            }
            has_zeros |= zeros > 0;
            rest = &rest[torn + zeros..];
        }
        Self::Entries
    }
}

/// Whether `line` could be a line of a log, or the start of one.
pub fn is_logged(line: &[u8]) -> bool {
    LineKind::of(line) != LineKind::Foreign
}

/// The version of the entry in `line`, if it is not the version that this program reads.
pub fn other_version(line: &[u8]) -> Option<u32> {
    let digits = line.strip_prefix(br#"{"log":"#)?.split(|&byte| byte == b',').next()?;
    str::from_utf8(digits).ok()?.parse().ok().filter(|&version| version != VERSION)
}

/// The complete entries in `line`, each with its offset in the line.
pub fn entries<T: DeserializeOwned>(line: &[u8]) -> impl Iterator<Item = (usize, T)> {
    let starts = memchr::memchr_iter(b'{', line).filter(|&at| line[at..].starts_with(MARK));
    starts.filter_map(|at| {
        let entry = T::deserialize(&mut serde_json::Deserializer::from_slice(&line[at..]));
        Some((at, entry.ok()?))
    })
}
