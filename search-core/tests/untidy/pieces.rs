//! A source whose bytes arrive a few at a time.

use std::io::{self, Read};

use search_core::harness::Rng;

pub struct Pieces<'a> {
    rest: &'a [u8],
    longest: usize,
    rng: Rng,
}

impl<'a> Pieces<'a> {
    /// Each read gives from 1 to `longest` of `bytes`, unless a signal interrupts it.
    pub fn new(bytes: &'a [u8], longest: usize, seed: u64) -> Self {
        Self { rest: bytes, longest, rng: Rng::new(seed) }
    }
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.rng.one_in(16) {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let len = self.rng.range(1..=self.longest).min(buffer.len());
        self.rest.read(&mut buffer[..len])
    }
}
