//! Turns a [`Look`] into cells that can be drawn.

use std::collections::HashMap;
use std::fmt::Write;

use foldhash::fast::FixedState;
use serde::Serialize;

use super::window::Window;
use crate::grid::Position;
use crate::harness::parse::{clipped, is_blank};
use crate::model::{Cells, Colour, Look, Map};

/// A state with more cells is shown as text. The limit does not apply to a map, which is cut.
const MOST_CELLS: usize = 1 << 16;
/// Later symbols are shown as blanks.
const MOST_SYMBOLS: usize = 4096;
const LONGEST_SYMBOL: usize = 6;

/// A rectangle of cells, each an index into a [`Palette`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Board {
    pub rows: usize,
    pub columns: usize,
    /// The position of the first cell, if the board is a part of a larger one.
    pub corner: Position,
    pub cells: Vec<u16>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Symbol {
    /// It is escaped, and so safe to print.
    pub text: String,
    /// `WALL`, `FLOOR` or the name of a colour. The style sheets know these names.
    pub paint: &'static str,
}

pub const WALL: &str = "wall";
pub const FLOOR: &str = "floor";

/// The symbols of all the boards of one search. The first is blank.
#[derive(Debug)]
pub struct Palette {
    pub symbols: Vec<Symbol>,
    /// For each text, its number in each paint that it has had.
    numbers: HashMap<String, Vec<(&'static str, u16)>, FixedState>,
}

impl Default for Palette {
    fn default() -> Self {
        Self {
            symbols: vec![Symbol { text: " ".into(), paint: FLOOR }],
            numbers: HashMap::default(),
        }
    }
}

impl Palette {
    /// The board of a look that has cells of its own, unless it is empty or too large.
    pub fn board(&mut self, look: &Look) -> Option<Board> {
        let rows: Vec<Vec<&str>> = match &look.cells {
            Cells::Text(text) => {
                text.lines().map(|line| line.matches(|_| true).collect()).collect()
            }
            Cells::Table { columns, cells } => {
                cells.chunks(*columns).map(|row| row.iter().map(String::as_str).collect()).collect()
            }
            Cells::Map(_) => return None,
        };
        let columns = rows.iter().map(Vec::len).max()?;
        if !(1..=MOST_CELLS).contains(&rows.len().saturating_mul(columns)) {
            return None;
        }
        let mut cells = Vec::with_capacity(rows.len() * columns);
        for row in &rows {
            let end = cells.len() + columns;
            cells.extend(row.iter().map(|text| self.number(text, &look.colours)));
            cells.resize(end, 0);
        }
        Some(Board { rows: rows.len(), columns, corner: [0, 0], cells })
    }

    /// A `window` of a map, whose text may be a part of one of the `sources`. Otherwise it is blank.
    pub fn map(&mut self, map: Map, window: &Window, sources: &[&str]) -> Board {
        let text = sources.iter().find_map(|source| map.origin.within(source)).unwrap_or_default();
        // A grid has spaces between its cells if its lines are longer than its rows.
        let is_spaced = text.lines().any(|line| line.chars().count() > map.size[1]);
        let lines = text.lines().filter(|line| !is_spaced || line.contains(|it| !is_blank(it)));
        let mut lines = lines.skip(window.rows.start);
        let (rows, columns, mut cells) = (window.rows.len(), window.columns.len(), Vec::new());
        for row in 1..=rows {
            let line = lines.next().unwrap_or_default().matches(|it| !is_spaced || !is_blank(it));
            cells.extend(
                line.skip(window.columns.start).take(columns).map(|it| self.number(it, &[])),
            );
            cells.resize(row * columns, 0);
        }
        Board { rows, columns, corner: [window.rows.start, window.columns.start], cells }
    }

    pub fn symbol(&self, cell: u16) -> &Symbol {
        &self.symbols[usize::from(cell)]
    }

