//! Depth-first searches: IDA* on the 15-puzzle, by copies and in place, and counting queens.

use search_core::{Backtracking, Heuristic, IdaStar, InPlace, Successors, Termination, UnitCost};

use crate::common::{Entry, NO_PATH, Race, Timed, cost_of, timed};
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
    Race {
        name: "Counting 12 queens",
        entries: &[
            Entry("Backtracking", || {
                count(|queens| {
                    let mut search = Backtracking::new();
                    search.start(queens, [Attacks::default()]).count_solutions().unwrap()
                })
            }),
            Entry("a hand-written recursion", || {
                count(|queens| queens.count_by_hand(Attacks::default()))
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

/// The cells of the next row that are attacked along columns and the two diagonals, as bits.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Attacks {
    columns: u32,
    left: u32,
    right: u32,
}

struct Queens {
    /// A bit for each column.
    row: u32,
}

impl Queens {
    fn count_by_hand(&self, attacks: Attacks) -> u64 {
        if self.is_terminal(&attacks) {
            return 1;
        }
        self.successors(&attacks).into_iter().map(|((), next)| self.count_by_hand(next)).sum()
    }
}

impl Successors for Queens {
    type State = Attacks;
    type Action = ();

    fn successors(&self, &attacks: &Attacks) -> impl IntoIterator<Item = ((), Attacks)> {
        let Attacks { columns, left, right } = attacks;
        let mut free = self.row & !(columns | left | right);
        std::iter::from_fn(move || {
            let queen = (free != 0).then(|| free & free.wrapping_neg())?;
            free ^= queen;
            let (left, right) = ((left | queen) << 1, (right | queen) >> 1);
            Some(((), Attacks { columns: columns | queen, left, right }))
        })
    }

    fn is_acyclic(&self) -> bool {
        true
    }
}

impl Termination for Queens {
    fn is_terminal(&self, attacks: &Attacks) -> bool {
        attacks.columns == self.row
    }
}

/// One count is too quick to time, so there are twenty.
fn count(solve: impl Fn(&Queens) -> u64) -> Timed {
    let queens = Queens { row: (1 << 12) - 1 };
    timed(|| (0..20).map(|_| solve(std::hint::black_box(&queens)) as f64).collect())
}
