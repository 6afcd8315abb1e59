//! The sliding-tile puzzle on a small rectangle.
//!
//! A board is one word, four bits a cell, with 0 for the blank. Its dense index is its rank among
//! the permutations of the cells.

use search_core::ranking::Permutations;
use search_core::{DenseIndex, Successors};

/// A one in every cell.
const ONES: u64 = 0x1111_1111_1111_1111;

/// The puzzle, for some number of rows and columns.
#[derive(Clone, Debug)]
pub struct Sliding {
    /// For each cell, where a blank there can go.
    neighbours: Vec<Vec<(Direction, usize)>>,
    boards: Permutations,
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
    /// The limit is set by memory: the next larger rectangle, 2×7, has 43 billion boards.
    pub const MAX_CELLS: usize = 12;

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
        let boards = Permutations::new(cells as u8).ok()?;
        Some(Self { neighbours: (0..cells).map(neighbours_of).collect(), boards })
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

impl DenseIndex for Sliding {
    fn index_bound(&self) -> usize {
        self.boards.count()
    }

    #[inline]
    fn index(&self, board: &Board) -> usize {
        self.boards.rank((0..self.cells()).map(|cell| board.tile(cell) as u8))
    }
}
