//! Decodes bytes to UTF-8 with LF line ends.

use std::io::{self, Read};

const BLOCK_BYTES: usize = 64 << 10;

/// Reads UTF-8, or the encoding that a byte-order mark names. Invalid bytes become U+FFFD, so that
/// a parser can point at them.
pub struct Decoder<R> {
    source: R,
    /// `None` once the source has ended. A terminal that was read again would wait for more.
    decoder: Option<encoding_rs::Decoder>,
    block: Vec<u8>,
    decoded: String,
    after_return: bool,
    pub bytes_read: u64,
    /// Whether the input starts with a byte that is not ASCII, as a byte-order mark does.
    pub is_marked: bool,
    /// The offset in the text of the first CR that the latest read found.
    pub first_return: Option<usize>,
}

impl<R: Read> Decoder<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            decoder: Some(encoding_rs::UTF_8.new_decoder()),
            block: vec![0; BLOCK_BYTES],
            // No byte gives more than three bytes of UTF-8, and a few may be left from the last read.
            decoded: String::with_capacity(3 * BLOCK_BYTES + 16),
            after_return: false,
            bytes_read: 0,
            is_marked: false,
            first_return: None,
        }
    }

    /// Reads once and appends the result to `text`. Returns whether there may be more.
    pub fn read(&mut self, text: &mut String) -> io::Result<bool> {
        let Some(decoder) = &mut self.decoder else { return Ok(false) };
        let count = match self.source.read(&mut self.block) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            count => count?,
        };
        self.is_marked |= self.bytes_read == 0 && !self.block[0].is_ascii();
        self.bytes_read += count as u64;
        self.decoded.clear();
        _ = decoder.decode_to_string(&self.block[..count], &mut self.decoded, count == 0);
        if count == 0 {
            self.decoder = None;
        }
        // A CR ends its line at once, without waiting to see whether an LF follows.
        let fresh = self.decoded.as_str();
        let fresh = fresh.strip_prefix('\n').filter(|_| self.after_return).unwrap_or(fresh);
        self.after_return =
            self.decoded.chars().last().map_or(self.after_return, |end| end == '\r');
        self.first_return = memchr::memchr(b'\r', fresh.as_bytes()).map(|at| text.len() + at);
        reserve(text, fresh.len())?;
        push_with_lf(text, fresh);
        Ok(count > 0)
    }
}

/// Makes room for `more` bytes in a buffer that may grow to a limit of 256 MiB. It grows by an
/// eighth, because doubling would take 512 MiB just to find that the limit is exceeded.
pub fn reserve(text: &mut String, more: usize) -> io::Result<()> {
    if text.capacity() - text.len() < more {
        text.try_reserve_exact(more.max(text.len() / 8))?;
    }
    Ok(())
}

/// Appends `lines` to `text`, with LF for each CR and CRLF.
pub fn push_with_lf(text: &mut String, lines: &str) {
    let mut start = 0;
    for end in memchr::memchr_iter(b'\r', lines.as_bytes()) {
        text.push_str(&lines[start..end]);
        start = end + 1;
        if !lines[start..].starts_with('\n') {
            text.push('\n');
        }
    }
    text.push_str(&lines[start..]);
}
