//! Additive pattern databases.
//!
//! A pattern is a few tiles, and its table says how many moves *of those tiles* bring them home.
//! Other tiles move for free. No move counts for two patterns, so their sum never overestimates.

use search_core::ranking::Permutations;
use search_core::{Error, PatternDatabase, from_fn};

use crate::board::Side;

/// The cell of each of a pattern's tiles and then of the blank, four bits each.
type Placement = u32;

/// The fewest moves that `tiles` need, wherever the blank is. The index is the cells of the tiles, four
/// bits each, since a search can compute that faster than a rank.
pub fn table(side: Side, tiles: &[u8]) -> Result<PatternDatabase, Error> {
    let count = tiles.len() as u8;
    let cell = |placement: Placement, piece: u8| (placement >> (4 * piece) & 15) as u8;
    let neighbours =
        &Vec::from_iter((0..side.cells()).map(|cell| Vec::from_iter(side.moves(cell))));
    // The action is the move's cost. Every move can be undone at the same cost.
    let moves = |&placement: &Placement| {
        let blank = cell(placement, count);
        neighbours[usize::from(blank)].iter().map(move |&(_, to)| {
            let tile = (0..count).find(|&tile| cell(placement, tile) == to);
            let moved = 1 << (4 * count) | tile.map_or(0, |tile| 1 << (4 * tile));
            (u8::from(tile.is_some()), placement ^ (moved * u32::from(blank ^ to)))
        })
    };
    let ranks = Permutations::partial(side.cells(), count + 1)?;
    let rank =
        |&placement: &Placement| ranks.rank((0..count + 1).map(|piece| cell(placement, piece)));
    let pattern = from_fn(moves)
        .with_predecessors(moves)
        .with_cost(|_, &cost, _| cost)
        .with_goal_states([packed(tiles.iter().copied())])
        .with_index(ranks.count(), rank);

    // The ranks that differ only in the blank's cell are consecutive.
    let (blanks, placements) = (side.cells() - count, Permutations::partial(side.cells(), count)?);
    PatternDatabase::new(&pattern)?
        .compress(placements.count(), |rank| rank / usize::from(blanks))?
        .compress(1 << (4 * count), |rank| packed(placements.unrank(rank)) as usize)
}

fn packed(cells: impl Iterator<Item = u8>) -> Placement {
    cells.zip(0..).map(|(cell, piece)| u32::from(cell) << (4 * piece)).sum()
}
