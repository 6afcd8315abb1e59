//! A page: some keys, compressed.
//!
//! The keys are coded in *groups*, so that a reader can skip those that it does not need. A page begins
//! with a directory, which has the last key of each group and the offset of its code.

use std::borrow::Cow;
use std::marker::PhantomData;

use crate::model::{Coded, Key};

/// The keys in a full group.
pub const GROUP_LEN: usize = 64;

pub struct Page<'a, K> {
    bytes: Cow<'a, [u8]>,
    /// The number of keys.
    len: usize,
    key: PhantomData<K>,
}

impl<'a, K: Key> Page<'a, K> {
    const ENTRY_SIZE: usize = size_of::<K>() + size_of::<u32>();

    /// The bytes of a page with these `keys`.
    pub fn encode(keys: &[K]) -> Box<[u8]> {
        let groups = keys.chunks(GROUP_LEN);
        let (mut directory, mut code) = (Vec::new(), Vec::new());
        let code_offset = groups.len() * Self::ENTRY_SIZE;
        for group in groups {
            group[group.len() - 1].write(&mut directory);
            ((code_offset + code.len()) as u32).write(&mut directory);
            K::encode(group, &mut code);
        }
        // Decoding may read a little beyond the code.
        code.resize(code.len() + size_of::<K>(), 0);
        [directory, code].concat().into()
    }

    /// The page that [`encode`](Self::encode) made of `len` keys.
    pub fn new(bytes: Cow<'a, [u8]>, len: usize) -> Self {
        Self { bytes, len, key: PhantomData }
    }

    pub fn groups(&self) -> usize {
        self.len.div_ceil(GROUP_LEN)
    }

    #[inline]
    pub fn last_of(&self, group: usize) -> K {
        K::read(&self.bytes[group * Self::ENTRY_SIZE..])
    }

    /// Appends the keys of `group`.
    pub fn decode(&self, group: usize, keys: &mut Vec<K>) {
        let offset = u32::read(&self.bytes[group * Self::ENTRY_SIZE + size_of::<K>()..]);
        let start = keys.len();
        keys.resize(start + GROUP_LEN.min(self.len - group * GROUP_LEN), self.last_of(group));
        K::decode(&self.bytes[offset as usize..], &mut keys[start..]);
    }
}
