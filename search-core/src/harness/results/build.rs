//! Tells one build of the program from another, so that a log can say which build wrote an entry.

use std::fs::File;
use std::hash::BuildHasher;
use std::io::{self, Read};

use foldhash::quality::FixedState;

/// Code and constants come first in an executable. What lies beyond this is nearly always debug
/// information, which would only make every run slow to start.
const MOST_HASHED_BYTES: u64 = 16 << 20;

/// A hash of the running executable. A copy of the program on another host has the same one.
pub fn build_id() -> io::Result<String> {
    let executable = File::open(std::env::current_exe()?)?;
    let size = executable.metadata()?.len();
    let mut start = Vec::new();
    executable.take(MOST_HASHED_BYTES).read_to_end(&mut start)?;
    Ok(format!("{:016x}", FixedState::default().hash_one((size, start))))
}
