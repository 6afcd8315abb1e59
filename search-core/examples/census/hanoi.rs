//! The Tower of Hanoi on four pegs.
//!
//! Discs on a peg are always in order, so a state is just the peg of each disc: two bits a disc,
//! with the smallest in the lowest bits. Every such number is a legal state, so it is its own dense index and its own key.

use search_core::{DenseIndex, Packing, Successors};

/// The low bit of each disc's pair.
const LOW_BITS: u32 = 0x5555_5555;
const PAIRS_OF_PEGS: [(u8, u8); 6] = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)];

/// The puzzle, for some number of discs.
#[derive(Clone, Copy, Debug)]
pub struct Hanoi {
    /// The bits of `LOW_BITS` that belong to a disc.
    discs: u32,
}

/// The peg of each disc.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Towers(pub u32);

/// The one move between two pegs: the smaller of their top discs goes to the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Between(pub u8, pub u8);

impl Hanoi {
    /// The most discs that a state has room for.
    pub const MAX_DISCS: u32 = 16;

    /// The puzzle, unless it has too many discs.
    pub fn new(discs: u32) -> Option<Self> {
        let spare = Self::MAX_DISCS.checked_sub(discs)?;
        Some(Self { discs: LOW_BITS.unbounded_shr(2 * spare) })
    }

    /// Every disc on the first peg.
    pub fn start(&self) -> Towers {
        Towers(0)
    }

    /// The legal moves, each with its result.
    #[inline]
    pub fn moves(self, Towers(pegs): Towers) -> impl Iterator<Item = (Between, Towers)> {
        let (low, high) = (pegs, pegs >> 1);
        let stacks = [!high & !low, !high & low, high & !low, high & low].map(|on| on & self.discs);
        PAIRS_OF_PEGS.iter().filter_map(move |&(a, b)| {
            let both = stacks[usize::from(a)] | stacks[usize::from(b)];
            let smallest = both & both.wrapping_neg();
            (both != 0).then(|| (Between(a, b), Towers(pegs ^ (smallest * u32::from(a ^ b)))))
        })
    }
}

impl Successors for Hanoi {
    type State = Towers;
    type Action = Between;

    #[inline]
    fn successors(&self, &towers: &Towers) -> impl IntoIterator<Item = (Between, Towers)> {
        self.moves(towers)
    }
}

impl DenseIndex for Hanoi {
    fn index_bound(&self) -> usize {
        4usize.saturating_pow(self.discs.count_ones())
    }

    #[inline]
    fn index(&self, towers: &Towers) -> usize {
        towers.0 as usize
    }
}

impl Packing for Hanoi {
    type Key = u32;

    fn pack(&self, towers: &Towers) -> u32 {
        towers.0
    }

    fn unpack(&self, key: u32) -> Towers {
        Towers(key)
    }

    fn is_reversible(&self) -> bool {
        true
    }
}