    /// The rows of `board`. If a symbol has several characters, the columns are aligned.
    pub fn text(&self, board: &Board) -> String {
        let text = |&cell: &u16| self.symbol(cell).text.as_str();
        let width = board.cells.iter().map(|cell| text(cell).chars().count()).max().unwrap_or(1);
        let row = |cells: &[u16]| {
            let cells = Vec::from_iter(cells.iter().map(|cell| format!("{:>width$}", text(cell))));
            cells.join(if width > 1 { " " } else { "" }).trim_end().to_owned()
        };
        Vec::from_iter(board.cells.chunks(board.columns).map(row)).join("\n")
    }

    /// The rows of a map. Each cell shows its `mark`, or else its symbol.
    pub fn map_text(
        &self,
        board: &Board,
        mark: impl Fn(Position, &Symbol) -> Option<&'static str>,
    ) -> String {
        let mut text = String::new();
        for (row, cells) in (board.corner[0]..).zip(board.cells.chunks(board.columns.max(1))) {
            for (column, &cell) in (board.corner[1]..).zip(cells) {
                // A map with no text would otherwise be invisible.
                let symbol = if self.symbols.len() == 1 { "." } else { &self.symbol(cell).text };
                text += mark([row, column], self.symbol(cell)).unwrap_or(symbol);
            }
            text.push('\n');
        }
        text
    }

    fn number(&mut self, text: &str, colours: &[(String, Colour)]) -> u16 {
        if text.is_empty() || text == " " {
            return 0;
        }
        let chosen = colours.iter().rfind(|(symbol, _)| symbol == text);
        let paint = chosen.map_or_else(|| default_paint(text), |&(_, colour)| name_of(colour));
        let known = self.numbers.get(text).and_then(|all| all.iter().find(|it| it.0 == paint));
        if let Some(&(_, number)) = known {
            return number;
        }
        if self.symbols.len() == MOST_SYMBOLS {
            return 0;
        }
        let number = self.symbols.len() as u16;
        self.symbols.push(Symbol { text: clipped(text, LONGEST_SYMBOL), paint });
        self.numbers.entry(text.into()).or_default().push((paint, number));
        number
    }
}

impl Board {
    /// The `[row, column]` on this board of a position on the whole map.
    pub fn locate(&self, at: Position) -> Option<Position> {
        let [row, column] =
            [at[0].checked_sub(self.corner[0])?, at[1].checked_sub(self.corner[1])?];
        (row < self.rows && column < self.columns).then_some([row, column])
    }

    /// The cells that differ from those of `base`, in the form that `board.js` reads.
    pub fn patch(&self, base: &Self) -> String {
        match [self.rows, self.columns] == [base.rows, base.columns] {
            true => self.changes(&base.cells),
            false => format!("{},{}:{}", self.rows, self.columns, self.changes(&[])),
        }
    }

    /// The cells that differ from `old`. Where `old` ends, its cells count as blank.
    pub fn changes(&self, old: &[u16]) -> String {
        let (mut patch, mut skipped) = (String::new(), 0);
        for (at, &cell) in self.cells.iter().enumerate() {
            if cell == old.get(at).copied().unwrap_or(0) {
                skipped += 1;
                continue;
            }
            if skipped > 0 {
                _ = write!(patch, "{}", std::mem::take(&mut skipped));
            }
            patch.extend(char::from_u32(u32::from('A') + u32::from(cell)));
        }
        patch
    }
}

fn default_paint(text: &str) -> &'static str {
    let mut characters = text.chars();
    match (characters.next(), characters.next()) {
        (Some('#' | '─'..='▓'), None) => WALL,
        (Some('.' | '-' | '_' | '·' | '0'..='9'), None) => FLOOR,
        (Some('@' | 'S'), None) => "blue",
        (Some('E' | 'G' | '*'), None) => "green",
        (Some('$'), None) => "orange",
        (Some(other), None) => {
            ["purple", "red", "yellow", "green", "blue", "orange"][other as usize % 6]
        }
        _ => FLOOR,
    }
}

fn name_of(colour: Colour) -> &'static str {
    match colour {
        Colour::Red => "red",
        Colour::Orange => "orange",
        Colour::Yellow => "yellow",
        Colour::Green => "green",
        Colour::Blue => "blue",
        Colour::Purple => "purple",
        Colour::Grey => "grey",
    }
}
