//! A million breadth-first searches, each across its own 5×5 maze: about 20 states.

use search_core::{Bfs, DenseIndex, Searcher, Solves, Successors, Termination};

use crate::common::{Dice, Entry, NO_PATH, Race, Timed, cost_of, timed};

pub const RACES: &[Race] = &[
    Race {
        name: "BFS, a million small mazes, indexed states",
        entries: &[
            Entry("Bfs::dense", || ours(Bfs::dense())),
            Entry("pathfinding::bfs", pathfinding),
        ],
    },
    Race {
        name: "BFS, a million small mazes, hashed states",
        entries: &[Entry("Bfs::new", || ours(Bfs::new())), Entry("pathfinding::bfs", pathfinding)],
    },
];

/// A cell is a bit of an 8×8 board, so the maze has a closed border.
const START: u32 = 9;
const GOAL: u32 = 45;
const INSIDE: u64 = 0x0000_3E3E_3E3E_3E00;

/// The open cells.
#[derive(Clone, Copy)]
struct Maze(u64);

impl Maze {
    #[inline]
    fn moves(self, cell: u32) -> impl Iterator<Item = u32> {
        [cell - 8, cell - 1, cell + 1, cell + 8]
            .into_iter()
            .filter(move |next| self.0 >> next & 1 == 1)
    }
}

impl Successors for Maze {
    type State = u32;
    type Action = ();

    #[inline]
    fn successors(&self, &cell: &u32) -> impl IntoIterator<Item = ((), u32)> {
        self.moves(cell).map(|next| ((), next))
    }
}

impl Termination for Maze {
    fn is_terminal(&self, &cell: &u32) -> bool {
        cell == GOAL
    }
}

impl DenseIndex for Maze {
    fn index_bound(&self) -> usize {
        64
    }

    fn index(&self, &cell: &u32) -> usize {
        cell as usize
    }
}

fn race(mut solve: impl FnMut(Maze) -> f64) -> Timed {
    let mut dice = Dice(0x5EED_0005);
    let mut maze = |_| {
        let walls = (0..8).fold(0, |walls, _| walls | 1 << dice.below(64));
        Maze(INSIDE & !walls | 1 << START | 1 << GOAL)
    };
    let mazes: Vec<_> = (0..1_000_000).map(&mut maze).collect();
    // One answer for each thousand, in which each maze has its own weight.
    let mut digest = |mazes: &[Maze]| {
        mazes.iter().zip(1..).map(|(&maze, weight)| solve(maze) * f64::from(weight)).sum()
    };
    timed(|| mazes.chunks(1000).map(&mut digest).collect())
}

fn ours<E: Solves<Maze, Cost = u32>>(mut bfs: Searcher<E>) -> Timed {
    race(|maze| cost_of(bfs.run(&maze, START)))
}

fn pathfinding() -> Timed {
    race(|maze| {
        let path = pathfinding::prelude::bfs(
            &START,
            |&cell| maze.moves(cell),
            |cell| maze.is_terminal(cell),
        );
        path.map_or(NO_PATH, |path| (path.len() - 1) as f64)
    })
}
