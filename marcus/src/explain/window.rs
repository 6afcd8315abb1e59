//! The part of a pavement that is shown.

use std::ops::Range;

use super::trace::{Role, Trace};
use crate::model::stone::Stone;

/// The most rows, and the most columns.
const SIDE: usize = 20;

#[derive(Debug)]
pub struct Window {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    pavement: [usize; 2],
}

impl Window {
    /// A window around the whole route if it fits, and otherwise around its end.
    pub fn new(trace: &Trace<'_>) -> Self {
        let pavement = trace.crossing.stones.dim().into();
        let [rows, columns] = [0, 1].map(|axis| span(trace, axis, pavement));
        Self { rows, columns, pavement }
    }

    /// In reading order.
    pub fn stones(&self) -> impl Iterator<Item = Stone> {
        self.rows.clone().flat_map(|row| self.columns.clone().map(move |column| [row, column]))
    }

    pub fn shows(&self, trace: &Trace<'_>, role: Role) -> bool {
        self.stones().any(|stone| trace.role(stone) == role)
    }

    /// Says what is shown, unless that is everything.
    pub fn note(&self) -> Option<String> {
        let shown = |range: &Range<usize>| format!("{} to {}", range.start + 1, range.end);
        let [all_rows, all_columns] = self.pavement;
        ([self.rows.len(), self.columns.len()] != self.pavement).then(|| {
            let (rows, columns) = (shown(&self.rows), shown(&self.columns));
            format!(
                "The pavement is cut to rows {rows} of {all_rows}, columns {columns} of {all_columns}."
            )
        })
    }
}

fn span(trace: &Trace<'_>, axis: usize, pavement: [usize; 2]) -> Range<usize> {
    let end = trace.end().stone()[axis];
    let (mut low, mut high) = (end, end);
    for at in trace.route.iter().rev().map(|step| step.from.stone()[axis]) {
        // Leave a margin of one stone on each side, so that the reader can see why a step failed.
        if high.max(at) - low.min(at) + 3 > SIDE {
            break;
        }
        (low, high) = (low.min(at), high.max(at));
    }
    let length = SIDE.min(pavement[axis]);
    let start = (low + high + 1).saturating_sub(length) / 2;
    let start = start.min(pavement[axis] - length);
    start..start + length
}
