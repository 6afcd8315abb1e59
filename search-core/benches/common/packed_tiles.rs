//! The 15-puzzle with packed states that hold their Manhattan distance, and IDA* by hand for it.

use search_core::{Heuristic, Searcher, Solves, Successors, Termination, UnitCost};

use crate::common::{Dice, NO_PATH, Timed, cost_of, timed};

const BOARDS: usize = 20;
const SHUFFLING_MOVES: usize = 140;

pub struct Fifteen {
    /// The cells next to each cell, and how many they are.
    around: [([u8; 4], u8); 16],
    /// By tile and cell.
    distance: [[u8; 16]; 16],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    /// Four bits a cell.
    tiles: u64,
    blank: u8,
    manhattan: u8,
}

impl Fifteen {
    fn new() -> Self {
        let apart = |a: usize, b: usize| ((a % 4).abs_diff(b % 4) + (a / 4).abs_diff(b / 4)) as u8;
        let around = std::array::from_fn(|cell| {
            let next: Vec<_> = (0..16).filter(|&next| apart(cell, next.into()) == 1).collect();
            (std::array::from_fn(|index| next[index % next.len()]), next.len() as u8)
        });
        Self {
            around,
            distance: std::array::from_fn(|tile| std::array::from_fn(|cell| apart(tile, cell))),
        }
    }

    fn boards(&self) -> Vec<Board> {
        let mut dice = Dice(0x5EED_0004);
        let goal = Board { tiles: 0xFEDC_BA98_7654_3210, blank: 0, manhattan: 0 };
        let mut shuffle = |board: Board, _| {
            let moves: Vec<_> = self.moves(board).collect();
            moves[dice.below(moves.len())]
        };
        (0..BOARDS).map(|_| (0..SHUFFLING_MOVES).fold(goal, &mut shuffle)).collect()
    }

    #[inline]
    fn around(&self, cell: u8) -> &[u8] {
        let (cells, count) = &self.around[usize::from(cell & 15)];
        &cells[..usize::from(*count).min(4)]
    }

    /// The Manhattan distance after `tile` slides from one cell to another.
    #[inline]
    fn updated(&self, manhattan: u8, tile: u8, from: u8, to: u8) -> u8 {
        let distance = &self.distance[usize::from(tile & 15)];
        manhattan + distance[usize::from(to & 15)] - distance[usize::from(from & 15)]
    }

    #[inline]
    pub fn moves(
        &self,
        Board { tiles, blank, manhattan }: Board,
    ) -> impl Iterator<Item = Board> + use<'_> {
        self.around(blank).iter().map(move |&cell| {
            let tile = tiles >> (4 * cell) & 15;
            let tiles = tiles ^ tile << (4 * cell) ^ tile << (4 * blank);
            Board {
                tiles,
                blank: cell,
                manhattan: self.updated(manhattan, tile as u8, cell, blank),
            }
        })
    }
}

impl Successors for Fifteen {
    type State = Board;
    type Action = ();

    #[inline]
    fn successors(&self, &board: &Board) -> impl IntoIterator<Item = ((), Board)> {
        self.moves(board).map(|next| ((), next))
    }
}

impl Termination for Fifteen {
    fn is_terminal(&self, board: &Board) -> bool {
        board.manhattan == 0
    }
}

impl UnitCost for Fifteen {}

impl Heuristic for Fifteen {
    fn estimate(&self, board: &Board) -> u32 {
        board.manhattan.into()
    }
}

pub fn race(mut solve: impl FnMut(&Fifteen, Board) -> f64) -> Timed {
    let puzzle = Fifteen::new();
    let boards = puzzle.boards();
    timed(|| boards.into_iter().map(|board| solve(&puzzle, board)).collect())
}

pub fn ours<E: Solves<Fifteen, Cost = u32>>(mut search: Searcher<E>) -> Timed {
    race(|puzzle, board| cost_of(search.run(puzzle, board)))
}

/// The classic recursion: moves made and undone in place, and never the move straight back. It
/// visits the nodes that `IdaStar` does, in the same order, and the few more that close a cycle.
struct ByHand<'a> {
    puzzle: &'a Fifteen,
    tiles: [u8; 16],
}

impl ByHand<'_> {
    fn descend(&mut self, blank: u8, back: u8, manhattan: u8, moves_left: u8) -> bool {
        if manhattan == 0 {
            return true;
        }
        for &cell in self.puzzle.around(blank).iter().filter(|&&cell| cell != back) {
            let tile = self.tiles[usize::from(cell & 15)];
            let manhattan = self.puzzle.updated(manhattan, tile, cell, blank);
            if manhattan < moves_left {
                self.tiles[usize::from(blank & 15)] = tile;
                if self.descend(cell, blank, manhattan, moves_left - 1) {
                    return true;
                }
                self.tiles[usize::from(cell & 15)] = tile;
            }
        }
        false
    }
}

pub fn by_hand() -> Timed {
    race(|puzzle, Board { tiles, blank, manhattan }| {
        let tiles = std::array::from_fn(|cell| (tiles >> (4 * cell) & 15) as u8);
        let mut search = ByHand { puzzle, tiles };
        let length = (manhattan..)
            .step_by(2)
            .find(|&bound| search.descend(blank, u8::MAX, manhattan, bound));
        length.map_or(NO_PATH, f64::from)
    })
}
