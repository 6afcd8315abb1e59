//! The cells between the jump points of a path.

use super::point::JumpPoint;
use crate::grid::direction::Compass;
use crate::grid::shape::Position;
use crate::model::Path;

/// A path that was found on a [`JumpMap`](super::JumpMap).
impl Path<JumpPoint, f64, f64> {
    /// The same path, with every cell and every step.
    pub fn cells(&self) -> Path<Position, Compass, f64> {
        let mut at = self.start().position();
        let mut steps = Vec::new();
        for point in self.states() {
            while let Some(step) = step_towards(at, point.position()) {
                at = [0, 1].map(|axis| at[axis].wrapping_add_signed(step.offset()[axis]));
                steps.push((step, at));
            }
        }
        Path::new(self.start().position(), steps, self.cost())
    }

    /// The start, each cell at which the direction changes, and the end. A straight or diagonal line
    /// joins each to the next.
    #[doc(alias = "waypoints")]
    pub fn turning_points(&self) -> Vec<Position> {
        let path = self.cells();
        let steps = path.actions();
        let turns = |&index: &usize| index == 0 || steps.get(index) != steps.get(index - 1);
        (0..=path.len()).filter(turns).map(|index| path.states()[index]).collect()
    }
}

/// The next step of a jump, which takes its diagonal steps first.
fn step_towards(from: Position, to: Position) -> Option<Compass> {
    let offset = [0, 1].map(|axis| to[axis].cmp(&from[axis]) as isize);
    Compass::ALL.into_iter().find(|step| step.offset() == offset)
}
