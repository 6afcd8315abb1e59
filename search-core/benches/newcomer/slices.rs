//! A* spread over the frames of a game. The time of an entry is that of its longest slice.

use std::time::{Duration, Instant};

use search_core::{AStar, Outcome, from_fn};

use crate::common::{Entry, Race, Timed};

pub const RACES: &[Race] = &[Race {
    name: "A*, the longest of its 2 ms slices",
    entries: &[
        Entry("AStar with reserve", || longest_slice((SIDE * SIDE) as usize)),
        Entry("AStar without reserve", || longest_slice(0)),
    ],
}];

const SIDE: i32 = 2048;

/// A wall with one gap lies between the start and the goal, so the search fills nearly the whole grid.
fn longest_slice(reserved: usize) -> Timed {
    let is_open = |&(x, y): &(i32, i32)| {
        (0..SIDE).contains(&x) && (0..SIDE).contains(&y) && (x != SIDE - 2 || y == SIDE - 1)
    };
    let grid = from_fn(|&(x, y): &(i32, i32)| {
        [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
            .into_iter()
            .filter(is_open)
            .map(|to| ((), to))
    })
    .with_goal(|&cell| cell == (SIDE - 1, 0))
    .with_heuristic(|&(x, y)| x.abs_diff(SIDE - 1) + y.abs_diff(0));

    let mut astar = AStar::new().timeout(Duration::from_millis(2));
    astar.reserve(reserved).unwrap();
    let (mut run, mut longest) = (astar.into_run(grid, [(0, 0)]), Duration::ZERO);
    loop {
        let began = Instant::now();
        let outcome = run.resume().unwrap();
        longest = longest.max(began.elapsed());
        if let Outcome::Found(path) = outcome {
            return Timed { time: longest, answers: vec![path.cost().into()] };
        }
    }
}
