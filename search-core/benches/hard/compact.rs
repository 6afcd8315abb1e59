//! Whole spaces with `Bfs::compact`, on the models of the `census` example. The search is not told that
//! their moves can be taken back, so it keeps every state, as a hash table does.

use search_core::{Bfs, CompactBfs, Packing, Successors};

use crate::common::{Entry, Race, Timed, on_threads, timed};
use crate::hanoi::Hanoi;
use crate::pancakes::{Pancakes, Stack};

pub const RACES: &[Race] = &[
    Race {
        name: "Compact census, 4-peg Hanoi, 13 discs",
        entries: &[
            Entry("Bfs::compact", || on_threads(1, compact_hanoi)),
            Entry("Bfs::new", || hashed(&hanoi(), hanoi().start())),
        ],
    },
    Race {
        name: "Compact census, 11 pancakes",
        entries: &[
            Entry("Bfs::compact", || on_threads(1, compact_pancakes)),
            Entry("Bfs::new", || hashed(&pancakes(11), pancakes(11).start())),
        ],
    },
    Race {
        name: "Compact census, 11 pancakes, two threads",
        entries: &[
            Entry("two threads", || on_threads(2, compact_pancakes)),
            Entry("one thread", || on_threads(1, compact_pancakes)),
        ],
    },
    Race {
        name: "Compact census, 11 pancakes, on disk",
        entries: &[
            Entry("in 48 MiB", || on_threads(2, spilled_pancakes)),
            Entry("in memory", || on_threads(2, compact_pancakes)),
        ],
    },
    Race {
        name: "Hashed census, 10 pancakes",
        entries: &[
            Entry("census", || hashed(&pancakes(10), pancakes(10).start())),
            Entry("reachable", reachable_pancakes),
        ],
    },
];

/// A model without its promise.
struct OneWay<M>(M);

impl<M: Successors> Successors for OneWay<M> {
    type State = M::State;
    type Action = M::Action;

    #[inline]
    fn successors(&self, state: &M::State) -> impl IntoIterator<Item = (M::Action, M::State)> {
        self.0.successors(state)
    }
}

impl<M: Packing> Packing for OneWay<M> {
    type Key = M::Key;

    fn pack(&self, state: &M::State) -> M::Key {
        self.0.pack(state)
    }

    fn unpack(&self, key: M::Key) -> M::State {
        self.0.unpack(key)
    }
}

fn hanoi() -> Hanoi {
    Hanoi::new(13).unwrap()
}

fn pancakes(count: u32) -> Pancakes {
    Pancakes::new(count).unwrap()
}

fn compact_hanoi() -> Timed {
    let (model, start) = (OneWay(hanoi()), hanoi().start());
    timed(|| vec![Bfs::compact().start(&model, [start]).census().unwrap().total() as f64])
}

fn count_pancakes(mut bfs: CompactBfs<Stack, u32>) -> Timed {
    let (model, start) = (OneWay(pancakes(11)), pancakes(11).start());
    timed(|| vec![bfs.start(&model, [start]).census().unwrap().total() as f64])
}

fn compact_pancakes() -> Timed {
    count_pancakes(Bfs::compact())
}

fn spilled_pancakes() -> Timed {
    count_pancakes(Bfs::compact().max_memory(48 << 20).spill_to(env!("CARGO_TARGET_TMPDIR")))
}

fn hashed<M: Successors>(model: &M, start: M::State) -> Timed {
    timed(|| vec![Bfs::new().start(model, [start]).census().unwrap().total() as f64])
}

fn reachable_pancakes() -> Timed {
    let model = pancakes(10);
    timed(|| vec![Bfs::new().start(&model, [model.start()]).reachable().count() as f64])
}
