//! The part of a large grid that a picture has room for.

use std::ops::Range;

use crate::grid::Position;

/// Some rows and columns of a grid.
#[derive(Clone, Debug)]
pub struct Window {
    /// The rows that are shown.
    pub rows: Range<usize>,
    /// The columns that are shown.
    pub columns: Range<usize>,
    size: [usize; 2],
}

impl Window {
    /// At most `side` rows and columns of a grid of this `size`. The window lies around the whole
    /// `route` if that fits, and otherwise around its end.
    pub fn around(route: &[Position], size: [usize; 2], side: usize) -> Self {
        let span = |axis: usize| {
            let end = route.last().map_or(0, |at| at[axis]);
            let (mut low, mut high) = (end, end);
            for at in route.iter().rev().map(|at| at[axis]) {
                // A margin of one cell on each side lets the reader see why a step failed.
                if high.max(at) - low.min(at) > side.saturating_sub(3) {
                    break;
                }
                (low, high) = (low.min(at), high.max(at));
            }
            let length = side.min(size[axis]);
            let start = low.saturating_add(high).saturating_add(1).saturating_sub(length) / 2;
            let start = start.min(size[axis] - length);
            start..start + length
        };
        Self { rows: span(0), columns: span(1), size }
    }

    /// The positions that are shown, in reading order.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        self.rows.clone().flat_map(|row| self.columns.clone().map(move |column| [row, column]))
    }

    /// Says what is shown of the grid, which is called `noun`, unless that is everything.
    pub fn note(&self, noun: &str) -> Option<String> {
        let shown = |range: &Range<usize>| format!("{} to {}", range.start + 1, range.end);
        let [all_rows, all_columns] = self.size;
        ([self.rows.len(), self.columns.len()] != self.size).then(|| {
            let (rows, columns) = (shown(&self.rows), shown(&self.columns));
            format!("The {noun} is cut to rows {rows} of {all_rows}, columns {columns} of {all_columns}.")
        })
    }
}
