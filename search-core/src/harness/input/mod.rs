//! From paths and bytes to chunks of whole cases. Encodings, line ends, blank lines and titles are
//! dealt with here, once, for every puzzle. What comes out never depends on how the bytes arrive.

mod case;
mod chunk;
mod decoder;
mod framer;
mod framing;
mod paths;
mod preamble;
mod reader;
mod strict;
mod tidying;

pub use case::{Case, Header, OwnedCase};
pub use chunk::{Chunk, Item};
pub use decoder::{Decoder, reserve};
pub use framing::Framing;
pub use paths::{FileReader, Input, Source, expand};
pub use reader::Reader;
pub use strict::Strictness;
