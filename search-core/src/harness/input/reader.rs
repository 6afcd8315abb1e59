//! Reads a source into chunks of whole cases.

use std::io::Read;
use std::mem;

use super::chunk::{Chunk, Item};
use super::decoder::Decoder;
use super::framer::{Framer, Text};
use super::framing::Framing;
use super::probe::Probe;
use super::strict::Strictness;
use super::tidying::Tidying;
use crate::harness::parse::Message;

/// Yields a chunk as soon as a read has completed a case. If the rest of the file cannot be read,
/// the last item of the last chunk says why.
pub struct Reader<R> {
    decoder: Decoder<R>,
    framer: Framer,
    tidying: Tidying,
    /// The text that has been read but is not yet in a chunk.
    text: String,
    /// The offset after the last `\n` in `text`. Keeping it saves searching a long line repeatedly.
    lines_end: usize,
    /// How many bytes of the source the chunks so far account for.
    bytes_given: u64,
}

impl<R: Read> Reader<R> {
    pub fn new(source: R, framing: Framing, strictness: Strictness, probe: Probe) -> Self {
        let (decoder, framer) = (Decoder::new(source), Framer::new(framing, strictness, probe));
        let tidying = framing.tidying;
        Self { decoder, framer, tidying, text: String::new(), lines_end: 0, bytes_given: 0 }
    }

    fn read(&mut self) {
        let old_len = self.text.len();
        let is_last = match self.decoder.read(&mut self.text) {
            Ok(has_more) => !has_more,
            Err(error) => return self.framer.fail(Message::unreadable(&error)),
        };
        let fresh = self.text.as_bytes().get(old_len..).unwrap_or_default();
        if let Some(at) = memchr::memrchr(b'\n', fresh) {
            self.lines_end = old_len + at + 1;
        }
        self.framer.layout.is_marked = self.decoder.is_marked;
        if let Some(offset) = self.decoder.first_return {
            self.framer.layout.note_return(offset);
        }
        self.framer.scan(Text { all: &self.text, lines_end: self.lines_end, is_last });
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Chunk;

    fn next(&mut self) -> Option<Chunk> {
        while !self.framer.is_done() {
            self.read();
            let used = self.framer.release();
            self.lines_end = self.lines_end.saturating_sub(used);
            let text = if self.framer.found.items.iter().any(|item| matches!(item, Item::Case(_))) {
                let rest = if self.framer.is_done() { "" } else { &self.text[used..] }.to_owned();
                mem::replace(&mut self.text, rest)
            } else {
                self.text.drain(..used);
                String::new()
            };
            if self.framer.found.items.is_empty() {
                continue;
            }
            // The next chunk will probably have about as many items.
            let room = Vec::with_capacity(self.framer.found.items.len() / 8 * 9);
            let items = mem::replace(&mut self.framer.found.items, room);
            let given = mem::replace(&mut self.bytes_given, self.decoder.bytes_read);
            let header = self.framer.found.header.clone();
            return Some(Chunk::new(text, items, self.tidying, header, self.bytes_given - given));
        }
        None
    }
}
