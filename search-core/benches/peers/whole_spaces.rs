//! Breadth-first search through millions of states, on the models of the `census` example. Every
//! entry starts with empty tables.

use search_core::{Bfs, ParBfs, Searcher, Solves, Successors, Termination};

use crate::common::{Entry, NO_PATH, Race, Timed, cost_of, on_threads, timed};
use crate::hanoi::{Hanoi, Towers};
use crate::sliding::{Board, Direction, Sliding};

pub const RACES: &[Race] = &[
    Race {
        name: "BFS, 2×5 sliding puzzle, hashed states",
        entries: &[Entry("Bfs::new", || ours(Bfs::new)), Entry("pathfinding::bfs", pathfinding)],
    },
    Race {
        name: "BFS, 2×5 sliding puzzle, two threads",
        entries: &[
            Entry("ParBfs", || on_threads(2, || ours(ParBfs::new))),
            Entry("Bfs::new", || ours(Bfs::new)),
        ],
    },
    Race {
        name: "Census, 4-peg Hanoi, 12 discs",
        entries: &[
            Entry("Bfs::dense", our_census),
            Entry("pathfinding::bfs_reach", pathfinding_census),
        ],
    },
];

/// To a board so far from the start that nearly every other comes first.
struct Crossing(Sliding);

impl Successors for Crossing {
    type State = Board;
    type Action = Direction;

    #[inline]
    fn successors(&self, board: &Board) -> impl IntoIterator<Item = (Direction, Board)> {
        self.0.successors(board)
    }
}

impl Termination for Crossing {
    fn is_terminal(&self, board: &Board) -> bool {
        board.0 == 0x01234_56789
    }
}

fn race(solve: impl Fn(&Crossing) -> f64) -> Timed {
    let crossing = Crossing(Sliding::new(2, 5).unwrap());
    timed(|| vec![solve(&crossing)])
}

fn ours<E: Solves<Crossing, Cost = u32>>(searcher: fn() -> Searcher<E>) -> Timed {
    race(|crossing| cost_of(searcher().run(crossing, crossing.0.start())))
}

fn pathfinding() -> Timed {
    race(|crossing| {
        let moves = |&board: &Board| crossing.0.moves(board).map(|(_, next)| next);
        let path = pathfinding::prelude::bfs(&crossing.0.start(), moves, |board| {
            crossing.is_terminal(board)
        });
        path.map_or(NO_PATH, |path| (path.len() - 1) as f64)
    })
}

fn our_census() -> Timed {
    let hanoi = Hanoi::new(12).unwrap();
    timed(|| vec![Bfs::dense().start(&hanoi, [hanoi.start()]).census().unwrap().total() as f64])
}

fn pathfinding_census() -> Timed {
    let hanoi = Hanoi::new(12).unwrap();
    let moves = |&towers: &Towers| hanoi.moves(towers).map(|(_, next)| next);
    timed(|| vec![pathfinding::prelude::bfs_reach(hanoi.start(), moves).count() as f64])
}
