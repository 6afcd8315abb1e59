//! Counting the 14,200 ways to place 12 queens. Each recursion uses its model's own rules.

use std::hint::black_box;

use search_core::{Backtracking, InPlace, Successors, Termination};

use crate::common::{Entry, Race, Timed, timed};

pub const RACES: &[Race] = &[
    Race {
        name: "12 queens, flags in place",
        entries: &[
            Entry("Backtracking", || repeated(3, || count(&Flagging, Flags::default()))),
            Entry("a hand-written recursion", || {
                repeated(3, || Flagging.count_by_hand(&mut Flags::default()))
            }),
        ],
    },
    Race {
        name: "12 queens, bit masks",
        entries: &[
            Entry("Backtracking", || {
                repeated(20, || count(black_box(&QUEENS), Attacks::default()))
            }),
            Entry("a hand-written recursion", || {
                repeated(20, || black_box(&QUEENS).count_by_hand(Attacks::default()))
            }),
        ],
    },
];

const SIDE: usize = 12;
const QUEENS: Queens = Queens { row: (1 << SIDE) - 1 };

fn count<M: Termination>(model: &M, start: M::State) -> u64 {
    Backtracking::new().start(model, [start]).count_solutions().unwrap()
}

/// One count is too quick to time.
fn repeated(times: usize, count: fn() -> u64) -> Timed {
    timed(|| (0..times).map(|_| black_box(count)() as f64).collect())
}

/// The columns and diagonals that are taken.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Flags {
    row: usize,
    columns: [bool; SIDE],
    rising: [bool; 2 * SIDE],
    falling: [bool; 2 * SIDE],
}

impl Flags {
    fn is_free(&self, column: usize) -> bool {
        !self.columns[column]
            && !self.rising[self.row + column]
            && !self.falling[SIDE + self.row - column]
    }

    fn set(&mut self, column: usize, is_taken: bool) {
        self.columns[column] = is_taken;
        self.rising[self.row + column] = is_taken;
        self.falling[SIDE + self.row - column] = is_taken;
    }
}

struct Flagging;

impl Flagging {
    fn count_by_hand(&self, flags: &mut Flags) -> u64 {
        if self.is_terminal(flags) {
            return 1;
        }
        let mut count = 0;
        for column in 0..SIDE {
            if flags.is_free(column) {
                self.apply(flags, &column);
                count += self.count_by_hand(flags);
                self.undo(flags, &column);
            }
        }
        count
    }
}

impl InPlace for Flagging {
    type State = Flags;
    type Action = usize;

    fn actions(&self, flags: &Flags) -> impl IntoIterator<Item = usize> {
        (0..SIDE).filter(|&column| flags.is_free(column))
    }

    fn apply(&self, flags: &mut Flags, &column: &usize) {
        flags.set(column, true);
        flags.row += 1;
    }

    fn undo(&self, flags: &mut Flags, &column: &usize) {
        flags.row -= 1;
        flags.set(column, false);
    }

    fn is_acyclic(&self) -> bool {
        true
    }
}

impl Termination for Flagging {
    fn is_terminal(&self, flags: &Flags) -> bool {
        flags.row == SIDE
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
