//! A level, and the rules one step at a time.

use search_core::harness::{Diagnostic, Direction, Grid};
use search_core::{Colour, Look, Successors, Termination};

use crate::format::{CELLS, expand};

/// The number of a cell that is not a wall, in reading order.
pub type Cell = u16;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub player: Cell,
    /// Sorted, so that swapping two boxes makes no new state.
    pub boxes: Box<[Cell]>,
}

pub struct Level {
    /// For each cell, what lies in each direction.
    neighbours: Vec<[Option<Cell>; 4]>,
    /// The row and the column of each cell.
    places: Vec<[usize; 2]>,
    /// The level with no player and no boxes.
    empty: Grid<'static, char>,
    pub goals: Box<[Cell]>,
    pub start: Position,
}

impl Level {
    pub fn parse(case: &str) -> Result<Self, Diagnostic> {
        let board = expand(case)?;
        let grid = Grid::parse(&board, &CELLS)?;
        let floor =
            Vec::from_iter(grid.iter().filter(|&(_, &sign)| sign != b'#').map(|(at, _)| at));
        if floor.len() > Cell::MAX.into() {
            return Err(Diagnostic::at(
                case,
                format!("a level may have at most {} cells of floor", Cell::MAX),
            ));
        }
        let cell = |at| floor.binary_search(&at).ok().map(|index| index as Cell);
        let cells = |signs: &[u8]| -> Box<[Cell]> {
            floor
                .iter()
                .filter(|&&at| signs.contains(&grid[at]))
                .filter_map(|&at| cell(at))
                .collect()
        };
        let (boxes, goals) = (cells(b"$b*B"), cells(b".*B+P"));
        let [player] = *cells(b"@p+P") else {
            return Err(Diagnostic::at(case, "a level needs one player, `@` or `+`")
                .hint("levels are separated by a blank line or a title"));
        };
        if boxes.len() != goals.len() {
            let (boxes, goals) = (boxes.len(), goals.len());
            return Err(Diagnostic::at(
                case,
                format!("the boxes and the goals differ in number: {boxes} and {goals}"),
            ));
        }
        let around = |&at| Direction::ALL.map(|way| cell(grid.step(at, way)?));
        let empty = grid.map(|sign| match sign {
            b'#' => '#',
            b'.' | b'*' | b'B' | b'+' | b'P' => '.',
            _ => ' ',
        });
        let neighbours = floor.iter().map(around).collect();
        Ok(Self { neighbours, places: floor, empty, goals, start: Position { player, boxes } })
    }

    /// The level in its usual notation.
    pub fn draw(&self, player: Cell, boxes: &[Cell]) -> Look {
        let (mut board, place) = (self.empty.clone(), |cell: Cell| self.places[usize::from(cell)]);
        let pieces = boxes.iter().map(|&cell| (cell, ['$', '*'])).chain([(player, ['@', '+'])]);
        for (cell, [on_floor, on_goal]) in pieces {
            board[place(cell)] = if board[place(cell)] == '.' { on_goal } else { on_floor };
        }
        Look::new(board).at(place(player)).colour('.', Colour::Grey).colour('+', Colour::Blue)
    }

    pub fn cells(&self) -> usize {
        self.neighbours.len()
    }

    pub fn next(&self, cell: Cell, way: Direction) -> Option<Cell> {
        self.neighbours[usize::from(cell)][way as usize]
    }
}

impl Position {
    pub fn has_box(&self, cell: Cell) -> bool {
        self.boxes.contains(&cell)
    }

    /// The position once the box at `from` was pushed to `to`.
    pub fn after_push(&self, from: Cell, to: Cell) -> Self {
        let mut boxes: Box<[_]> =
            self.boxes.iter().map(|&at| if at == from { to } else { at }).collect();
        boxes.sort_unstable();
        Self { player: from, boxes }
    }
}

/// The letter of a step in LURD notation. A push is its capital.
pub fn letter(way: Direction) -> char {
    ['u', 'r', 'd', 'l'][way as usize]
}

impl Successors for Level {
    type State = Position;
    type Action = char;

    fn successors(&self, at: &Position) -> impl IntoIterator<Item = (char, Position)> {
        Direction::ALL.into_iter().filter_map(|way| {
            let player = self.next(at.player, way)?;
            if !at.has_box(player) {
                return Some((letter(way), Position { player, ..at.clone() }));
            }
            let beyond = self.next(player, way).filter(|&cell| !at.has_box(cell))?;
            Some((letter(way).to_ascii_uppercase(), at.after_push(player, beyond)))
        })
    }
}

impl Termination for Level {
    fn is_terminal(&self, at: &Position) -> bool {
        at.boxes == self.goals
    }
}
