//! What people are told: errors and warnings, and the streams that they go to.

mod console;
mod digest;
mod message;
mod wording;

pub(super) use console::Console;
pub(super) use digest::{Digest, MOST_SHOWN};
pub(super) use message::{Message, Place, Severity, Style};
pub(super) use wording::{clipped, counted, escaped, in_bytes};
