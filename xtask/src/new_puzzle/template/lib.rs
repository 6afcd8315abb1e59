//! The fewest moves that take a knight from the top left corner of a board to a given square.
//!
//! A case is a line `SIZE ROW COLUMN`. Rows and columns count from 1.

use search_core::harness::{Context, Diagnostic, Failure, Framing, Puzzle, fields, number};
use search_core::{Bfs, Successors, Termination};

/// What a move changes. Any `Clone + Eq + Hash` type is a `State`, and `explain` needs `Debug`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Square {
    row: u8,
    column: u8,
}

/// Rows down, and columns to the right.
type Jump = (i8, i8);

const JUMPS: [Jump; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

/// The model: what stays the same throughout a case.
struct Board {
    size: u8,
    target: Square,
}

impl Board {
    fn parse(case: &str) -> Result<Self, Diagnostic> {
        let [size, row, column] = fields(case, ["a size", "a row", "a column"])?;
        let size = number(size, "the size")?;
        let coordinate = |field, name| match number(field, name)? {
            value if (1..=size).contains(&value) => Ok(value),
            // A message finds its line and column from the slice of the case that it is given.
            _ => Err(Diagnostic::at(field, format!("{name} is off the board"))),
        };
        let (row, column) = (coordinate(row, "the row")?, coordinate(column, "the column")?);
        Ok(Self { size, target: Square { row, column } })
    }

    fn landing(&self, from: Square, (down, right): Jump) -> Option<Square> {
        let shift = |at: u8, by| at.checked_add_signed(by).filter(|n| (1..=self.size).contains(n));
        Some(Square { row: shift(from.row, down)?, column: shift(from.column, right)? })
    }
}

impl Successors for Board {
    type State = Square;
    type Action = Jump;

    fn successors(&self, from: &Square) -> impl IntoIterator<Item = (Jump, Square)> {
        JUMPS.into_iter().filter_map(|jump| Some((jump, self.landing(*from, jump)?)))
    }
}

impl Termination for Board {
    fn is_terminal(&self, square: &Square) -> bool {
        *square == self.target
    }
}

/// Answers one case after another. Each thread has a clone.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    /// Kept between cases, so that they reuse its memory.
    search: Bfs<Square, Jump>,
}

impl Puzzle for Solver {
    const NAME: &str = env!("CARGO_PKG_NAME");
    const ABOUT: &str = "The fewest moves that take a knight from a corner to a given square";
    const FRAMING: Framing = Framing::lines();

    type Answer = usize;

    fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<usize>, Failure> {
        let board = Board::parse(case)?;
        // Searching through `cx` is what makes budgets, counts, `explain` and `audit` work.
        let path = cx.search(&mut self.search, &board, Square { row: 1, column: 1 })?;
        Ok(path.map(|path| path.len()))
    }
}
