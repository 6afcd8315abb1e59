//! The rules of the crossing, as a model.
//!
//! A state is a stone and the number of steps taken, so a search visits at most stones × letters
//! of them, however often the word's letters repeat.

use std::fmt;

use ndarray::ArrayView2;
use search_core::{Bfs, Successors, Termination};

use crate::{Command, Word};

#[derive(Clone, Copy, Debug)]
pub struct Crossing<'a> {
    pub stones: ArrayView2<'a, u8>,
    /// The word, and then `#`.
    pub wanted: &'a [u8],
    pub start: Indy,
}

/// Where Indy stands, and how many steps he has taken.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Indy {
    row: u32,
    column: u32,
    steps: u32,
}

impl Indy {
    /// `[row, column]`, from 0.
    #[inline]
    pub fn stone(self) -> [usize; 2] {
        [self.row as usize, self.column as usize]
    }

    #[inline]
    pub fn steps(self) -> usize {
        self.steps as usize
    }

    /// A step off the top or the left wraps round to an index that no pavement has.
    #[inline]
    pub fn after(self, command: Command) -> Self {
        let Self { row, column, steps } = self;
        let is = |way| u32::from(command == way);
        let column = (column + is(Command::Right)).wrapping_sub(is(Command::Left));
        Self { row: row.wrapping_sub(is(Command::Forth)), column, steps: steps + 1 }
    }
}

impl<'a> Crossing<'a> {
    #[inline]
    pub fn new(stones: ArrayView2<'a, u8>, [row, column]: [usize; 2], word: &'a Word) -> Self {
        Self {
            stones,
            wanted: word.stones(),
            start: Indy { row: row as u32, column: column as u32, steps: 0 },
        }
    }

    /// The first of the places where Indy has spelt the most.
    pub fn furthest(&self) -> Indy {
        let further = |best: Indy, next: Indy| if next.steps > best.steps { next } else { best };
        let mut bfs = Bfs::new();
        let reachable = bfs.start(self, [self.start]).reachable().flatten();
        reachable.map(|reached| reached.state).fold(self.start, further)
    }
}

impl Successors for Crossing<'_> {
    type State = Indy;
    type Action = Command;

    #[inline]
    fn successors(&self, &indy: &Indy) -> impl IntoIterator<Item = (Command, Indy)> {
        // Which way the word goes is unpredictable, so all three are tested without a branch.
        let wanted = self.wanted.get(indy.steps()).copied().unwrap_or_default();
        let ([row, column], columns) = (indy.stone(), self.stones.ncols());
        let is_wanted = |exists: bool, row: usize, column: usize| {
            u32::from(exists & (self.stones[[row, column]] == wanted))
        };
        let (has_left, has_forth, has_right) = (column > 0, row > 0, column + 1 < columns);
        let mut open = is_wanted(has_left, row, column - usize::from(has_left))
            | is_wanted(has_forth, row - usize::from(has_forth), column) << 1
            | is_wanted(has_right, row, column + usize::from(has_right)) << 2;
        std::iter::from_fn(move || {
            let command = *Command::ALL.get(open.trailing_zeros() as usize)?;
            open &= open - 1;
            Some((command, indy.after(command)))
        })
    }
}

impl Termination for Crossing<'_> {
    #[inline]
    fn is_terminal(&self, indy: &Indy) -> bool {
        indy.steps() == self.wanted.len()
    }
}

impl fmt::Debug for Indy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}, step {}", self.row + 1, self.column + 1, self.steps)
    }
}
