//! Reads a source into chunks of whole cases.

use std::io::Read;

use super::framer::Framer;
use super::{Chunk, Decoder, Framing};
use crate::harness::Diagnostic;
use crate::harness::report::{Message, Severity};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    Lenient,
    /// A person is typing, so the reader stops at the last case and does not look for more.
    Interactive,
    /// Every untidy form is an error.
    Strict,
}

/// Gives a chunk as soon as one read has completed a case. A fault of the file is its last item.
#[derive(Debug)]
pub struct Reader<R> {
    source: R,
    decoder: Decoder,
    framer: Framer,
    manner: Manner,
    /// What has been read but not given out.
    text: String,
    bytes_given: u64,
    has_met_return: bool,
}

impl<R: Read> Reader<R> {
    pub fn new(source: R, framing: Framing, manner: Manner) -> Self {
        let (decoder, framer) = (Decoder::default(), Framer::new(framing, manner));
        Self {
            source,
            decoder,
            framer,
            manner,
            text: String::new(),
            bytes_given: 0,
            has_met_return: false,
        }
    }

    fn read(&mut self) {
        let is_first = self.decoder.bytes_read == 0;
        let has_more = match self.decoder.read(&mut self.source, &mut self.text) {
            Ok(has_more) => has_more,
            Err(error) => return self.framer.fail(Message::unreadable(&error)),
        };
        if self.manner == Manner::Strict {
            if is_first && !self.decoder.starts_with_ascii {
                let error =
                    Diagnostic::at("", "the file must be plain ASCII, with no byte-order mark");
                self.framer.notify(Severity::Error, "", error);
            }
            if !self.has_met_return {
                self.has_met_return = self.decoder.first_return.is_some();
                self.framer.return_at = self.decoder.first_return;
            }
        }
        self.framer.scan(&self.text, !has_more);
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Chunk;

    fn next(&mut self) -> Option<Chunk> {
        while !self.framer.is_done() {
            self.read();
            let used = self.framer.release();
            if self.framer.items.is_empty() {
                self.text.drain(..used);
                continue;
            }
            let text = match used {
                _ if self.framer.is_done() => std::mem::take(&mut self.text),
                // Notices from within a long case must not cost a copy of it each.
                0 => String::new(),
                _ => {
                    let rest = self.text.split_off(used);
                    std::mem::replace(&mut self.text, rest)
                }
            };
            let room = Vec::with_capacity(self.framer.items.len() / 8 * 9);
            let given = std::mem::replace(&mut self.bytes_given, self.decoder.bytes_read);
            return Some(Chunk {
                text,
                items: std::mem::replace(&mut self.framer.items, room),
                file_bytes: self.bytes_given - given,
            });
        }
        None
    }
}
