//! The lines of a log, as kills and `cat` leave them.
//!
//! A kill can tear an entry anywhere, and `cat` then joins the next log's first entry to the torn
//! one. So a line is any number of starts of entries, and only the whole ones count.

use std::io::{self, BufRead, Read};

use serde::de::DeserializeOwned;

pub const VERSION: u32 = 1;
/// How every entry of this version starts.
const MARK: &[u8] = br#"{"log":1,"key":""#;
const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();
/// Enough of a line to tell what it is.
const START_BYTES: u64 = 256;

/// Reads the next line into `line`, but only its start if `is_wanted` refuses that. Gives `None` at
/// the end, and else whether the line is wanted.
pub fn read_line(
    source: &mut impl BufRead,
    line: &mut Vec<u8>,
    is_wanted: impl Fn(&[u8]) -> bool,
) -> io::Result<Option<bool>> {
    line.clear();
    if source.take(START_BYTES).read_until(b'\n', line)? == 0 {
        return Ok(None);
    }
    let is_wanted = is_wanted(line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line).trim_ascii_end());
    if is_wanted && !line.ends_with(b"\n") {
        source.read_until(b'\n', line)?;
    }
    Ok(Some(is_wanted))
}

/// Whether a line of a log can start so.
pub fn is_logged(mut start: &[u8]) -> bool {
    loop {
        match start.iter().zip(MARK).take_while(|(byte, mark)| byte == mark).count() {
            shared if shared == MARK.len() || shared == start.len() => return true,
            0 => return false,
            shared => start = &start[shared..],
        }
    }
}

/// The version that a line names, if it is an entry of another one.
pub fn other_version(line: &[u8]) -> Option<u32> {
    let digits = line.strip_prefix(br#"{"log":"#)?.split(|&byte| byte == b',').next()?;
    str::from_utf8(digits).ok()?.parse().ok().filter(|&version| version != VERSION)
}

/// The whole entries in `line`, each with its offset.
pub fn entries<T: DeserializeOwned>(line: &[u8]) -> impl Iterator<Item = (usize, T)> {
    let starts = memchr::memchr_iter(b'{', line).filter(|&at| line[at..].starts_with(MARK));
    starts.filter_map(|at| {
        let entry = T::deserialize(&mut serde_json::Deserializer::from_slice(&line[at..]));
        Some((at, entry.ok()?))
    })
}
