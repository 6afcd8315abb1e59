//! Decodes bytes to UTF-8 with LF line ends.

use std::io::{self, Chain, Cursor, Empty, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

const BLOCK_BYTES: usize = 64 << 10;

/// Reads UTF-8, or the encoding that a byte-order mark names. Invalid bytes become U+FFFD, so that
/// a parser can point at them.
pub struct Decoder<R> {
    source: DecodeReaderBytes<Chain<Cursor<Vec<u8>>, Chain<R, Empty>>, Vec<u8>>,
    block: Vec<u8>,
    after_return: bool,
    pub first_byte: u8,
    pub bytes_decoded: u64,
    /// The offset in the text of the first CR that the latest read found.
    pub first_return: Option<usize>,
}

impl<R: Read> Decoder<R> {
    pub fn new(source: R) -> io::Result<Self> {
        // A `Chain` never reads its first source again after that has ended. A terminal would
        // otherwise wait for a second Ctrl-D.
        let (mut source, mut start) = (source.chain(io::empty()), Vec::new());
        source.by_ref().take(1).read_to_end(&mut start)?;
        let first_byte = start.first().copied().unwrap_or_default();
        // The library waits for three bytes to look for a byte-order mark, but a typed line may
        // have only two. Supplying the mark avoids the wait.
        if first_byte.is_ascii() {
            start.splice(..0, "\u{FEFF}".bytes());
        }
        let source = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .build_with_buffer(Cursor::new(start).chain(source), vec![0; BLOCK_BYTES])?;
        let block = vec![0; BLOCK_BYTES];
        Ok(Self {
            source,
            block,
            after_return: false,
            first_byte,
            bytes_decoded: 0,
            first_return: None,
        })
    }

    /// Reads once and appends the result to `text`. Returns whether there may be more.
    pub fn read(&mut self, text: &mut String) -> io::Result<bool> {
        let count = match self.source.read(&mut self.block) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            count => count?,
        };
        self.bytes_decoded += count as u64;
        // DOS tools append one Ctrl-Z byte even to UTF-16, where it is half a character.
        if count == 0 && self.first_byte >= 0xFE && text.ends_with(char::REPLACEMENT_CHARACTER) {
            text.pop();
        }
        let fresh = str::from_utf8(&self.block[..count]).map_err(io::Error::other)?;
        // A CR ends its line at once, without waiting to see whether an LF follows.
        let fresh = fresh.strip_prefix('\n').filter(|_| self.after_return).unwrap_or(fresh);
        self.after_return = fresh.ends_with('\r');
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
