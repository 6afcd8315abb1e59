//! Short hashes for snapshots. They are stored, so their values must never change.

use std::fmt;
use std::hash::Hasher;

use siphasher::sip::SipHasher13;

use super::graph::{Graph, Space};

/// The rules are read from the whole layers among this many states.
const MOST_STATES: usize = 400;
/// How many moves ahead the hash of a state looks.
const ROUNDS: usize = 4;

/// A hash of a sequence of texts or numbers, which is the same on every machine.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fingerprint(SipHasher13);

impl Fingerprint {
    pub fn add(&mut self, text: &str) {
        self.add_number(text.len() as u64);
        self.0.write(text.as_bytes());
    }

    /// The hash of some numbers, in any order.
    pub(super) fn of_set(first: u64, mut others: Vec<u64>) -> Self {
        others.sort_unstable();
        let mut hash = Self::default();
        [first].into_iter().chain(others).for_each(|number| hash.add_number(number));
        hash
    }

    fn add_number(&mut self, number: u64) {
        self.0.write(&number.to_le_bytes());
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0.finish())
    }
}

/// A hash of the shape, the costs and the goals of the states nearest to the starts.
///
/// It does not depend on how states and actions are represented, or on the order of the moves. For
/// that, it takes whole layers of a breadth-first search, and uses colour refinement: each state
/// starts with a hash of its depth, and in each round mixes in the hashes of its moves.
pub fn rules(space: &mut dyn Space) -> u64 {
    let mut depths = vec![0; space.found()];
    let graph = Graph::explore(space, 0, &|graph| graph.nodes.len() < MOST_STATES);
    for (state, node) in graph.nodes.iter().enumerate() {
        let found = graph.targets[node.edges.clone()].iter().map(|&to| to + 1).max().unwrap_or(0);
        depths.resize(depths.len().max(found), depths[state] + 1);
    }
    let partial_layer = depths.get(graph.nodes.len()).copied().unwrap_or(u64::MAX);
    let nodes = &graph.nodes[..depths.partition_point(|&depth| depth < partial_layer)];

    let mut hashes = depths;
    for _ in 0..ROUNDS {
        let of_move = |edge: usize| {
            let mut hash = Fingerprint::default();
            hash.add(&space.cost(edge).map(ToString::to_string).unwrap_or_default());
            hash.add_number(hashes[graph.targets[edge]]);
            hash.0.finish()
        };
        let next = Vec::from_iter(nodes.iter().zip(&hashes).map(|(node, &own)| {
            let mut hash = Fingerprint::of_set(own, node.edges.clone().map(of_move).collect());
            hash.add_number(node.is_goal.into());
            hash.0.finish()
        }));
        hashes[..nodes.len()].copy_from_slice(&next);
    }
    Fingerprint::of_set(0, hashes[..nodes.len()].to_vec()).0.finish()
}
