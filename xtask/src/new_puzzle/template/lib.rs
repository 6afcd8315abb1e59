//! The fewest moves that take a knight from the top left corner of a board to a given square.
//!
//! A case is a line `SIZE ROW COLUMN`. Rows and columns count from 1.

use search_core::Bfs;
use search_core::grid::Grid;
use search_core::harness::{self, Context, Failure, Framing, Puzzle, scan};

/// Rows down, and columns to the right.
const JUMPS: [[isize; 2]; 8] =
    [[1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, -1], [-2, 1], [-1, 2]];

/// The puzzle, for `main` and the tests. The framing says that each line is a case.
pub fn puzzle() -> impl Puzzle {
    harness::puzzle(env!("CARGO_PKG_NAME"), Framing::lines(), solve)
}

/// Answers one case, or gives `None` if it has no solution.
fn solve(case: &str, cx: &mut Context) -> Result<Option<usize>, Failure> {
    // An error from the scanner knows its line and column.
    let (size, target) = scan(case, |words| {
        let size = words.number_in(1..=1000, "the size")?;
        let row = words.number_in(1..=size, "the row")?;
        let column = words.number_in(1..=size, "the column")?;
        Ok((size, [row - 1, column - 1]))
    })?;

    // The model has the moves and the goal. For a state that is more than a square, use `from_fn`.
    // `explain` draws a model on a grid by itself. For any other model, add `with_look`.
    let board = Grid::filled([size, size], ());
    let knight = board.walk(JUMPS, |_from, _to| true).with_goal(|&square| square == target);

    // Searching through `cx` is what makes budgets, counts, `explain` and `audit` work.
    let path = cx.search(&mut Bfs::dense(), &knight, [0, 0])?;
    Ok(path.map(|path| path.len()))
}
