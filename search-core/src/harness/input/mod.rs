//! From paths and bytes to chunks of whole cases. Encodings, line ends, blank lines and titles are
//! dealt with here, once, for every puzzle. What comes out never depends on how the bytes arrive.

mod chunk;
mod decoder;
mod framer;
mod framing;
mod paths;
mod preamble;
mod reader;
mod size;
mod strict;
mod tidy;

pub(super) use chunk::{Chunk, Item, Span};
pub(super) use decoder::Decoder;
pub use framing::Framing;
pub(super) use paths::{Input, Source, expand};
pub(super) use reader::{Manner, Reader};
pub(super) use size::Size;
pub(super) use tidy::{Case, is_tidy};
