//! A square grid, which may be endless, as a model with every trait.

use std::hash::Hash;

use search_core::{
    DenseIndex, Dominance, Goals, Heuristic, Predecessors, Successors, Termination, UnitCost,
};

type Cell = (i32, i32);

/// West comes first, so that a search that takes first moves never meets a wall in the east.
const MOVES: [Cell; 4] = [(-1, 0), (0, -1), (1, 0), (0, 1)];
/// Only cells this near the origin have a dense index.
const REACH: i32 = 256;

#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub goal: Cell,
    pub is_open: fn(Cell) -> bool,
}

impl Grid {
    /// An endless grid, whose goal has a wall on each side.
    pub const WALLED_IN: Self =
        Self { goal: (5, 0), is_open: |(x, y)| (x - 5).abs() + y.abs() != 1 };

    /// An endless grid, with an endless wall between the origin and the goal.
    pub const DIVIDED: Self = Self { goal: (5, 0), is_open: |(x, _)| x != 3 };
}

impl Successors for Grid {
    type State = Cell;
    type Action = Cell;

    fn successors(&self, &(x, y): &Cell) -> impl IntoIterator<Item = (Cell, Cell)> {
        let moves = MOVES.into_iter().map(move |(dx, dy)| ((dx, dy), (x + dx, y + dy)));
        moves.filter(|&(_, to)| (self.is_open)(to))
    }
}

impl Predecessors for Grid {
    fn predecessors(&self, cell: &Cell) -> impl IntoIterator<Item = (Cell, Cell)> {
        self.successors(cell).into_iter().map(|((dx, dy), from)| ((-dx, -dy), from))
    }
}

impl Termination for Grid {
    fn is_terminal(&self, &cell: &Cell) -> bool {
        cell == self.goal
    }
}

impl Goals for Grid {
    fn goals(&self) -> impl IntoIterator<Item = Cell> {
        [self.goal]
    }
}

impl UnitCost for Grid {}

impl Heuristic for Grid {
    fn estimate(&self, &(x, y): &Cell) -> u32 {
        x.abs_diff(self.goal.0) + y.abs_diff(self.goal.1)
    }
}

impl DenseIndex for Grid {
    fn index_bound(&self) -> usize {
        (4 * REACH * REACH) as usize
    }

    fn index(&self, &(x, y): &Cell) -> usize {
        assert!(x.abs() < REACH && y.abs() < REACH, "the search went too far");
        ((y + REACH) * 2 * REACH + x + REACH) as usize
    }
}

/// A cell dominates only itself.
impl Dominance for Grid {
    fn key(&self, cell: &Self::State) -> impl Hash + Eq {
        cell
    }

    fn dominates(&self, _: &Self::State, _: &Self::State) -> bool {
        true
    }
}
