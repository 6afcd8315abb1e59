//! Reads a source into chunks of whole cases.

use std::io::{self, Read};
use std::mem;

use super::chunk::{Chunk, Item};
use super::decoder::Decoder;
use super::framer::Framer;
use super::framing::Framing;
use super::strict::Strictness;
use super::tidying::Tidying;
use crate::harness::parse::{Diagnostic, Message, Severity};

/// Gives a chunk as soon as one read has completed a case. A fault of the file is its last item.
pub struct Reader<R> {
    decoder: Decoder<R>,
    framer: Framer,
    tidying: Tidying,
    /// What has been read but not given out.
    text: String,
    bytes_given: u64,
}

impl<R: Read> Reader<R> {
    pub fn new(source: R, framing: Framing, strictness: Strictness) -> io::Result<Self> {
        let (decoder, mut framer) = (Decoder::new(source)?, Framer::new(framing, strictness));
        if strictness == Strictness::Strict && !decoder.first_byte.is_ascii() {
            let error = Diagnostic::at("", "the file must be plain ASCII, with no byte-order mark");
            framer.notify(Severity::Error, "", error);
        }
        Ok(Self { decoder, framer, tidying: framing.tidying, text: String::new(), bytes_given: 0 })
    }

    fn read(&mut self) {
        match self.decoder.read(&mut self.text) {
            Ok(has_more) => {
                self.framer.first_return = self.framer.first_return.or(self.decoder.first_return);
                self.framer.scan(&self.text, !has_more);
            }
            Err(error) => self.framer.fail(Message::unreadable(&error)),
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Chunk;

    fn next(&mut self) -> Option<Chunk> {
        while !self.framer.is_done() {
            self.read();
            let used = self.framer.release();
            let text = if self.framer.items.iter().any(|item| matches!(item, Item::Case(_))) {
                let rest = if self.framer.is_done() { "" } else { &self.text[used..] }.to_owned();
                mem::replace(&mut self.text, rest)
            } else {
                self.text.drain(..used);
                String::new()
            };
            if self.framer.items.is_empty() {
                continue;
            }
            let room = Vec::with_capacity(self.framer.items.len() / 8 * 9);
            let items = mem::replace(&mut self.framer.items, room);
            let given = mem::replace(&mut self.bytes_given, self.decoder.bytes_decoded);
            let header = self.framer.header.clone();
            return Some(Chunk::new(text, items, self.tidying, header, self.bytes_given - given));
        }
        None
    }
}
