//! The model: a trip across a map to one goal.

use std::f64::consts::SQRT_2;

use search_core::{DenseIndex, Heuristic, StepCost, Successors, Termination};

use super::map::{Cell, Map, Step};

/// The way to `goal`. It only borrows the map, so making a trip for each query is cheap.
#[derive(Clone, Copy, Debug)]
pub struct Trip<'a> {
    /// Where it takes place.
    pub map: &'a Map,
    /// Where it ends.
    pub goal: Cell,
}

impl Successors for Trip<'_> {
    type State = Cell;
    type Action = Step;

    #[inline]
    fn successors(&self, &cell: &Cell) -> impl IntoIterator<Item = (Step, Cell)> {
        self.map.steps(cell)
    }
}

impl Termination for Trip<'_> {
    #[inline]
    fn is_terminal(&self, &cell: &Cell) -> bool {
        cell == self.goal
    }
}

impl StepCost for Trip<'_> {
    type Cost = f64;

    #[inline]
    fn step_cost(&self, _: &Cell, step: &Step, _: &Cell) -> f64 {
        if step.is_diagonal() { SQRT_2 } else { 1.0 }
    }
}

impl Heuristic for Trip<'_> {
    /// The octile distance: the length of the trip if nothing were in the way.
    #[inline]
    fn estimate(&self, cell: &Cell) -> f64 {
        let (across, down) = (cell.x.abs_diff(self.goal.x), cell.y.abs_diff(self.goal.y));
        f64::from(across.abs_diff(down)) + SQRT_2 * f64::from(across.min(down))
    }
}

impl DenseIndex for Trip<'_> {
    fn index_bound(&self) -> usize {
        self.map.area()
    }

    #[inline]
    fn index(&self, &cell: &Cell) -> usize {
        self.map.index(cell)
    }
}
