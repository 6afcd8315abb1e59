//! Additive pattern databases.
//!
//! A pattern is a few tiles, and its table says how many moves *of those tiles* bring them home.
//! No move counts for two patterns, so their sum never overestimates. Other tiles move for free,
//! so the blank's exact cell does not matter, only the region that it can reach.

use search_core::{Budget, Error, PatternDatabase, from_fn};

use crate::board::Side;

/// The cells of a pattern's tiles, four bits each.
type Placement = u32;

/// For each placement of a pattern, the fewest moves that it needs over all positions of the blank.
pub fn table(side: Side, tiles: &[u8]) -> Result<PatternDatabase, Error> {
    let pattern = Pattern::new(side, tiles.len());
    let placement = tiles.iter().rev().fold(0, |cells, &tile| cells << 4 | u32::from(tile));
    let home = Abstract { placement, roamed: pattern.region(1, pattern.occupied(placement)) };
    let moves = |&state: &Abstract| pattern.moves(state);
    let model = from_fn(moves).with_predecessors(moves).with_goal_states([home]);

    // A region is identified by its first cell.
    let index = |state: &Abstract| (state.placement << 4 | state.roamed.trailing_zeros()) as usize;
    let placements = 1 << (4 * tiles.len());
    PatternDatabase::with_index(&model, 16 * placements, index, &Budget::new())?
        .compress(placements, |index| index / 16)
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

    fn moves(
        &self,
        Abstract { placement, roamed }: Abstract,
    ) -> impl Iterator<Item = ((), Abstract)> {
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
