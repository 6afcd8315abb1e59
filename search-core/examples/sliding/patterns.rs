//! Additive pattern databases, built by the framework's own breadth-first search.
//!
//! A pattern is a few tiles, and its table says how many moves *of those tiles* bring them home.
//! No move counts for two patterns, so their sum never overestimates. Other tiles move for free,
//! which makes the blank's exact cell immaterial: only the region that it can roam matters.

use search_core::{Bfs, DenseIndex, Error, Successors};

use crate::board::Side;

/// The cells of a pattern's tiles, four bits each.
pub type Placement = u32;

/// The moves that a pattern needs, by placement.
pub fn table(side: Side, tiles: &[u8]) -> Result<Vec<u8>, Error> {
    let pattern = Pattern::new(side, tiles.len());
    let placement = tiles.iter().rev().fold(0, |cells, &tile| cells << 4 | u32::from(tile));
    let home = Abstract { placement, roamed: pattern.region(1, pattern.occupied(placement)) };

    let mut table = vec![u8::MAX; 1 << (4 * tiles.len())];
    for (state, moves) in Bfs::dense().start(&pattern, [home]).distances()?.iter() {
        let entry = &mut table[state.placement as usize];
        *entry = (moves as u8).min(*entry);
    }
    Ok(table)
}

/// One bit a cell.
type Cells = u16;

struct Pattern {
    side: u8,
    tiles: usize,
    all: Cells,
    first_column: Cells,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Abstract {
    placement: Placement,
    /// Where the blank can get for free.
    roamed: Cells,
}

impl Pattern {
    fn new(side: Side, tiles: usize) -> Self {
        let first_column = (0..side as u8).map(|row| 1 << (row * side as u8)).sum();
        Self { side: side as u8, tiles, all: Cells::MAX >> (16 - side.cells()), first_column }
    }

    fn occupied(&self, placement: Placement) -> Cells {
        (0..self.tiles).map(|tile| 1 << (placement >> (4 * tile) & 15)).sum()
    }

    fn around(&self, cells: Cells) -> Cells {
        let sideways = (cells & !self.first_column) >> 1 | cells << 1 & !self.first_column;
        (sideways | cells << self.side | cells >> self.side) & self.all
    }

    fn region(&self, mut cells: Cells, occupied: Cells) -> Cells {
        loop {
            let grown = cells | self.around(cells) & !occupied;
            if grown == cells {
                return cells;
            }
            cells = grown;
        }
    }
}

impl Successors for Pattern {
    type State = Abstract;
    type Action = ();

    fn successors(
        &self,
        &Abstract { placement, roamed }: &Abstract,
    ) -> impl IntoIterator<Item = ((), Abstract)> {
        let occupied = self.occupied(placement);
        (0..self.tiles).map(|tile| 4 * tile).flat_map(move |shift| {
            let from = placement >> shift & 15;
            let mut targets = self.around(1 << from) & roamed;
            std::iter::from_fn(move || {
                let to = (targets != 0).then(|| targets.trailing_zeros())?;
                targets &= targets - 1;
                let roamed = self.region(1 << from, occupied ^ 1 << from ^ 1 << to);
                Some(((), Abstract { placement: placement ^ (from ^ to) << shift, roamed }))
            })
        })
    }
}

impl DenseIndex for Pattern {
    fn index_bound(&self) -> usize {
        16 << (4 * self.tiles)
    }

    /// A region is known by its first cell.
    fn index(&self, state: &Abstract) -> usize {
        (state.roamed.trailing_zeros() as usize) << (4 * self.tiles) | state.placement as usize
    }
}
