//! The model that IDA* searches.
//!
//! A board is kept as the cell of each tile, with the tiles of a pattern side by side, so a table
//! look-up is a shift and a mask. The board's mirror image needs just as many moves, so it is kept
//! too, and the larger of the two estimates counts.

use std::fmt;
use std::sync::LazyLock;

use search_core::{
    Colour, Error, Heuristic, Look, PatternDatabase, Successors, Termination, UnitCost,
};

use crate::board::{Move, Side};
use crate::patterns;

static SMALL: LazyLock<Result<Solving, Error>> =
    LazyLock::new(|| Solving::build(Side::Three, &[&[1, 2, 4, 5], &[3, 6, 7, 8]]));
static LARGE: LazyLock<Result<Solving, Error>> = LazyLock::new(|| {
    Solving::build(Side::Four, &[&[1, 2, 3, 6, 7], &[4, 5, 8, 9, 12], &[10, 11, 13, 14, 15]])
});

pub struct Solving {
    moves: Vec<Vec<(Move, u8)>>,
    mirrored: [u8; 16],
    /// Where each tile's four bits are in `Board::cells`.
    shifts: [u8; 16],
    tables: Vec<Table>,
    goal: u64,
}

struct Table {
    shift: u8,
    mask: u64,
    moves: PatternDatabase,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    /// The tile in each cell, four bits each.
    tiles: u64,
    blank: u8,
    /// The cell of each tile, on the board and on its mirror image.
    cells: [u64; 2],
}

impl Solving {
    /// The model for a size. Its tables are built on first use.
    pub fn new(side: Side) -> Result<&'static Self, Error> {
        match side {
            Side::Three => SMALL.as_ref(),
            Side::Four => LARGE.as_ref(),
        }
        .map_err(|&error| error)
    }

    pub fn board(&self, tiles: &[u8]) -> Board {
        let mut board = Board { tiles: 0, blank: 0, cells: [0; 2] };
        for (&tile, cell) in tiles.iter().zip(0..) {
            match tile {
                0 => board.blank = cell,
                _ => self.toggle(&mut board, tile, cell),
            }
        }
        board
    }

    fn build(side: Side, patterns: &[&[u8]]) -> Result<Self, Error> {
        let (mut shifts, mut tables, mut shift) = ([0; 16], Vec::new(), 0);
        for tiles in patterns {
            let (mask, moves) = ((1 << (4 * tiles.len())) - 1, patterns::table(side, tiles)?);
            tables.push(Table { shift, mask, moves });
            for &tile in *tiles {
                shifts[usize::from(tile)] = shift;
                shift += 4;
            }
        }
        Ok(Self {
            moves: (0..side.cells()).map(|cell| side.moves(cell).collect()).collect(),
            mirrored: std::array::from_fn(|cell| side.mirrored(cell as u8)),
            shifts,
            tables,
            goal: (0..u64::from(side.cells())).map(|tile| tile << (4 * tile)).sum(),
        })
    }

    /// Puts `tile` into `cell`, or takes it out again.
    fn toggle(&self, board: &mut Board, tile: u8, cell: u8) {
        let mirrored = |index: u8| self.mirrored[usize::from(index & 15)];
        let placed = |tile: u8, cell: u8| u64::from(cell) << self.shifts[usize::from(tile & 15)];
        board.tiles ^= u64::from(tile) << (4 * cell);
        board.cells[0] ^= placed(tile, cell);
        board.cells[1] ^= placed(mirrored(tile), mirrored(cell));
    }
}

impl Successors for Solving {
    type State = Board;
    type Action = Move;

    fn successors(&self, &board: &Board) -> impl IntoIterator<Item = (Move, Board)> {
        self.moves[usize::from(board.blank)].iter().map(move |&(step, cell)| {
            let (mut next, tile) =
                (Board { blank: cell, ..board }, (board.tiles >> (4 * cell) & 15) as u8);
            self.toggle(&mut next, tile, cell);
            self.toggle(&mut next, tile, board.blank);
            (step, next)
        })
    }

    /// A tile is green once it is at home.
    fn look(&self, board: &Board) -> Option<Look> {
        let tiles = (0..self.moves.len() as u64).map(|cell| (cell, board.tiles >> (4 * cell) & 15));
        let texts =
            tiles.clone().map(|(_, tile)| if tile == 0 { String::new() } else { tile.to_string() });
        Some(tiles.fold(Look::table(self.moves.len().isqrt(), texts), |look, (cell, tile)| {
            look.colour(tile, if tile == cell { Colour::Green } else { Colour::Orange })
        }))
    }
}

impl Termination for Solving {
    fn is_terminal(&self, board: &Board) -> bool {
        board.tiles == self.goal
    }
}

impl UnitCost for Solving {}

impl Heuristic for Solving {
    fn estimate(&self, board: &Board) -> u32 {
        let (mut direct, mut mirrored) = (0, 0);
        for Table { shift, mask, moves } in &self.tables {
            direct += moves.get((board.cells[0] >> shift & mask) as usize);
            mirrored += moves.get((board.cells[1] >> shift & mask) as usize);
        }
        direct.max(mirrored)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = if self.tiles >> 36 == 0 { 9 } else { 16 };
        f.debug_list().entries((0..cells).map(|cell| self.tiles >> (4 * cell) & 15)).finish()
    }
}
