//! The model: a trip across a map to one goal.

use std::f64::consts::SQRT_2;

use search_core::grid::{Compass, Position};
use search_core::{DenseIndex, Heuristic, Termination, from_fn};

use super::map::Map;

/// The way to `goal`. It only borrows the map, so making a trip for each query is cheap.
pub fn trip(
    map: &Map,
    goal: Position,
) -> impl Heuristic<State = Position, Action = Compass, Cost = f64> + Termination + DenseIndex {
    from_fn(|&at: &Position| map.steps(at))
        .on_grid(&map.terrain, [], |&at| (at, []))
        .with_goal(move |&at| at == goal)
        .with_cost(|_, step, _| if step.is_diagonal() { SQRT_2 } else { 1.0 })
        .with_heuristic(move |&at| map.terrain.octile(at, goal))
}
