//! The sliding-tile puzzle on a small rectangle.
//!
//! A board is one word, four bits a cell, with 0 for the blank. That word is also its key.

use search_core::{Packing, Successors};

/// A one in every cell.
const ONES: u64 = 0x1111_1111_1111_1111;

/// The puzzle, for some number of rows and columns.
#[derive(Clone, Debug)]
pub struct Sliding {
    /// For each cell, where a blank there can go.
    neighbours: Vec<Vec<(Direction, usize)>>,
}

/// The tile in each cell, in reading order from the lowest bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board(pub u64);

/// Where the blank goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// To the row above.
    Up,
    /// To the row below.
    Down,
    /// To the column before.
    Left,
    /// To the column after.
    Right,
}

impl Sliding {
    /// The most cells that a board has room for.
    pub const MAX_CELLS: usize = 16;

    /// The puzzle, unless it has no cells or too many.
    pub fn new(rows: usize, columns: usize) -> Option<Self> {
        let cells = rows.checked_mul(columns).filter(|n| (1..=Self::MAX_CELLS).contains(n))?;
        let neighbours_of = |cell: usize| {
            let ways = [
                (cell >= columns).then(|| (Direction::Up, cell - columns)),
                (cell + columns < cells).then(|| (Direction::Down, cell + columns)),
                (!cell.is_multiple_of(columns)).then(|| (Direction::Left, cell - 1)),
                (cell % columns + 1 < columns).then(|| (Direction::Right, cell + 1)),
            ];
            ways.into_iter().flatten().collect()
        };
        Some(Self { neighbours: (0..cells).map(neighbours_of).collect() })
    }

    /// The tiles in order, after a blank in the corner.
    pub fn start(&self) -> Board {
        Board((0..self.cells()).map(|cell| (cell as u64) << (4 * cell)).sum())
    }

    /// The legal moves, each with its result.
    #[inline]
    pub fn moves(&self, board: Board) -> impl Iterator<Item = (Direction, Board)> {
        let blank = board.blank();
        self.neighbours[blank].iter().map(move |&(direction, cell)| {
            let tile = board.tile(cell);
            (direction, Board(board.0 ^ (tile << (4 * cell)) ^ (tile << (4 * blank))))
        })
    }

    fn cells(&self) -> usize {
        self.neighbours.len()
    }
}

impl Board {
    #[inline]
    fn tile(self, cell: usize) -> u64 {
        (self.0 >> (4 * cell)) & 0xF
    }

    /// Subtracts 1 from every cell at once. The lowest cell whose top bit turns on is the blank.
    #[inline]
    fn blank(self) -> usize {
        (self.0.wrapping_sub(ONES) & !self.0 & (ONES << 3)).trailing_zeros() as usize / 4
    }
}

impl Successors for Sliding {
    type State = Board;
    type Action = Direction;

    #[inline]
    fn successors(&self, &board: &Board) -> impl IntoIterator<Item = (Direction, Board)> {
        self.moves(board)
    }
}

impl Packing for Sliding {
    type Key = u64;

    fn pack(&self, board: &Board) -> u64 {
        board.0
    }

    fn unpack(&self, key: u64) -> Board {
        Board(key)
    }

    fn is_reversible(&self) -> bool {
        true
    }
}
