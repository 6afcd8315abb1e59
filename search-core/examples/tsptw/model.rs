//! The travelling salesman with time windows, as a model.

use std::hash::Hash;

use search_core::{Dominance, Heuristic, StepCost, Successors, Termination};

pub const MOST_NODES: usize = 256;
const DEPOT: usize = 0;

/// Arriving before `earliest` means waiting. Arriving after `latest` is not allowed.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub earliest: u32,
    pub latest: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Visit {
    pub node: usize,
    pub time: u32,
    /// The depot is among these until the tour is back there.
    pub unvisited: Nodes,
}

#[derive(Debug)]
pub struct Tsptw {
    travel: Vec<Vec<u32>>,
    /// Travel times by way of any other nodes. A detour can be quicker than the direct way.
    quickest: Vec<Vec<u32>>,
    windows: Vec<Window>,
    /// For each node, those that cannot come before it.
    must_follow: Vec<Nodes>,
    /// For each node, those that are out of reach after it at its latest.
    at_risk: Vec<Nodes>,
    cheapest_in: Vec<u32>,
    cheapest_out: Vec<u32>,
}

impl Tsptw {
    /// `travel` is a square matrix with a row for each window, and [`MOST_NODES`] rows at most.
    pub fn new(travel: Vec<Vec<u32>>, windows: Vec<Window>) -> Self {
        let nodes = 0..windows.len();
        let mut quickest = travel.clone();
        for via in nodes.clone() {
            let onward = quickest[via].clone();
            for row in &mut quickest {
                let to_via = row[via];
                row.iter_mut()
                    .zip(&onward)
                    .for_each(|(time, rest)| *time = (to_via + rest).min(*time));
            }
        }
        let cheapest = |leg: &dyn Fn(usize, usize) -> u32| {
            let others = |node| nodes.clone().filter(move |&other| other != node);
            let least = |node| others(node).map(|other| leg(node, other)).min().unwrap_or(0);
            nodes.clone().map(least).collect()
        };
        let cheapest_in = cheapest(&|node, other| travel[other][node]);
        let cheapest_out = cheapest(&|node, other| travel[node][other]);
        let related = |holds: &dyn Fn(usize, usize) -> bool| {
            let set =
                |node| nodes.clone().filter(|&other| other != node && holds(node, other)).collect();
            nodes.clone().map(set).collect()
        };
        let is_late = |time, from: usize, to: usize| time + quickest[from][to] > windows[to].latest;
        let must_follow = related(&|node, other| is_late(windows[other].earliest, other, node));
        let at_risk = related(&|node, other| is_late(windows[node].latest, node, other));
        Self { travel, quickest, windows, must_follow, at_risk, cheapest_in, cheapest_out }
    }

    pub fn start(&self) -> Visit {
        Visit { node: DEPOT, time: 0, unvisited: (0..self.windows.len()).collect() }
    }

    /// Going on to `node`, if that misses no window, now or later.
    fn visit(&self, from: &Visit, node: usize) -> Option<Visit> {
        let (window, unvisited) = (self.windows[node], from.unvisited.without(node));
        let time = window.earliest.max(from.time + self.travel[from.node][node]);
        let is_in_reach =
            |later: usize| time + self.quickest[node][later] <= self.windows[later].latest;
        let is_allowed = (node != DEPOT || unvisited.is_empty())
            && time <= window.latest
            && unvisited.and(self.at_risk[node]).iter().all(is_in_reach);
        is_allowed.then_some(Visit { node, time, unvisited })
    }
}

impl Successors for Tsptw {
    type State = Visit;
    type Action = usize;

    fn successors(&self, from: &Visit) -> impl IntoIterator<Item = (usize, Visit)> {
        let free = |set: Nodes, node| set.minus(self.must_follow[node]);
        from.unvisited
            .iter()
            .fold(from.unvisited, free)
            .iter()
            .filter_map(move |node| Some((node, self.visit(from, node)?)))
    }
}

impl Termination for Tsptw {
    fn is_terminal(&self, visit: &Visit) -> bool {
        visit.unvisited.is_empty()
    }
}

impl StepCost for Tsptw {
    type Cost = u32;

    fn step_cost(&self, from: &Visit, _: &usize, to: &Visit) -> u32 {
        self.travel[from.node][to.node]
    }
}

impl Heuristic for Tsptw {
    /// Each unvisited node is yet to be entered. Each is yet to be left too, but with this node in
    /// place of the depot.
    fn estimate(&self, visit: &Visit) -> u32 {
        let (mut entering, mut leaving) = (0, self.cheapest_out[visit.node]);
        for node in visit.unvisited.iter() {
            entering += self.cheapest_in[node];
            leaving += self.cheapest_out[node];
        }
        entering.max(leaving - self.cheapest_out[DEPOT])
    }
}

impl Dominance for Tsptw {
    fn key(&self, visit: &Visit) -> impl Hash + Eq {
        (visit.node, visit.unvisited)
    }

    fn dominates(&self, visit: &Visit, other: &Visit) -> bool {
        visit.time <= other.time
    }
}

/// A set of nodes.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Nodes([u64; MOST_NODES / 64]);

impl Nodes {
    fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    fn minus(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    fn without(mut self, node: usize) -> Self {
        self.0[node / 64] &= !(1 << (node % 64));
        self
    }

    fn is_empty(self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    fn iter(self) -> impl Iterator<Item = usize> {
        let (mut word, mut bits) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let node = 64 * word + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(node)
        })
    }
}

impl FromIterator<usize> for Nodes {
    fn from_iter<I: IntoIterator<Item = usize>>(nodes: I) -> Self {
        let mut set = Self::default();
        nodes.into_iter().for_each(|node| set.0[node / 64] |= 1 << (node % 64));
        set
    }
}

impl std::fmt::Debug for Nodes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
