//! The model whose moves are jumps.

use super::lanes::{Lanes, Stop};
use super::map::JumpMap;
use super::point::{Cell, JumpPoint};
use crate::grid::direction::Direction;
use crate::grid::shape::Position;
use crate::model::{DenseIndex, Heuristic, StepCost, Successors, Termination};

/// √2 to 14 digits, as a multiple of 2⁻⁴². The length of a jump of up to 2,048 is then exact, so paths
/// with the same steps cost exactly the same, however their jumps divide them. Otherwise a search would
/// queue a state again for each path that rounding made look shorter.
const DIAGONAL: f64 = f64::from_bits(std::f64::consts::SQRT_2.to_bits().next_multiple_of(1 << 10));

/// The model that [`JumpMap::towards`] makes. It preserves the length of the shortest path to the goal.
///
/// The action of a jump is its length. A path lists only jump points. [`Path::cells`](crate::Path::cells) and
/// [`Path::turning_points`](crate::Path::turning_points) fill it in.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Jumps<'a> {
    map: &'a JumpMap,
    goal: JumpPoint,
}

impl JumpMap {
    /// The model of a trip to `goal`, for [`AStar`](crate::AStar). It costs nothing to make.
    ///
    /// No path starts or ends in a blocked cell, not even a path of no steps.
    pub fn towards(&self, goal: Position) -> Jumps<'_> {
        Jumps { map: self, goal: goal.into() }
    }
}

type Found = Vec<(f64, JumpPoint)>;

/// Makes straight runs in one direction.
#[derive(Clone, Copy)]
struct Runner<'a> {
    way: Direction,
    lanes: &'a Lanes,
    /// Where in `lanes` the next run begins.
    place: usize,
    goal: JumpPoint,
    goal_place: usize,
}

impl Runner<'_> {
    /// Adds the end of the run from `cell`, which a diagonal of length `so_far` has led to.
    /// Tells whether the first step is open.
    #[inline(always)]
    fn run(self, cell: Cell, so_far: f64, found: &mut Found) -> bool {
        let Stop { steps, is_jump_point, number } = self.lanes.run(self.place);
        // A run stays in its lane, so the goal is on it exactly if its place is.
        let to_goal = self.goal_place.wrapping_sub(self.place);
        if to_goal <= steps {
            found.push((so_far + f64::from(to_goal as u32), self.goal));
            return true;
        }
        // The processor cannot predict how a run ends, so this does not branch on it.
        let len = found.len() + usize::from(is_jump_point);
        let end = JumpPoint {
            cell: cell.ahead(self.way.offset(), steps),
            heading: Some(self.way),
            number,
        };
        found.push((so_far + f64::from(steps as u32), end));
        found.truncate(len);
        (steps > 1) | is_jump_point
    }
}

/// Goes diagonally between the directions of `a` and `b`, and lets both run from each cell on the way.
/// `cuts_no_corner` tells whether the first step is open in both directions.
#[inline(always)]
fn diagonal(
    mut cell: Cell,
    [mut a, mut b]: [Runner<'_>; 2],
    mut cuts_no_corner: bool,
    found: &mut Found,
) {
    let offset = [0, 1].map(|axis| a.way.offset()[axis] + b.way.offset()[axis]);
    for steps in 1_u32.. {
        (a.place, b.place) = (a.lanes.shift(a.place, offset), b.lanes.shift(b.place, offset));
        if !(cuts_no_corner & a.lanes.is_open(a.place)) {
            return;
        }
        cell = cell.ahead(offset, 1);
        let length = DIAGONAL * f64::from(steps);
        if cell == a.goal.cell {
            return found.push((length, a.goal));
        }
        cuts_no_corner = a.run(cell, length, found) & b.run(cell, length, found);
    }
}

impl Successors for Jumps<'_> {
    type State = JumpPoint;
    type Action = f64;

    fn successors(&self, &from: &JumpPoint) -> impl IntoIterator<Item = (f64, JumpPoint)> {
        let (mut found, Self { map, goal }) = (Vec::with_capacity(32), *self);
        let runner = |way| {
            let lanes = map.lanes(way);
            let (place, goal_place) = (lanes.place(from.position()), lanes.place(goal.position()));
            Runner { way, lanes, place, goal, goal_place }
        };
        if let Some(heading) = from.heading {
            let ahead = runner(heading);
            let can_go_on = ahead.run(from.cell, 0.0, &mut found);
            for side in [heading.turn_left(), heading.turn_right()] {
                let beside = ahead.lanes.shift(ahead.place, side.offset());
                if ahead.lanes.is_open(beside) & !ahead.lanes.is_open(beside - 1) {
                    let aside = runner(side);
                    aside.run(from.cell, 0.0, &mut found);
                    diagonal(from.cell, [ahead, aside], can_go_on, &mut found);
                }
            }
        } else if from != goal && map.is_open(from.position()) && map.is_open(goal.position()) {
            let is_open = Direction::ALL.map(|way| runner(way).run(from.cell, 0.0, &mut found));
            for ways in Direction::ALL.map(|way| [way, way.turn_right()]) {
                let cuts_no_corner = ways.iter().all(|&way| is_open[way as usize]);
                diagonal(from.cell, ways.map(runner), cuts_no_corner, &mut found);
            }
        }
        found
    }

    /// A point with a heading leads on in only some directions, so it cannot be a start.
    fn is_valid(&self, point: &JumpPoint) -> bool {
        point.heading.is_none() && self.map.contains(point.position())
    }

    fn skips_states(&self) -> bool {
        true
    }
}

impl Termination for Jumps<'_> {
    #[inline]
    fn is_terminal(&self, point: &JumpPoint) -> bool {
        point.cell == self.goal.cell && self.map.is_open(point.position())
    }
}

impl StepCost for Jumps<'_> {
    type Cost = f64;

    #[inline]
    fn step_cost(&self, _: &JumpPoint, &length: &f64, _: &JumpPoint) -> f64 {
        length
    }
}

impl Heuristic for Jumps<'_> {
    #[inline]
    fn estimate(&self, point: &JumpPoint) -> f64 {
        let [down, across] =
            [0, 1].map(|axis| point.position()[axis].abs_diff(self.goal.position()[axis]) as u32);
        f64::from(down.abs_diff(across)) + DIAGONAL * f64::from(down.min(across))
    }
}

/// The jump points come first, then the goal, and then every cell as a start.
impl DenseIndex for Jumps<'_> {
    fn index_bound(&self) -> usize {
        self.map.numbers as usize + 1 + self.map.rows * self.map.columns
    }

    #[inline]
    fn index(&self, point: &JumpPoint) -> usize {
        let (at @ [row, column], goal) = (point.position(), self.map.numbers as usize);
        match point.heading {
            Some(_) => point.number as usize,
            None if !self.map.contains(at) => usize::MAX,
            None if *point == self.goal => goal,
            None => goal + 1 + row * self.map.columns + column,
        }
    }
}
