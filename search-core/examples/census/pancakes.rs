//! A stack of pancakes, in which a move turns over the top few.
//!
//! A stack is one word, four bits a pancake, with the top in the lowest bits. That word is also its key.

use search_core::{Packing, Successors};

/// The puzzle, for some number of pancakes.
#[derive(Clone, Copy, Debug)]
pub struct Pancakes {
    count: u32,
}

/// The size of each pancake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stack(pub u64);

impl Pancakes {
    /// The most pancakes that a stack has room for.
    pub const MAX_COUNT: u32 = 16;

    /// The puzzle, unless it has too many pancakes.
    pub fn new(count: u32) -> Option<Self> {
        (count <= Self::MAX_COUNT).then_some(Self { count })
    }

    /// The pancakes in order, with the smallest on top.
    pub fn start(&self) -> Stack {
        Stack((0..self.count).map(|place| u64::from(place) << (4 * place)).sum())
    }
}

impl Successors for Pancakes {
    type State = Stack;
    /// How many pancakes are turned over.
    type Action = u32;

    #[inline]
    fn successors(&self, &Stack(stack): &Stack) -> impl IntoIterator<Item = (u32, Stack)> {
        const LOW_HALVES: u64 = 0x0F0F_0F0F_0F0F_0F0F;
        let bytes = stack.swap_bytes();
        let reversed = (bytes & LOW_HALVES) << 4 | (bytes >> 4) & LOW_HALVES;
        (2..self.count + 1).map(move |top| {
            let rest = stack & u64::MAX.unbounded_shl(4 * top);
            (top, Stack(rest | reversed >> (64 - 4 * top)))
        })
    }
}

impl Packing for Pancakes {
    type Key = u64;

    fn pack(&self, stack: &Stack) -> u64 {
        stack.0
    }

    fn unpack(&self, key: u64) -> Stack {
        Stack(key)
    }

    fn is_reversible(&self) -> bool {
        true
    }
}
