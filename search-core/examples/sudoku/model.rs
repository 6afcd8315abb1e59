//! The rules, as moves in place.
//!
//! Each empty cell needs one digit, and each row, column and box needs one place for each digit
//! that it lacks. The search picks the need that has the fewest options, and those options are the
//! moves. So each solution is reached by exactly one path, and forced moves come first.

use search_core::{InPlace, Termination};

pub const CELLS: usize = 81;

/// Nine rows, nine columns and nine boxes.
const UNITS: usize = 27;

/// Bit `n` stands for the digit `n`.
type Digits = u16;

const ALL_DIGITS: Digits = 0b11_1111_1110;

#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub cell: u8,
    pub digit: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// 0 where a cell is empty.
    cells: [u8; CELLS],
    /// The digits in each unit.
    used: [Digits; UNITS],
}

impl Board {
    /// `None` if two clues clash.
    pub fn with_clues(clues: impl IntoIterator<Item = Placement>) -> Option<Self> {
        let empty = Self { cells: [0; CELLS], used: [0; UNITS] };
        clues.into_iter().try_fold(empty, |mut board, clue| {
            let fits = board.candidates(clue.cell.into()) & 1 << clue.digit != 0;
            board.toggle(clue);
            fits.then_some(board)
        })
    }

    /// Writes the digit, or erases it if it is there.
    fn toggle(&mut self, Placement { cell, digit }: Placement) {
        self.cells[usize::from(cell)] ^= digit;
        units_of(cell.into()).into_iter().for_each(|unit| self.used[unit] ^= 1 << digit);
    }

    fn candidates(&self, cell: usize) -> Digits {
        let open = if self.cells[cell] == 0 { ALL_DIGITS } else { 0 };
        units_of(cell).into_iter().fold(open, |open, unit| open & !self.used[unit])
    }

    /// The placements that would meet the most constrained need.
    fn choices(&self) -> Vec<Placement> {
        let candidates: [Digits; CELLS] = std::array::from_fn(|cell| self.candidates(cell));
        let place = |cell: usize, digit| Placement { cell: cell as u8, digit };
        let empty = (0..CELLS).filter(|&cell| self.cells[cell] == 0);
        let Some(cell) = empty.min_by_key(|&cell| candidates[cell].count_ones()) else {
            return Vec::new();
        };
        let mut fewest = Vec::from_iter(digits(candidates[cell]).map(|digit| place(cell, digit)));
        for unit in 0..UNITS {
            for digit in digits(ALL_DIGITS & !self.used[unit]) {
                if fewest.len() <= 1 {
                    return fewest;
                }
                let cells = cells_of(unit).filter(|&cell| candidates[cell] & 1 << digit != 0);
                if cells.clone().count() < fewest.len() {
                    fewest = cells.map(|cell| place(cell, digit)).collect();
                }
            }
        }
        fewest
    }
}

fn digits(set: Digits) -> impl Iterator<Item = u8> {
    (1..=9).filter(move |digit| set & 1 << digit != 0)
}

fn units_of(cell: usize) -> [usize; 3] {
    let (row, column) = (cell / 9, cell % 9);
    [row, 9 + column, 18 + row / 3 * 3 + column / 3]
}

fn cells_of(unit: usize) -> impl Iterator<Item = usize> + Clone {
    let n = unit % 9;
    (0..9).map(move |i| match unit / 9 {
        0 => 9 * n + i,
        1 => 9 * i + n,
        _ => 9 * (n / 3 * 3 + i / 3) + n % 3 * 3 + i % 3,
    })
}

pub struct Rules;

impl InPlace for Rules {
    type State = Board;
    type Action = Placement;

    fn actions(&self, board: &Board) -> impl IntoIterator<Item = Placement> {
        board.choices()
    }

    fn apply(&self, board: &mut Board, &placement: &Placement) {
        board.toggle(placement);
    }

    fn undo(&self, board: &mut Board, &placement: &Placement) {
        board.toggle(placement);
    }

    fn is_acyclic(&self) -> bool {
        true
    }
}

impl Termination for Rules {
    fn is_terminal(&self, board: &Board) -> bool {
        !board.cells.contains(&0)
    }
}
