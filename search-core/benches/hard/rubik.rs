//! Rubik's Cube: building the corner table, and Korf's solver. The hand-written peers use the move
//! tables of the example `rubik`.

use search_core::IdaStar;

use crate::common::{Dice, Entry, Race, Timed, cost_of, on_threads, timed};
use crate::cube::{Cube, Position};
use crate::pieces::{CornerMoves, Corners};
use crate::tables::Tables;
use crate::turn::Turn;

type Korf = Cube<{ Corners::COUNT }, 2>;

pub const RACES: &[Race] = &[
    Race {
        name: "The cube's corner table",
        entries: &[
            Entry("PatternDatabase::scan", scan_on_one_thread),
            Entry("a hand-written scan", scan_by_hand),
        ],
    },
    Race {
        name: "The cube's corner table, two threads",
        entries: &[
            Entry("PatternDatabase::scan", || on_threads(2, scan)),
            Entry("one thread", scan_on_one_thread),
        ],
    },
    Race {
        name: "Ten cubes at distance 13",
        entries: &[
            Entry("IdaStar", ida_star),
            Entry("a hand-written loop", ida_star_by_hand::<false>),
            Entry("that loop, with prefetching", ida_star_by_hand::<true>),
        ],
    },
];

/// The positions of the corners at each distance: OEIS A080629.
const CORNER_COUNTS: [u32; 12] =
    [1, 18, 243, 2874, 28000, 205416, 1168516, 5402628, 20776176, 45391616, 15139616, 64736];

/// Times `build`, and then checks its table against the published counts.
fn corner_race<T>(build: impl Fn(&CornerMoves) -> T, entry: impl Fn(&T, usize) -> usize) -> Timed {
    let (moves, mut table) = (CornerMoves::new().unwrap(), None);
    let timed = timed(|| {
        let table = table.insert(build(&moves));
        (0..Corners::COUNT).step_by(99_991).map(|index| entry(table, index) as f64).collect()
    });
    let (table, mut counts) = (table.unwrap(), [0; 12]);
    (0..Corners::COUNT).for_each(|index| counts[entry(&table, index)] += 1);
    assert_eq!(counts, CORNER_COUNTS);
    timed
}

fn scan() -> Timed {
    corner_race(
        |moves| Korf::corner_table(moves, &mut Tables::default()).unwrap(),
        |table, at| table.get(at) as usize,
    )
}

fn scan_on_one_thread() -> Timed {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(scan)
}

/// A byte an entry, and backwards from the empty entries once a quarter of the table is full.
fn scan_by_hand() -> Timed {
    const EMPTY: u8 = u8::MAX;
    const TWISTS: usize = 2187;
    let build = |moves: &CornerMoves| {
        let mut table = vec![EMPTY; Corners::COUNT];
        table[0] = 0;
        let (mut filled, mut depth) = (1, 0);
        while filled < table.len() {
            let is_backward = filled >= table.len() / 4;
            let wanted = if is_backward { EMPTY } else { depth };
            for (row, slots) in moves.slots.iter().enumerate() {
                for (column, twists) in moves.twists.iter().enumerate() {
                    let index = row * TWISTS + column;
                    if table[index] != wanted {
                        continue;
                    }
                    for (&slots, &twists) in slots.iter().zip(twists) {
                        let next = usize::from(slots) * TWISTS + usize::from(twists);
                        if is_backward && table[next] == depth {
                            (table[index], filled) = (depth + 1, filled + 1);
                            break;
                        } else if !is_backward && table[next] == EMPTY {
                            (table[next], filled) = (depth + 1, filled + 1);
                        }
                    }
                }
            }
            depth += 1;
        }
        table
    };
    corner_race(build, |table, at| table[at].into())
}

/// Times `solve` on ten scrambles of 13 turns. The tables are kept in `target/tmp`.
fn cube_race(solve: impl Fn(&Korf, Position<2>) -> f64) -> Timed {
    let folder = Some(concat!(env!("CARGO_TARGET_TMPDIR"), "/rubik").into());
    let cube = Korf::new(&mut Tables { folder, ..Tables::default() });
    let (cube, mut dice) = (cube.unwrap(), Dice(2));
    let starts =
        [(); 10].map(|()| {
            let mut turns = Vec::<Turn>::new();
            while turns.len() < 13 {
                let turn = Turn::all().nth(dice.below(Turn::COUNT));
                turns.extend(turn.filter(|turn| {
                    !turns.last().is_some_and(|&last| turn.is_redundant_after(last))
                }));
            }
            cube.scrambled(&turns)
        });
    timed(|| {
        let lengths = starts.map(|start| solve(&cube, start));
        assert_eq!(lengths, [13.0; 10]);
        lengths.into()
    })
}

fn ida_star() -> Timed {
    cube_race(|cube, start| cost_of(IdaStar::new().run(cube, start)))
}

fn ida_star_by_hand<const PREFETCHES: bool>() -> Timed {
    let allowed = Turn::table(|last| {
        Vec::from_iter(Turn::all().filter(|turn| !turn.is_redundant_after(last)))
    });
    let all = Vec::from_iter(Turn::all());
    cube_race(|cube, start| {
        let solver = ByHand::<PREFETCHES> { cube, allowed: &allowed };
        (1..).find(|&moves| solver.solves(start, moves, &all)).unwrap().into()
    })
}

/// The hand-written solver. With `PREFETCHES`, it prefetches the same table entries as our model.
struct ByHand<'a, const PREFETCHES: bool> {
    cube: &'a Korf,
    /// The turns that may follow each turn.
    allowed: &'a [Vec<Turn>; Turn::COUNT],
}

impl<const PREFETCHES: bool> ByHand<'_, PREFETCHES> {
    /// Whether `moves` turns, of which the first is one of `turns`, solve the cube. A child is dropped
    /// at the first table that prunes it, before the rest of it is computed.
    fn solves(&self, position: Position<2>, moves: u32, turns: &[Turn]) -> bool {
        let Korf { corner_moves, edge_moves, corner_table, edge_tables } = self.cube;
        // With no moves left, all three tables have said that their pieces are solved.
        let Some(left) = moves.checked_sub(1) else { return true };
        let corners_after = corner_moves.of(position.corners);
        let [first_after, second_after] = position.edges.map(|edges| edge_moves.of(edges));
        if PREFETCHES {
            for &turn in turns {
                corner_table.prefetch(corners_after(turn).index());
                edge_tables[0].prefetch(first_after(turn).0 as usize);
            }
        }
        for &turn in turns {
            let corners = corners_after(turn);
            if corner_table.get(corners.index()) > left {
                continue;
            }
            let first = first_after(turn);
            if edge_tables[0].get(first.0 as usize) > left {
                continue;
            }
            let second = second_after(turn);
            if edge_tables[1].get(second.0 as usize) > left {
                continue;
            }
            let next = Position { corners, edges: [first, second] };
            if self.solves(next, left, &self.allowed[turn.index()]) {
                return true;
            }
        }
        false
    }
}
