//! The solutions of English peg solitaire. Both entries use the moves and the canonical form of the
//! example `peg`.

use std::collections::HashMap;

use foldhash::fast::RandomState;
use search_core::Bfs;

use crate::board::{CENTRE, START, Solitaire, jumps, least_image};
use crate::common::{Entry, Race, Timed, timed};

pub const RACES: &[Race] = &[Race {
    name: "The solutions of peg solitaire",
    entries: &[
        Entry("paths_of_length", || race(in_layers)),
        Entry("a hand-written count in layers", || race(by_hand)),
    ],
}];

/// The count has more digits than a float, so it is checked here.
fn race(count: fn() -> u64) -> Timed {
    timed(|| {
        let solutions = count();
        assert_eq!(solutions, 40_861_647_040_079_968);
        vec![solutions as f64]
    })
}

fn in_layers() -> u64 {
    Bfs::new().start(&Solitaire, [START]).paths_of_length(..).count().unwrap()
}

fn by_hand() -> u64 {
    let mut layer = HashMap::<_, u64, RandomState>::from_iter([(START, 1)]);
    for _ in 1..START.count_ones() {
        let mut next = HashMap::with_capacity_and_hasher(layer.len(), RandomState::default());
        for (pegs, paths) in layer {
            jumps(pegs).for_each(|after| *next.entry(least_image(after)).or_default() += paths);
        }
        layer = next;
    }
    layer[&CENTRE]
}
