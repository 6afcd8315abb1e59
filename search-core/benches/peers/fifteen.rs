//! IDA* on the 15-puzzle.

use search_core::{Heuristic, IdaStar, ParIdaStar, Termination};

use crate::common::{Entry, NO_PATH, Race, Timed, on_threads};
use crate::packed_tiles::{Board, by_hand, ours, race};

pub const RACES: &[Race] = &[
    Race {
        name: "IDA*, 15-puzzle",
        entries: &[
            Entry("IdaStar", || ours(IdaStar::new())),
            Entry("pathfinding::idastar", pathfinding),
            Entry("a hand-written loop", by_hand),
        ],
    },
    Race {
        name: "IDA*, 15-puzzle, two threads",
        entries: &[
            Entry("ParIdaStar", || on_threads(2, || ours(ParIdaStar::new()))),
            Entry("IdaStar", || ours(IdaStar::new())),
        ],
    },
];

fn pathfinding() -> Timed {
    race(|puzzle, board| {
        let moves = |&board: &Board| puzzle.moves(board).map(|next| (next, 1));
        let path = pathfinding::prelude::idastar(
            &board,
            moves,
            |board| puzzle.estimate(board),
            |board| puzzle.is_terminal(board),
        );
        path.map_or(NO_PATH, |(_, cost)| cost.into())
    })
}
