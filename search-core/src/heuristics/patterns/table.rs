//! The table, and how its entries are laid out in bytes.

use std::fmt;

use crate::audit::note_index_out_of_range;
use crate::model::Error;

/// A table of the cost to a goal from each state of a *pattern*: a simpler puzzle that leaves out
/// part of the state, such as all but a few tiles. An entry takes `BITS` bits, which is 8 or 4.
///
/// If every real move is a move of the pattern, or leaves it as it is, and costs at least as much,
/// the table's entries are admissible and consistent estimates. So is the `max` of several tables.
/// So is their sum, if the patterns split the cost of each move among them, as when each counts
/// only the moves of its own tiles. An [`audit`](crate::audit) tells whether that holds.
///
/// An entry is at most 255, or 15 with four bits. It has that value also where no goal can be reached.
/// A cost with a fraction is rounded down, move by move.
///
/// [`new`](Self::new) builds a table for any costs. [`scan`](Self::scan) builds a large table faster
/// and in less memory, and [`load_or_build`](Self::load_or_build) keeps a table in a file.
///
/// J. C. Culberson and J. Schaeffer, "Pattern databases", 1998. R. E. Korf and A. Felner, "Disjoint
/// pattern database heuristics", 2002.
///
/// ```
/// use search_core::{AStar, PatternDatabase, from_fn};
///
/// // A lock of four wheels, each of which turns by 3 or back by 1. The pattern is one wheel.
/// let wheel = from_fn(|&digit: &usize| [3, 9].map(|turn| ((), (digit + turn) % 10)))
///     .with_predecessors(|&digit| [7, 1].map(|turn| ((), (digit + turn) % 10)))
///     .with_goal_states([0])
///     .with_index(10, |&digit| digit);
/// let table = PatternDatabase::new(&wheel)?;
///
/// let lock = from_fn(|&digits: &[usize; 4]| {
///     (0..4).flat_map(move |at| [3, 9].map(|turn| {
///         let mut next = digits;
///         next[at] = (next[at] + turn) % 10;
///         ((at, turn), next)
///     }))
/// })
/// .with_goal(|digits| *digits == [0; 4])
/// .with_heuristic(|digits| digits.iter().map(|&digit| table.get(digit)).sum::<u32>());
///
/// let mut astar = AStar::new();
/// assert_eq!(astar.run(&lock, [7, 4, 2, 8])?.found().unwrap().cost(), 1 + 2 + 2 + 2);
/// assert_eq!(astar.stats().expanded, 7);
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
#[doc(alias("pdb", "abstraction", "pruning_table"))]
pub struct PatternDatabase<const BITS: u32 = 8> {
    /// With four bits, the even entry is in the low half of a byte.
    pub(super) bytes: Vec<u8>,
    pub(super) entries: usize,
}

impl<const BITS: u32> PatternDatabase<BITS> {
    /// The highest cost that an entry can hold. An entry has this cost until a lower one is found.
    pub(super) const MAX: u8 = u8::MAX >> (8 - BITS);
    pub(super) const PER_BYTE: usize = {
        assert!(BITS == 8 || BITS == 4, "an entry of a pattern database has 8 or 4 bits");
        8 / BITS as usize
    };

    /// The cost to a goal from the pattern's state with this `index`.
    ///
    /// An index that is out of range gives 0, and an [`audit`](crate::audit) warns of it.
    #[inline]
    pub fn get(&self, index: usize) -> u32 {
        let (byte, shift) = Self::place(index);
        match self.bytes.get(byte) {
            // The last byte of a packed table may be only half used.
            Some(byte) if BITS == 8 || index < self.entries => (byte >> shift & Self::MAX).into(),
            _ => {
                note_index_out_of_range(index, self.entries);
                0
            }
        }
    }

    /// Asks the processor to start loading an entry that [`get`](Self::get) will soon read.
    ///
    /// In a large table, most reads miss the cache. If `successors` prefetches the entries of all its
    /// moves, the misses overlap. An index that is out of range does no harm.
    #[inline]
    pub fn prefetch(&self, index: usize) {
        prefetch_index::prefetch_index(&self.bytes, Self::place(index).0);
    }

    /// The number of entries.
    pub fn entries(&self) -> usize {
        self.entries
    }

    /// The byte that holds an entry, and the position of the entry's lowest bit in that byte.
    #[inline]
    pub(super) fn place(index: usize) -> (usize, u32) {
        (index / Self::PER_BYTE, (index % Self::PER_BYTE) as u32 * BITS)
    }

    pub(super) fn bytes_for(entries: usize) -> usize {
        entries.div_ceil(Self::PER_BYTE)
    }

    /// A table in which every entry is `MAX`.
    pub(super) fn unreached(entries: usize) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(Self::bytes_for(entries)).map_err(|_| Error::TableTooLarge)?;
        bytes.resize(Self::bytes_for(entries), u8::MAX);
        Ok(Self { bytes, entries })
    }
}

impl PatternDatabase {
    /// The same table in half the memory. A cost above 15 becomes 15, which keeps the estimates
    /// admissible and consistent.
    pub fn pack(&self) -> PatternDatabase<4> {
        let half = |cost: Option<&u8>| cost.map_or(15, |&cost| cost.min(15));
        let bytes = self.bytes.chunks(2).map(|pair| half(pair.first()) | half(pair.get(1)) << 4);
        PatternDatabase { bytes: bytes.collect(), entries: self.entries }
    }

    /// A table of fewer `entries`, each the least of those that `merge` sends to it. It is still
    /// admissible, but may be inconsistent.
    ///
    /// # Errors
    ///
    /// If `merge` gives an index that is not below `entries`, or the table is too large.
    pub fn compress(&self, entries: usize, merge: impl Fn(usize) -> usize) -> Result<Self, Error> {
        let mut table = Self::unreached(entries)?;
        for (index, &cost) in self.bytes.iter().enumerate().filter(|&(_, &cost)| cost < u8::MAX) {
            table.lower(merge(index), cost)?;
        }
        Ok(table)
    }

    /// Lowers an entry to `cost`, and tells whether it was higher.
    #[inline]
    pub(super) fn lower(&mut self, index: usize, cost: u8) -> Result<bool, Error> {
        let bound = self.bytes.len();
        let entry = self.bytes.get_mut(index).ok_or(Error::IndexOutOfRange { index, bound })?;
        let is_lower = cost < *entry;
        *entry = cost.min(*entry);
        Ok(is_lower)
    }
}

impl<const BITS: u32> fmt::Debug for PatternDatabase<BITS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternDatabase").field("entries", &self.entries).finish()
    }
}

/// Only a table of 8 bits has a serde form.
#[cfg(feature = "serde")]
mod serde_form {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Serialize, Deserialize)]
    struct PatternDatabase<T> {
        costs: T,
    }

    impl Serialize for super::PatternDatabase {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            PatternDatabase { costs: &self.bytes }.serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for super::PatternDatabase {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let PatternDatabase::<Vec<u8>> { costs } = Deserialize::deserialize(deserializer)?;
            Ok(Self { entries: costs.len(), bytes: costs })
        }
    }
}
