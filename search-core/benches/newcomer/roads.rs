//! A petgraph graph of 500×500 junctions, with roads of lengths up to 30,000 between neighbours.

use petgraph::graph::{DiGraph, NodeIndex};
use search_core::{Dijkstra, from_graph};

use crate::common::{Dice, Entry, NO_PATH, Race, Timed, cost_of, timed};

pub const RACES: &[Race] = &[Race {
    name: "Dijkstra, from_graph",
    entries: &[
        Entry("Dijkstra", || {
            race(|roads, from, to| {
                let trip = from_graph(roads)
                    .with_goal(|&junction| junction == to)
                    .with_cost(|_, road, _| *road.weight());
                cost_of(Dijkstra::new().run(&trip, from))
            })
        }),
        Entry("petgraph::algo::dijkstra", || {
            race(|roads, from, to| {
                let lengths =
                    petgraph::algo::dijkstra(roads, from, Some(to), |road| *road.weight());
                lengths.get(&to).map_or(NO_PATH, |&length| length.into())
            })
        }),
    ],
}];

const SIDE: u32 = 500;

fn race(solve: impl Fn(&DiGraph<(), u32>, NodeIndex, NodeIndex) -> f64) -> Timed {
    let mut dice = Dice(0x5EED_0014);
    let mut edges = Vec::new();
    for here in 0..SIDE * SIDE {
        let east = (here % SIDE + 1 < SIDE).then_some(here + 1);
        let south = (here / SIDE + 1 < SIDE).then_some(here + SIDE);
        for there in east.into_iter().chain(south) {
            let length = 1 + dice.below(30_000) as u32;
            edges.extend([(here, there, length), (there, here, length)]);
        }
    }
    let roads = DiGraph::from_edges(edges);
    let mut junction = || NodeIndex::new(dice.below(roads.node_count()));
    let trips: Vec<_> = (0..15).map(|_| (junction(), junction())).collect();
    timed(|| trips.into_iter().map(|(from, to)| solve(&roads, from, to)).collect())
}
