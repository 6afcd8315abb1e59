//! IDA* on the 15-puzzle, with a new state for each move and with moves in place.

use search_core::{Heuristic, IdaStar, InPlace, Termination, UnitCost};

use crate::common::{Entry, NO_PATH, Race, Timed, cost_of, timed};
use crate::packed_tiles;
use crate::tiles::FIFTEEN;

pub const RACES: &[Race] = &[
    Race {
        name: "IDA*, 15-puzzle as an array",
        entries: &[
            Entry("IdaStar", || race(130, |tiles| cost_of(IdaStar::new().run(&FIFTEEN, tiles)))),
            Entry("pathfinding::idastar", || {
                race(130, |tiles| {
                    pathfinding::prelude::idastar(
                        &tiles,
                        |&tiles| FIFTEEN.moves(tiles).map(|next| (next, 1)),
                        |tiles| FIFTEEN.estimate(tiles),
                        |tiles| FIFTEEN.is_terminal(tiles),
                    )
                    .map_or(NO_PATH, |(_, cost)| cost.into())
                })
            }),
        ],
    },
    Race {
        name: "IDA*, 15-puzzle with packed states",
        entries: &[
            Entry("IdaStar", || packed_tiles::ours(IdaStar::new())),
            Entry("a hand-written loop", packed_tiles::by_hand),
        ],
    },
    Race {
        name: "IDA*, 15-puzzle in place",
        entries: &[
            Entry("IdaStar", || {
                let puzzle = Sliding::new();
                race(160, |tiles| cost_of(IdaStar::new().run(&puzzle, Board::new(tiles))))
            }),
            Entry("a hand-written loop", || {
                let puzzle = Sliding::new();
                race(160, |tiles| puzzle.solve_by_hand(Board::new(tiles)).into())
            }),
        ],
    },
];

fn race(shuffling_moves: usize, solve: impl Fn([u8; 16]) -> f64) -> Timed {
    let boards = FIFTEEN.shuffled(20, shuffling_moves);
    timed(|| boards.into_iter().map(solve).collect())
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Board {
    tiles: [u8; 16],
    blank: u8,
}

impl Board {
    fn new(tiles: [u8; 16]) -> Self {
        Self { tiles, blank: tiles.iter().position(|&tile| tile == 0).unwrap() as u8 }
    }
}

/// A tile slides between these cells.
#[derive(Clone, Copy)]
struct Slide {
    from: u8,
    to: u8,
}

struct Sliding {
    /// By the cell of the blank.
    slides: [Vec<Slide>; 16],
    /// By tile and cell.
    distance: [[u32; 16]; 16],
}

impl Sliding {
    fn new() -> Self {
        let apart = |a: usize, b: usize| ((a % 4).abs_diff(b % 4) + (a / 4).abs_diff(b / 4)) as u32;
        let slides = std::array::from_fn(|to| {
            let around = (0..16).filter(|&from| apart(from, to) == 1);
            around.map(|from| Slide { from: from as u8, to: to as u8 }).collect()
        });
        let distance = std::array::from_fn(|tile| std::array::from_fn(|cell| apart(tile, cell)));
        Self { slides, distance }
    }

    fn updated(&self, board: &Board, slide: &Slide, manhattan: u32) -> u32 {
        let distance = &self.distance[usize::from(board.tiles[usize::from(slide.from)])];
        manhattan + distance[usize::from(slide.to)] - distance[usize::from(slide.from)]
    }

    /// Korf's recursion, on the same rules. It knows that the threshold rises by two.
    fn solve_by_hand(&self, mut board: Board) -> u32 {
        let h = self.estimate(&board);
        (h..).step_by(2).find(|&moves| self.descend(&mut board, u8::MAX, h, moves)).unwrap()
    }

    fn descend(&self, board: &mut Board, back: u8, h: u32, moves_left: u32) -> bool {
        if h == 0 {
            return true;
        }
        for slide in self.slides[usize::from(board.blank)].iter().filter(|slide| slide.from != back)
        {
            let h = self.updated(board, slide, h);
            if h < moves_left {
                self.apply(board, slide);
                if self.descend(board, slide.to, h, moves_left - 1) {
                    return true;
                }
                self.undo(board, slide);
            }
        }
        false
    }
}

impl InPlace for Sliding {
    type State = Board;
    type Action = Slide;

    fn actions(&self, board: &Board) -> impl IntoIterator<Item = Slide> {
        self.slides[usize::from(board.blank)].iter().copied()
    }

    fn apply(&self, board: &mut Board, slide: &Slide) {
        board.tiles.swap(slide.from.into(), slide.to.into());
        board.blank = slide.from;
    }

    fn undo(&self, board: &mut Board, slide: &Slide) {
        board.tiles.swap(slide.from.into(), slide.to.into());
        board.blank = slide.to;
    }

    fn reverses(&self, slide: &Slide, previous: &Slide) -> bool {
        slide.from == previous.to
    }
}

impl Termination for Sliding {
    fn is_terminal(&self, board: &Board) -> bool {
        FIFTEEN.is_terminal(&board.tiles)
    }
}

impl UnitCost for Sliding {}

impl Heuristic for Sliding {
    fn estimate(&self, board: &Board) -> u32 {
        FIFTEEN.estimate(&board.tiles)
    }

    fn estimate_after(&self, board: &Board, slide: &Slide, manhattan: u32) -> Option<u32> {
        Some(self.updated(board, slide, manhattan))
    }
}
