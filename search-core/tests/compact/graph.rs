//! One model type for all the tests, since each further type costs compile time, and a plain solver for it.

use std::collections::BTreeSet;

use rayon::ThreadPoolBuilder;
use search_core::{Bfs, CompactBfs, Outcome, Packing, Path, Reason, Successors, Termination};
use tempfile::TempDir;

type Moves<'a> = Box<dyn Fn(u64) -> Vec<u64> + Sync + 'a>;

/// An action is the place of its move in the list.
pub struct Graph<'a> {
    pub moves: Moves<'a>,
    pub goals: Vec<u64>,
    pub dead_ends_are_goals: bool,
    pub is_reversible: bool,
}

impl<'a> Graph<'a> {
    pub fn new(moves: impl Fn(u64) -> Vec<u64> + Sync + 'a) -> Self {
        Self {
            moves: Box::new(moves),
            goals: vec![],
            dead_ends_are_goals: false,
            is_reversible: false,
        }
    }

    /// Up to `most_moves` one-way moves from each of `len` states.
    pub fn random(len: u64, most_moves: u64, seed: u64) -> Self {
        Self::new(move |state| {
            let count = mix(seed ^ state) % (most_moves + 1);
            Vec::from_iter((1..=count).map(|place| mix(mix(seed ^ state) ^ place) % len))
        })
    }

    /// A square of cells, with moves to the four neighbours.
    pub fn square(side: u64) -> Self {
        let moves = move |cell: u64| {
            let (x, y) = (cell >> 32, cell % (1 << 32));
            let around = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
            around
                .iter()
                .filter(|(x, y)| *x < side && *y < side)
                .map(|(x, y)| x << 32 | y)
                .collect()
        };
        Self { is_reversible: true, ..Self::new(moves) }
    }

    pub fn to(self, goal: u64) -> Self {
        Self { goals: vec![goal], ..self }
    }

    pub fn is_goal(&self, state: u64) -> bool {
        self.goals.contains(&state) || self.dead_ends_are_goals && (self.moves)(state).is_empty()
    }

    /// The states at each depth, in ascending order.
    pub fn layers(&self, starts: &[u64]) -> Vec<Vec<u64>> {
        let mut seen = BTreeSet::from_iter(starts.iter().copied());
        let (mut layers, mut layer) = (Vec::new(), Vec::from_iter(seen.iter().copied()));
        while !layer.is_empty() {
            let children = layer.iter().flat_map(|&state| (self.moves)(state));
            let mut next = Vec::from_iter(children.filter(|&child| seen.insert(child)));
            next.sort();
            layers.push(std::mem::replace(&mut layer, next));
        }
        layers
    }

    pub fn counts(&self, starts: &[u64]) -> Vec<u64> {
        self.layers(starts).iter().map(|layer| layer.len() as u64).collect()
    }

    #[track_caller]
    pub fn assert_solves(&self, path: &Path<u64, usize>) {
        for (pair, &action) in path.states().windows(2).zip(path.actions()) {
            assert_eq!((self.moves)(pair[0])[action], pair[1]);
        }
        assert!(self.is_goal(*path.end()));
    }
}

impl Successors for Graph<'_> {
    type State = u64;
    type Action = usize;

    fn successors(&self, &state: &u64) -> impl IntoIterator<Item = (usize, u64)> {
        (self.moves)(state).into_iter().enumerate()
    }
}

impl Termination for Graph<'_> {
    fn is_terminal(&self, state: &u64) -> bool {
        self.goals.contains(state)
    }

    fn dead_ends_are_terminal(&self) -> bool {
        self.dead_ends_are_goals
    }
}

impl Packing for Graph<'_> {
    type Key = u64;

    fn pack(&self, &state: &u64) -> u64 {
        state
    }

    fn unpack(&self, key: u64) -> u64 {
        key
    }

    fn is_reversible(&self) -> bool {
        self.is_reversible
    }
}

/// The finaliser of SplitMix64.
pub fn mix(number: u64) -> u64 {
    let number = number.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let number = (number ^ number >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let number = (number ^ number >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    number ^ number >> 31
}

/// A searcher that keeps every list in a file.
pub fn on_disk(folder: &TempDir) -> CompactBfs<u64, usize> {
    Bfs::compact().max_memory(0).spill_to(folder)
}

pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[track_caller]
pub fn reason(outcome: Outcome<u64, usize>) -> Reason {
    let Outcome::Stopped(stop) = outcome else { panic!("the search should stop") };
    stop.reason()
}
