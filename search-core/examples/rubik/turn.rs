//! The 18 turns, and what each does to a piece.
//!
//! A *slot* is a place for a piece. The corner slots are numbered in the order URF, UFL, ULB, UBR,
//! DFR, DLF, DBL, DRB, and the edge slots in the order UR, UF, UL, UB, DR, DF, DL, DB, FR, FL, BL, BR.

use std::fmt;

/// Opposite faces are side by side.
const FACES: [char; 6] = ['U', 'D', 'R', 'L', 'F', 'B'];
const SUFFIXES: [&str; 3] = ["", "2", "'"];

/// For each face, its slots in clockwise order.
const CORNER_CYCLES: [[u8; 4]; 6] =
    [[0, 1, 2, 3], [4, 7, 6, 5], [0, 3, 7, 4], [2, 1, 5, 6], [1, 0, 4, 5], [3, 2, 6, 7]];
const EDGE_CYCLES: [[u8; 4]; 6] =
    [[0, 1, 2, 3], [5, 4, 7, 6], [0, 11, 4, 8], [2, 9, 6, 10], [1, 8, 5, 9], [3, 10, 7, 11]];

/// What a quarter turn adds to the orientation of the piece that leaves each slot of the cycle.
/// U and D twist no corner, and only F and B flip edges.
const TWISTS: [[u8; 4]; 3] = [[0; 4], [1, 2, 1, 2], [1, 2, 1, 2]];
const FLIPS: [[u8; 4]; 3] = [[0; 4], [0; 4], [1; 4]];

/// A face, turned clockwise by one, two or three quarters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Turn(u8);

/// Where a turn takes a piece.
#[derive(Clone, Copy)]
pub struct Landing {
    pub slot: u8,
    /// What is added to the piece's orientation: modulo 3 for a corner, and modulo 2 for an edge.
    pub rotation: u8,
}

impl Turn {
    pub const COUNT: usize = 18;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    /// An array with the `value` of each turn at its [`index`](Self::index).
    pub fn table<T>(value: impl Fn(Self) -> T) -> [T; Self::COUNT] {
        std::array::from_fn(|index| value(Self(index as u8)))
    }

    /// A quarter turn of the face with this letter.
    pub fn clockwise(letter: char) -> Option<Self> {
        FACES.iter().position(|&face| face == letter).map(|face| Self(3 * face as u8))
    }

    pub fn inverse(self) -> Self {
        Self(self.0 / 3 * 3 + 2 - self.0 % 3)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Two turns of one face are one turn or none. Turns of opposite faces commute, so one of their
    /// two orders is enough.
    pub fn is_redundant_after(self, previous: Self) -> bool {
        self.axis() == previous.axis() && self.face() <= previous.face()
    }

    pub fn corner(self, slot: u8) -> Landing {
        self.follow(CORNER_CYCLES[self.face()], TWISTS[self.axis()], slot)
    }

    pub fn edge(self, slot: u8) -> Landing {
        self.follow(EDGE_CYCLES[self.face()], FLIPS[self.axis()], slot)
    }

    fn follow(self, cycle: [u8; 4], rotations: [u8; 4], slot: u8) -> Landing {
        let Some(from) = cycle.iter().position(|&each| each == slot) else {
            return Landing { slot, rotation: 0 };
        };
        let to = from + self.index() % 3 + 1;
        Landing { slot: cycle[to % 4], rotation: (from..to).map(|at| rotations[at % 4]).sum() }
    }

    fn face(self) -> usize {
        self.index() / 3
    }

    fn axis(self) -> usize {
        self.index() / 6
    }
}

impl fmt::Debug for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", FACES[self.face()], SUFFIXES[self.index() % 3])
    }
}
