//! From paths and bytes to chunks of whole cases. Encodings, line ends, blank lines and titles are
//! dealt with here, once, for every puzzle. What comes out never depends on how the bytes arrive.

pub mod case;
pub mod chunk;
pub mod decoder;
mod framer;
pub mod framing;
pub mod paths;
mod preamble;
pub mod reader;
pub mod strict;
