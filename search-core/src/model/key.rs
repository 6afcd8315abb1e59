//! The types that a state can be packed into, and how each is compressed.

use std::fmt::Debug;

/// What a state is [packed](crate::Packing) into: a `u32`, a `u64`, a `u128` or an array of bytes. Sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a key",
    note = "pack a state into a `u32`, a `u64`, a `u128` or a `[u8; N]`"
)]
pub trait Key: Copy + Ord + Debug + Send + Sync + Coded {}

/// How keys are written as bytes.
pub trait Coded: Copy {
    /// Appends the key, in `size_of::<Self>()` bytes.
    fn write(self, bytes: &mut Vec<u8>);

    /// The key at the start of `bytes`.
    fn read(bytes: &[u8]) -> Self;

    /// Appends what it takes to work out all of `keys` from the last one. The keys may have any order,
    /// but sorted keys give the fewest bytes.
    fn encode(keys: &[Self], bytes: &mut Vec<u8>);

    /// Fills in `keys`, whose last is known. `bytes` must go on for the size of one key after the code.
    fn decode(bytes: &[u8], keys: &mut [Self]);
}

/// The code of numbers is their differences, without leading zero bytes. The lengths of all the differences
/// come first, in four bits each. A processor reads that much faster than a length inside each number,
/// since it has no branch to predict.
macro_rules! number_keys {
    ($($number:ty),*) => {$(
        impl Key for $number {}

        impl Coded for $number {
            #[inline]
            fn write(self, bytes: &mut Vec<u8>) {
                bytes.extend_from_slice(&self.to_le_bytes());
            }

            #[inline]
            fn read(bytes: &[u8]) -> Self {
                Self::from_le_bytes(Coded::read(bytes))
            }

            fn encode(keys: &[Self], bytes: &mut Vec<u8>) {
                let start = bytes.len();
                bytes.resize(start + keys.len() / 2 + size_of_val(keys), 0);
                let (lengths, differences) = bytes[start..].split_at_mut(keys.len() / 2);
                let mut end = 0;
                for (place, pair) in keys.windows(2).rev().enumerate() {
                    let difference = pair[1].wrapping_sub(pair[0]);
                    let highest_byte = (difference | 1).ilog2() / 8;
                    lengths[place / 2] |= (highest_byte as u8) << (place % 2 * 4);
                    differences[end..][..size_of::<Self>()].copy_from_slice(&difference.to_le_bytes());
                    end += highest_byte as usize + 1;
                }
                bytes.truncate(start + keys.len() / 2 + end);
            }

            fn decode(bytes: &[u8], keys: &mut [Self]) {
                let (lengths, differences) = bytes.split_at(keys.len() / 2);
                let Some((&mut mut key, earlier)) = keys.split_last_mut() else { return };
                let mut at = 0;
                for (place, slot) in earlier.iter_mut().rev().enumerate() {
                    let length = usize::from(lengths[place / 2] >> (place % 2 * 4) & 15) + 1;
                    let mask = Self::MAX >> (8 * (size_of::<Self>() - length));
                    key = key.wrapping_sub(Self::read(&differences[at..]) & mask);
                    (*slot, at) = (key, at + length);
                }
            }
        }
    )*};
}

number_keys!(u32, u64, u128);

impl<const N: usize> Key for [u8; N] {}

/// The code of an array is the bytes in which it differs from its neighbour. Each eight bytes of the array
/// have one byte of flags, which say which of them follow.
impl<const N: usize> Coded for [u8; N] {
    #[inline]
    fn write(self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(&self);
    }

    #[inline]
    fn read(bytes: &[u8]) -> Self {
        let mut key = [0; N];
        key.copy_from_slice(&bytes[..N]);
        key
    }

    fn encode(keys: &[Self], bytes: &mut Vec<u8>) {
        for pair in keys.windows(2).rev() {
            for (own, known) in pair[0].chunks(8).zip(pair[1].chunks(8)) {
                let flags = bytes.len();
                bytes.push(0);
                for place in (0..own.len()).filter(|&place| own[place] != known[place]) {
                    bytes[flags] |= 1 << place;
                    bytes.push(own[place]);
                }
            }
        }
    }

    fn decode(bytes: &[u8], keys: &mut [Self]) {
        let Some((&mut mut key, earlier)) = keys.split_last_mut() else { return };
        let mut at = 0;
        for slot in earlier.iter_mut().rev() {
            for eight in key.chunks_mut(8) {
                let mut flags = bytes[at];
                at += 1;
                while flags != 0 {
                    eight[flags.trailing_zeros() as usize] = bytes[at];
                    (flags, at) = (flags & (flags - 1), at + 1);
                }
            }
            *slot = key;
        }
    }
}
