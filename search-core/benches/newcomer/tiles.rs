//! Sliding tiles as arrays of bytes, with the Manhattan distance from scratch.

use search_core::{AStar, Bfs, Heuristic, ParBfs, Successors, Termination, UnitCost};

use crate::common::{Dice, Entry, NO_PATH, Race, Timed, cost_of, on_threads, timed};

pub const RACES: &[Race] = &[
    Race {
        name: "A*, 15-puzzle as an array",
        entries: &[
            Entry("AStar", || race(|board| cost_of(AStar::new().run(&FIFTEEN, board)))),
            Entry("pathfinding::astar", || {
                race(|board| {
                    pathfinding::prelude::astar(
                        &board,
                        |&board| FIFTEEN.moves(board).map(|next| (next, 1)),
                        |board| FIFTEEN.estimate(board),
                        |board| FIFTEEN.is_terminal(board),
                    )
                    .map_or(NO_PATH, |(_, cost)| cost.into())
                })
            }),
        ],
    },
    Race {
        name: "BFS, 2×5 tiles as an array, two threads",
        entries: &[
            Entry("ParBfs", || {
                on_threads(2, || timed(|| vec![cost_of(ParBfs::new().run(&NINE, FAR))]))
            }),
            Entry("Bfs", || timed(|| vec![cost_of(Bfs::new().run(&NINE, FAR))])),
        ],
    },
];

pub const FIFTEEN: Tiles<16, 4> = Tiles;
const NINE: Tiles<10, 5> = Tiles;
/// Nearly every other board is nearer to this one than the goal is.
const FAR: [u8; 10] = [9, 8, 7, 6, 5, 4, 3, 2, 1, 0];

/// The goal has tile `n` in cell `n`, and 0 is the blank.
pub struct Tiles<const CELLS: usize, const WIDTH: usize>;

impl<const CELLS: usize, const WIDTH: usize> Tiles<CELLS, WIDTH> {
    pub fn moves(
        &self,
        board: [u8; CELLS],
    ) -> impl Iterator<Item = [u8; CELLS]> + use<CELLS, WIDTH> {
        let blank = board.iter().position(|&tile| tile == 0).unwrap();
        let neighbours = [
            (blank >= WIDTH).then(|| blank - WIDTH),
            (blank % WIDTH > 0).then(|| blank - 1),
            (blank % WIDTH < WIDTH - 1).then_some(blank + 1),
            (blank + WIDTH < CELLS).then_some(blank + WIDTH),
        ];
        neighbours.into_iter().flatten().map(move |cell| {
            let mut next = board;
            next.swap(blank, cell);
            next
        })
    }

    /// `count` boards, each `moves` random moves from the goal.
    pub fn shuffled(&self, count: usize, moves: usize) -> Vec<[u8; CELLS]> {
        let mut dice = Dice(0x5EED_0012);
        let mut shuffle = |board, _| {
            let next = Vec::from_iter(self.moves(board));
            next[dice.below(next.len())]
        };
        let goal = std::array::from_fn(|cell| cell as u8);
        (0..count).map(|_| (0..moves).fold(goal, &mut shuffle)).collect()
    }
}

impl<const CELLS: usize, const WIDTH: usize> Successors for Tiles<CELLS, WIDTH> {
    type State = [u8; CELLS];
    type Action = ();

    fn successors(&self, &board: &[u8; CELLS]) -> impl IntoIterator<Item = ((), [u8; CELLS])> {
        self.moves(board).map(|next| ((), next))
    }
}

impl<const CELLS: usize, const WIDTH: usize> Termination for Tiles<CELLS, WIDTH> {
    fn is_terminal(&self, board: &[u8; CELLS]) -> bool {
        *board == std::array::from_fn(|cell| cell as u8)
    }
}

impl<const CELLS: usize, const WIDTH: usize> UnitCost for Tiles<CELLS, WIDTH> {}

impl<const CELLS: usize, const WIDTH: usize> Heuristic for Tiles<CELLS, WIDTH> {
    fn estimate(&self, board: &[u8; CELLS]) -> u32 {
        let tiles = board.iter().map(|&tile| usize::from(tile)).enumerate();
        let apart = |(cell, home): (usize, usize)| {
            (cell / WIDTH).abs_diff(home / WIDTH) + (cell % WIDTH).abs_diff(home % WIDTH)
        };
        tiles.filter(|&(_, tile)| tile != 0).map(apart).sum::<usize>() as u32
    }
}

fn race(solve: impl Fn([u8; 16]) -> f64) -> Timed {
    let boards = FIFTEEN.shuffled(20, 130);
    timed(|| boards.into_iter().map(solve).collect())
}
