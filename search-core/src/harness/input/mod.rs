//! Turns paths and bytes into chunks of whole cases. Encodings, line ends, blank lines and titles
//! are handled here for every puzzle. The result never depends on how the bytes are split into
//! reads.

mod case;
mod chunk;
mod decoder;
mod framer;
mod framing;
mod paths;
mod preamble;
mod probe;
mod reader;
mod strict;
mod tidying;

pub use case::{Case, Header, OwnedCase};
pub use chunk::{Chunk, Item};
pub use decoder::{Decoder, reserve};
pub use framing::Framing;
pub use paths::{FileReader, Input, Source, expand};
pub use probe::{Part, Probe};
pub use reader::Reader;
pub use strict::Strictness;
