//! The corners and the edges as ranks, with a table of what each turn does to each rank.
//!
//! Ranking is slow next to a lookup, so it is done once, when these move tables are made. The rank
//! of some pieces is also their index in a pattern database.

use search_core::Error;
use search_core::ranking::{MixedRadix, Permutations};

use crate::turn::Turn;

/// For each rank, what each turn makes of it.
type MoveTable<T> = Vec<[T; Turn::COUNT]>;

/// The orientations of seven corners decide the eighth.
const TWISTS: usize = 3usize.pow(7);

/// The eight corners. The default is solved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Corners {
    /// The rank of the list of each corner's slot.
    slots: u16,
    /// The rank of the orientations in the first seven slots.
    twists: u16,
}

impl Corners {
    pub const COUNT: usize = 40_320 * TWISTS;

    pub fn index(self) -> usize {
        usize::from(self.slots) * TWISTS + usize::from(self.twists)
    }

    pub fn at(index: usize) -> Self {
        Self { slots: (index / TWISTS) as u16, twists: (index % TWISTS) as u16 }
    }
}

pub struct CornerMoves {
    pub slots: MoveTable<u16>,
    pub twists: MoveTable<u16>,
}

impl CornerMoves {
    pub fn new() -> Result<Self, Error> {
        let (orders, digits) = (Permutations::new(8)?, MixedRadix::new([3; 7])?);
        let slots = move_table(
            orders.count(),
            |rank| orders.unrank(rank),
            |slots, turn| orders.rank(slots.iter().map(|&slot| turn.corner(slot).slot)) as u16,
        );
        let twists = move_table(
            TWISTS,
            |rank| digits.unrank(rank),
            |twists, turn| {
                // The eight orientations add up to a multiple of 3.
                let (last, mut next) = (2 * twists.iter().sum::<usize>(), [0; 8]);
                for (slot, twist) in (0..).zip(twists.iter().chain([&last])) {
                    let landing = turn.corner(slot);
                    next[usize::from(landing.slot)] = (twist + usize::from(landing.rotation)) % 3;
                }
                digits.rank(next.into_iter().take(7)) as u16
            },
        );
        Ok(Self { slots, twists })
    }

    /// The corners after each turn.
    #[inline]
    pub fn of(&self, corners: Corners) -> impl Fn(Turn) -> Corners + Copy {
        let slots = &self.slots[usize::from(corners.slots)];
        let twists = &self.twists[usize::from(corners.twists)];
        move |turn| Corners { slots: slots[turn.index()], twists: twists[turn.index()] }
    }
}

/// A group of edges. The low bits say which of them are flipped, and the rest is the rank of the list
/// of each edge's slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Edges(pub u32);

/// The moves of any one group, when the twelve edges are split into `GROUPS`.
pub struct EdgeMoves<const GROUPS: usize> {
    /// What becomes of a group in which no edge is flipped.
    pub unflipped: MoveTable<u32>,
    pub solved: [Edges; GROUPS],
}

impl<const GROUPS: usize> EdgeMoves<GROUPS> {
    const SIZE: u8 = 12 / GROUPS as u8;

    pub fn new() -> Result<Self, Error> {
        let placements = Permutations::partial(12, Self::SIZE)?;
        let landings: [[_; 12]; Turn::COUNT] =
            Turn::table(|turn| std::array::from_fn(|slot| turn.edge(slot as u8)));
        let unflipped = move_table(
            placements.count(),
            |rank| placements.unrank(rank),
            |slots, turn| {
                let landings = slots.iter().map(|&slot| landings[turn.index()][usize::from(slot)]);
                let rank = placements.rank(landings.clone().map(|landing| landing.slot)) as u32;
                landings.fold(rank, |edges, landing| edges << 1 | u32::from(landing.rotation % 2))
            },
        );
        let solved = std::array::from_fn(|group| {
            let first = group as u8 * Self::SIZE;
            Edges((placements.rank(first..first + Self::SIZE) as u32) << Self::SIZE)
        });
        Ok(Self { unflipped, solved })
    }

    /// The number of positions that a group has.
    pub fn count(&self) -> usize {
        self.unflipped.len() << Self::SIZE
    }

    /// The group after each turn.
    #[inline]
    pub fn of(&self, Edges(edges): Edges) -> impl Fn(Turn) -> Edges + Copy {
        let (row, flips) =
            (&self.unflipped[(edges >> Self::SIZE) as usize], edges % (1 << Self::SIZE));
        move |turn| Edges(row[turn.index()] ^ flips)
    }
}

/// `rank_after` gets the items of one of `count` lists and a turn, and ranks the turned list.
fn move_table<I: Iterator, T>(
    count: usize,
    unrank: impl Fn(usize) -> I,
    rank_after: impl Fn(&[I::Item], Turn) -> T,
) -> MoveTable<T> {
    let row = |items: Vec<_>| Turn::table(|turn| rank_after(&items, turn));
    (0..count).map(|rank| row(unrank(rank).collect())).collect()
}
