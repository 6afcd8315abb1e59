//! The geometry of a square board. Cells are numbered row by row, and tile `t` belongs in cell `t`.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Three = 3,
    Four = 4,
}

/// Where the blank goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Up,
    Left,
    Right,
    Down,
}

impl Move {
    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Down => Self::Up,
        }
    }

    pub fn letter(self) -> char {
        match self {
            Self::Up => 'U',
            Self::Left => 'L',
            Self::Right => 'R',
            Self::Down => 'D',
        }
    }
}

impl Side {
    pub fn cells(self) -> u8 {
        self as u8 * self as u8
    }

    /// The moves from `cell`, each with the cell that it leads to.
    pub fn moves(self, cell: u8) -> impl Iterator<Item = (Move, u8)> {
        let side = self as u8;
        let (row, column) = (cell / side, cell % side);
        [
            (row > 0).then(|| (Move::Up, cell - side)),
            (column > 0).then(|| (Move::Left, cell - 1)),
            (column + 1 < side).then_some((Move::Right, cell + 1)),
            (row + 1 < side).then_some((Move::Down, cell + side)),
        ]
        .into_iter()
        .flatten()
    }

    /// The cell across the main diagonal.
    pub fn mirrored(self, cell: u8) -> u8 {
        cell % self as u8 * self as u8 + cell / self as u8
    }

    /// Each move swaps two tiles and changes the blank's distance from home by one, so the
    /// parity of the permutation must equal the parity of that distance.
    pub fn is_solvable(self, tiles: &[u8]) -> bool {
        let later_and_smaller =
            |(at, tile): (usize, &u8)| tiles[at..].iter().filter(|&later| later < tile).count();
        let inversions: usize = tiles.iter().enumerate().map(later_and_smaller).sum();
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap_or(0);
        (inversions + blank / self as usize + blank % self as usize).is_multiple_of(2)
    }
}
