//! The rules of the crossing, as a model.
//!
//! A state is a stone and the number of steps taken, so a search visits at most stones × letters
//! of them, however often the word's letters repeat.

use std::fmt;

use ndarray::ArrayView2;
use search_core::{Bfs, Colour, Look, Successors, Termination};

use super::answer::Command;
use super::stone::{Stone, place};
use super::word::Word;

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
    pub fn stone(self) -> Stone {
        [self.row as usize, self.column as usize]
    }

    pub fn steps(self) -> usize {
        self.steps as usize
    }

    /// The state after `command`. A step off the top or left edge wraps round to a huge index,
    /// which is outside every pavement.
    pub fn after(self, command: Command) -> Self {
        let Self { row, column, steps } = self;
        let (row, column) = match command {
            Command::Left => (row, column.wrapping_sub(1)),
            Command::Forth => (row.wrapping_sub(1), column),
            Command::Right => (row, column + 1),
        };
        Self { row, column, steps: steps + 1 }
    }
}

impl<'a> Crossing<'a> {
    pub fn new(stones: ArrayView2<'a, u8>, [row, column]: Stone, word: &'a Word) -> Self {
        let start = Indy { row: row as u32, column: column as u32, steps: 0 };
        Self { stones, wanted: word.stones(), start }
    }

    /// The state in which Indy has spelt the most letters. Of several such states, the first one
    /// found.
    pub fn furthest(&self) -> Indy {
        let further = |best: Indy, next: Indy| if next.steps > best.steps { next } else { best };
        let reachable = Bfs::new().start(self, [self.start]).reachable().flatten();
        reachable.map(|reached| reached.state).fold(self.start, further)
    }
}

impl Successors for Crossing<'_> {
    type State = Indy;
    type Action = Command;

    fn successors(&self, &indy: &Indy) -> impl IntoIterator<Item = (Command, Indy)> {
        let wanted = self.wanted.get(indy.steps());
        Command::ALL.into_iter().filter_map(move |command| {
            let next = indy.after(command);
            (self.stones.get(next.stone())? == wanted?).then_some((command, next))
        })
    }

    /// Every move adds a step.
    fn is_acyclic(&self) -> bool {
        true
    }

    fn look(&self, indy: &Indy) -> Option<Look> {
        // A larger pavement would take too long to copy for each state.
        const MOST_STONES: usize = 10_000;
        (self.stones.len() <= MOST_STONES).then(|| {
            let stones = self.stones.iter().map(|&stone| char::from(stone));
            let look = Look::table(self.stones.ncols(), stones).at(indy.stone());
            let colour = |letter: char| {
                if self.wanted.contains(&(letter as u8)) { Colour::Yellow } else { Colour::Grey }
            };
            ('A'..='Z')
                .fold(look, |look, letter| look.colour(letter, colour(letter)))
                .colour('#', Colour::Green)
        })
    }
}

impl Termination for Crossing<'_> {
    fn is_terminal(&self, indy: &Indy) -> bool {
        indy.steps() == self.wanted.len()
    }
}

impl fmt::Debug for Indy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, step {}", place(self.stone()), self.steps)
    }
}
