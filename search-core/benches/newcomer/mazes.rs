//! Tiny searches, in which setting up counts: 500,000 mazes of 4×4 cells.

use pathfinding::prelude::{astar, bfs};
use search_core::{AStar, Bfs, from_fn};

use crate::common::{Dice, Entry, NO_PATH, Race, Timed, cost_of, timed};

pub const RACES: &[Race] = &[
    Race {
        name: "BFS, tiny mazes",
        entries: &[
            Entry("Bfs", || {
                race(|maze| {
                    let model =
                        from_fn(|&cell| maze.moves(cell).map(|next| ((), next))).with_goal(is_goal);
                    cost_of(Bfs::new().run(&model, START))
                })
            }),
            Entry("pathfinding::bfs", || {
                race(|maze| {
                    bfs(&START, |&cell| maze.moves(cell), is_goal)
                        .map_or(NO_PATH, |path| (path.len() - 1) as f64)
                })
            }),
        ],
    },
    Race {
        name: "A*, tiny mazes",
        entries: &[
            Entry("AStar", || {
                race(|maze| {
                    let model = from_fn(|&cell| maze.moves(cell).map(|next| ((), next)))
                        .with_goal(is_goal)
                        .with_heuristic(estimate);
                    cost_of(AStar::new().run(&model, START))
                })
            }),
            Entry("pathfinding::astar", || {
                race(|maze| {
                    astar(&START, |&cell| maze.moves(cell).map(|next| (next, 1)), estimate, is_goal)
                        .map_or(NO_PATH, |(_, cost)| cost.into())
                })
            }),
        ],
    },
];

/// A cell is a bit of an 8×8 board, so the maze has a closed border.
const START: u32 = 9;
const GOAL: u32 = 36;
const INSIDE: u64 = 0x1E_1E1E_1E00;

/// The open cells.
#[derive(Clone, Copy)]
struct Maze(u64);

impl Maze {
    fn moves(self, cell: u32) -> impl Iterator<Item = u32> {
        [cell - 8, cell - 1, cell + 1, cell + 8]
            .into_iter()
            .filter(move |next| self.0 >> next & 1 == 1)
    }
}

fn is_goal(&cell: &u32) -> bool {
    cell == GOAL
}

fn estimate(&cell: &u32) -> u32 {
    (GOAL / 8 - cell / 8) + (GOAL % 8 - cell % 8)
}

fn race(solve: impl Fn(Maze) -> f64) -> Timed {
    let mut dice = Dice(0x5EED_0015);
    let mut maze = |_| {
        let walls = (0..8).fold(0, |walls, _| walls | 1 << dice.below(64));
        Maze(INSIDE & !walls | 1 << START | 1 << GOAL)
    };
    let mazes: Vec<_> = (0..500_000).map(&mut maze).collect();
    // One answer for each thousand, in which each maze has its own weight.
    let digest = |mazes: &[Maze]| {
        mazes.iter().zip(1..).map(|(&maze, weight)| solve(maze) * f64::from(weight)).sum()
    };
    timed(|| mazes.chunks(1000).map(digest).collect())
}
