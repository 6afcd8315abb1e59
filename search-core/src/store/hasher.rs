//! The hash function for states.
//!
//! A derived `Hash` feeds a state in field by field. foldhash's code for a field is too large for the
//! compiler to inline without link-time optimisation, and most users build without that. So this
//! hasher mixes in each number with one multiplication, and leaves only strings of bytes to foldhash.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::RandomState;

const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

#[derive(Clone, Debug)]
pub struct StateHasher {
    bytes: RandomState,
    seed: u64,
}

impl Default for StateHasher {
    fn default() -> Self {
        let bytes = RandomState::default();
        Self { seed: bytes.hash_one(0u8), bytes }
    }
}

impl StateHasher {
    /// The hash of a state. Its upper bits are better mixed than its lower bits.
    #[inline(always)]
    pub fn hash(&self, state: &(impl Hash + ?Sized)) -> u64 {
        let mut folder = Folder { bytes: &self.bytes, hash: self.seed };
        state.hash(&mut folder);
        folder.finish()
    }

    /// The upper half of the [`hash`](Self::hash).
    #[inline(always)]
    pub fn short_hash(&self, state: &(impl Hash + ?Sized)) -> u32 {
        (self.hash(state) >> 32) as u32
    }
}

/// Multiplies by a constant, and folds the two halves of the product together.
struct Folder<'a> {
    bytes: &'a RandomState,
    hash: u64,
}

impl Hasher for Folder<'_> {
    #[inline(always)]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.hash ^ word) * u128::from(GOLDEN_RATIO);
        self.hash = product as u64 ^ (product >> 64) as u64;
    }

    #[inline(always)]
    fn write_u8(&mut self, word: u8) {
        self.write_u64(word.into());
    }

    #[inline(always)]
    fn write_u16(&mut self, word: u16) {
        self.write_u64(word.into());
    }

    #[inline(always)]
    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    #[inline(always)]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        let mut hasher = self.bytes.build_hasher();
        hasher.write(bytes);
        self.write_u64(hasher.finish());
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.hash.wrapping_mul(GOLDEN_RATIO)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many earlier states a new state finds in its slot, on average, while a table is filled
    /// to half its size. A random function gives 0.25.
    fn crowding<S: Hash>(seed: u64, state: impl Fn(u64) -> S) -> f64 {
        let hasher = StateHasher { seed, ..StateHasher::default() };
        let mut slots = vec![0u32; 1 << 13];
        let collisions = (0..1 << 12).map(|n| {
            let slot = &mut slots[(hasher.hash(&state(n)) >> 32) as usize % (1 << 13)];
            std::mem::replace(slot, *slot + 1)
        });
        f64::from(collisions.sum::<u32>()) / 4096.0
    }

    #[test]
    fn regular_states_are_spread_like_random_ones() {
        for seed in [0, 1, u64::MAX, 0x0123_4567_89AB_CDEF] {
            for shift in [0, 8, 20, 32, 52] {
                assert!(crowding(seed, |n| n << shift) < 0.5);
                assert!(crowding(seed, |n| ((n % 64) << shift, (n / 64) << shift)) < 0.5);
            }
            assert!(crowding(seed, |n| (n as u8 % 16, n as u8 / 16, (n / 256) as i8)) < 0.5);
        }
    }
}
