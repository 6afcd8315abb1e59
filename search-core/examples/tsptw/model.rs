//! The travelling salesman with time windows, as a model.

use std::hash::Hash;

use search_core::{Dominance, Heuristic, StepCost, Successors, Termination};

use crate::nodes::Nodes;

const DEPOT: usize = 0;

/// Arriving before `earliest` means waiting. Arriving after `latest` is not allowed.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub earliest: u64,
    pub latest: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Visit {
    pub node: usize,
    pub time: u64,
    /// The depot is among these until the tour is back there.
    pub unvisited: Nodes,
}

#[derive(Debug)]
pub struct Tsptw {
    travel: Vec<Vec<u64>>,
    /// Travel times by way of any other nodes. A detour can be quicker than the direct way.
    quickest: Vec<Vec<u64>>,
    windows: Vec<Window>,
    /// For each node, the nodes that cannot come before it.
    must_follow: Vec<Nodes>,
    /// For each node, the nodes that are out of reach if the tour leaves it at its latest time.
    at_risk: Vec<Nodes>,
    /// For each node, the shortest leg by which a tour can enter it.
    cheapest_in: Vec<u64>,
    /// For each node, the shortest leg by which a tour can leave it.
    cheapest_out: Vec<u64>,
}

impl Tsptw {
    /// `travel` is a square matrix with a row for each window, and at most `MOST_NODES` rows.
    pub fn new(travel: Vec<Vec<u64>>, windows: Vec<Window>) -> Self {
        let (nodes, quickest) = (0..windows.len(), floyd_warshall(travel.clone()));
        let others = |node: usize| nodes.clone().filter(move |&other| other != node);
        let is_late = |time, from: usize, to: usize| time + quickest[from][to] > windows[to].latest;
        let must_follow = Vec::from_iter(nodes.clone().map(|node| {
            Nodes::from_iter(
                others(node).filter(|&other| is_late(windows[other].earliest, other, node)),
            )
        }));
        let at_risk = Vec::from_iter(nodes.clone().map(|node| {
            Nodes::from_iter(
                others(node).filter(|&other| is_late(windows[node].latest, node, other)),
            )
        }));

        // No tour has a leg that arrives too late, or that skips a node which must come between.
        let leg = |from: usize, to: usize| {
            let is_possible = from == DEPOT
                || windows[from].earliest + travel[from][to] <= windows[to].latest
                    && !must_follow[from].without(DEPOT).iter().any(|via| must_follow[via].has(to));
            is_possible.then_some(travel[from][to])
        };
        let cheapest = |leg: &dyn Fn(usize, usize) -> Option<u64>| {
            let least = |node| others(node).filter_map(|other| leg(node, other)).min();
            nodes.clone().map(|node| least(node).unwrap_or(0)).collect()
        };
        let (cheapest_in, cheapest_out) = (cheapest(&|to, from| leg(from, to)), cheapest(&leg));
        Self { travel, quickest, windows, must_follow, at_risk, cheapest_in, cheapest_out }
    }

    /// The tour leaves the depot when its window opens.
    pub fn start(&self) -> Visit {
        Visit {
            node: DEPOT,
            time: self.windows[DEPOT].earliest,
            unvisited: (0..self.windows.len()).collect(),
        }
    }

    /// The state after going on to `node`, unless that misses a window, now or later.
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

fn floyd_warshall(mut times: Vec<Vec<u64>>) -> Vec<Vec<u64>> {
    for via in 0..times.len() {
        let onward = times[via].clone();
        for row in &mut times {
            let to_via = row[via];
            for (time, rest) in row.iter_mut().zip(&onward) {
                *time = (to_via + rest).min(*time);
            }
        }
    }
    times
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
    type Cost = u64;

    fn step_cost(&self, from: &Visit, _: &usize, to: &Visit) -> u64 {
        self.travel[from.node][to.node]
    }
}

impl Heuristic for Tsptw {
    /// The larger of two lower bounds. The tour must still enter every unvisited node. It must also
    /// leave the current node, and every unvisited node except the depot.
    fn estimate(&self, visit: &Visit) -> u64 {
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
