//! From bytes to UTF-8 with LF line ends.

use std::fmt;
use std::io::{self, Read};

use encoding_rs::UTF_8;

const FIRST_BLOCK: usize = 4 << 10;
const LARGEST_BLOCK: usize = 128 << 10;
const CTRL_Z: u8 = 0x1A;

/// ASCII is used where it was read, with no copy. The first other byte starts a real decoder,
/// which follows a byte-order mark, and turns invalid bytes into U+FFFD for a parser to point at.
#[derive(Default)]
pub struct Decoder {
    transcoder: Option<encoding_rs::Decoder>,
    /// Grows while reads fill it, so that small files stay cheap.
    block: usize,
    after_return: bool,
    has_ended: bool,
    last_byte: Option<u8>,
    pub bytes_read: u64,
    pub starts_with_ascii: bool,
    /// Where in the text the latest block's first CR was.
    pub first_return: Option<usize>,
}

impl Decoder {
    /// Appends what one read gives to `text`, and tells whether there may be more.
    pub fn read(&mut self, source: &mut impl Read, text: &mut String) -> io::Result<bool> {
        if self.has_ended {
            return Ok(false);
        }
        self.block = self.block.max(FIRST_BLOCK);
        // A long unfinished case stays put, or it would be checked again after every read.
        let mut bytes =
            if text.len() <= self.block { std::mem::take(text).into_bytes() } else { Vec::new() };
        let kept = bytes.len();
        bytes.resize(kept + self.block, 0);
        let result = loop {
            match source.read(&mut bytes[kept..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result,
            }
        };
        let count = *result.as_ref().unwrap_or(&0);
        bytes.truncate(kept + count);
        if count == self.block {
            self.block = LARGEST_BLOCK.min(self.block * 2);
        }

        self.transcode(&mut bytes, kept);
        self.bytes_read += count as u64;
        self.has_ended = count == 0;
        let fresh = self.unify_line_ends(bytes, kept);
        self.first_return = self.first_return.map(|at| text.len() + at);
        if text.is_empty() {
            *text = fresh;
        } else {
            text.push_str(&fresh);
        }
        result.map(|count| count > 0)
    }

    /// Makes `bytes[from..]` valid UTF-8. If there are none, the input has ended.
    fn transcode(&mut self, bytes: &mut Vec<u8>, from: usize) {
        let fresh = &bytes[from..];
        if self.bytes_read == 0 {
            self.starts_with_ascii = fresh.first().is_none_or(u8::is_ascii);
        }
        let previous = std::mem::replace(&mut self.last_byte, fresh.last().copied());
        // DOS tools append one Ctrl-Z byte even to UTF-16, where it is half a character.
        let ends_with_half =
            fresh.is_empty() && previous == Some(CTRL_Z) && !self.bytes_read.is_multiple_of(2);
        if ends_with_half || self.transcoder.is_none() && fresh.is_ascii() {
            return;
        }
        let transcoder = self.transcoder.get_or_insert_with(|| match self.bytes_read {
            0 => UTF_8.new_decoder(),
            _ => UTF_8.new_decoder_without_bom_handling(),
        });
        let mut decoded = vec![0; transcoder.max_utf8_buffer_length(fresh.len()).unwrap_or(0)];
        let (_, _, written, _) = transcoder.decode_to_utf8(fresh, &mut decoded, fresh.is_empty());
        bytes.truncate(from);
        bytes.extend_from_slice(&decoded[..written]);
    }

    /// Turns each CR and CRLF in `bytes[from..]` into LF. A CR ends its line at once, without
    /// waiting to see whether an LF follows.
    pub fn unify_line_ends(&mut self, mut bytes: Vec<u8>, from: usize) -> String {
        self.first_return = memchr::memchr(b'\r', &bytes[from..]).map(|at| from + at);
        if self.after_return || self.first_return.is_some() {
            let mut written = from;
            for read in from..bytes.len() {
                let byte = bytes[read];
                bytes[written] = if byte == b'\r' { b'\n' } else { byte };
                written += usize::from(!(self.after_return & (byte == b'\n')));
                self.after_return = byte == b'\r';
            }
            bytes.truncate(written);
        }
        String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into())
    }
}

impl fmt::Debug for Decoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decoder").field("bytes_read", &self.bytes_read).finish_non_exhaustive()
    }
}
