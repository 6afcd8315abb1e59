//! Random numbers for generators.

use std::ops::RangeInclusive;

/// A SplitMix64 generator. A seed gives the same values on every machine and in every release,
/// which general-purpose crates do not promise. It is not suitable for cryptography.
#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    /// The generator for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// 64 random bits.
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        bits ^ bits >> 31
    }

    /// A random number in `range`. An empty range gives its start.
    pub fn range(&mut self, range: RangeInclusive<usize>) -> usize {
        let choices = range.end().saturating_sub(*range.start()) as u128 + 1;
        range.start() + ((u128::from(self.next_u64()) * choices) >> 64) as usize
    }

    /// True about once in `times` calls.
    pub fn one_in(&mut self, times: usize) -> bool {
        self.range(1..=times) == 1
    }

    /// A random one of `items`, or `None` if there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.range(0..=items.len().checked_sub(1)?))
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.range(0..=last));
        }
    }
}
