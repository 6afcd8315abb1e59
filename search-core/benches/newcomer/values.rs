//! Counting the ways to reach a total with 1,414 throws of a three-sided die: about two million
//! states with three moves each.

use rustc_hash::FxHashMap;
use search_core::{Bfs, Dfs, Termination, from_fn};

use crate::common::{Entry, Race, Timed, timed};

pub const RACES: &[Race] = &[
    Race {
        name: "Counting paths",
        entries: &[
            Entry("count_paths", || {
                race(|| {
                    Dfs::new().start(&throws(), [START]).count_paths().unwrap().finite().unwrap()
                })
            }),
            Entry("pathfinding::count_paths", || {
                race(|| pathfinding::prelude::count_paths(START, |&at| after(at), is_goal) as u64)
            }),
        ],
    },
    Race {
        name: "Counting paths as a fold",
        entries: &[
            Entry("fold", || {
                race(|| {
                    let ways = Dfs::new().start(&throws(), [START]).fold(
                        |at| u64::from(is_goal(at)),
                        |_, _, _, &ways| ways,
                        |_, a, b| a + b,
                    );
                    *ways.unwrap().at_start().unwrap()
                })
            }),
            RECURSION,
        ],
    },
    Race {
        name: "Counting paths in layers",
        entries: &[
            Entry("paths_of_length", || {
                race(|| Bfs::new().start(&throws(), [START]).paths_of_length(..).count().unwrap())
            }),
            RECURSION,
        ],
    },
];

const RECURSION: Entry =
    Entry("a recursion with an FxHashMap", || race(|| ways(START, &mut FxHashMap::default())));

/// The number of throws so far, and their total.
type Tally = (u32, u32);

const START: Tally = (0, 0);
const THROWS: u32 = 1_414;

fn after((throws, total): Tally) -> impl Iterator<Item = Tally> {
    (0..3).filter(move |_| throws < THROWS).map(move |face| (throws + 1, total + face))
}

/// The total is small, so that the count fits in 64 bits.
fn is_goal(&at: &Tally) -> bool {
    at == (THROWS, 5)
}

fn throws() -> impl Termination<State = Tally, Action = ()> {
    from_fn(|&at: &Tally| after(at).map(|next| ((), next))).with_goal(is_goal)
}

fn ways(at: Tally, known: &mut FxHashMap<Tally, u64>) -> u64 {
    if let Some(&count) = known.get(&at) {
        return count;
    }
    let count = if is_goal(&at) { 1 } else { after(at).map(|next| ways(next, known)).sum() };
    known.insert(at, count);
    count
}

fn race(count: impl FnOnce() -> u64) -> Timed {
    timed(|| vec![count() as f64])
}
