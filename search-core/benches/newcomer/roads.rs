//! petgraph graphs of 250,000 junctions and a million roads, of lengths up to 30,000.

use petgraph::graph::{DiGraph, NodeIndex};
use search_core::{DenseIndex, Dijkstra, StepCost, Termination, from_graph};

use crate::common::{Dice, Entry, NO_PATH, Race, Timed, cost_of, timed};

pub const RACES: &[Race] = &[
    Race {
        name: "Dijkstra, from_graph, a lattice",
        entries: &[
            Entry("Dijkstra", || race(lattice, ours)),
            Entry("petgraph::algo::dijkstra", || race(lattice, petgraph)),
        ],
    },
    Race {
        name: "Dijkstra, from_graph, random roads",
        entries: &[
            Entry("Dijkstra", || race(random, ours)),
            Entry("petgraph::algo::dijkstra", || race(random, petgraph)),
        ],
    },
    Race {
        name: "Dijkstra::dense, from_graph, a lattice",
        entries: &[
            Entry("Dijkstra::dense", || race(lattice, dense)),
            Entry("petgraph::algo::dijkstra", || race(lattice, petgraph)),
        ],
    },
    Race {
        name: "Dijkstra::dense, from_graph, random roads",
        entries: &[
            Entry("Dijkstra::dense", || race(random, dense)),
            Entry("petgraph::algo::dijkstra", || race(random, petgraph)),
        ],
    },
];

const SIDE: u32 = 500;
const JUNCTIONS: u32 = SIDE * SIDE;

type Roads = DiGraph<(), u32>;

/// The two junctions that `here` builds two-way roads to.
type Layout = fn(here: u32, &mut Dice) -> [u32; 2];

fn lattice(here: u32, _: &mut Dice) -> [u32; 2] {
    [1, SIDE].map(|step| (here + step) % JUNCTIONS)
}

fn random(_: u32, dice: &mut Dice) -> [u32; 2] {
    [(); 2].map(|()| dice.below(JUNCTIONS as usize) as u32)
}

fn trip(
    roads: &Roads,
    to: NodeIndex,
) -> impl Termination<State = NodeIndex> + StepCost<Cost = u32> + DenseIndex {
    from_graph(roads)
        .with_goal(move |&junction| junction == to)
        .with_cost(|_, road, _| *road.weight())
}

fn ours(roads: &Roads, from: NodeIndex, to: NodeIndex) -> f64 {
    cost_of(Dijkstra::new().run(&trip(roads, to), from))
}

fn dense(roads: &Roads, from: NodeIndex, to: NodeIndex) -> f64 {
    cost_of(Dijkstra::dense().run(&trip(roads, to), from))
}

fn petgraph(roads: &Roads, from: NodeIndex, to: NodeIndex) -> f64 {
    let lengths = petgraph::algo::dijkstra(roads, from, Some(to), |road| *road.weight());
    lengths.get(&to).map_or(NO_PATH, |&length| length.into())
}

fn race(layout: Layout, solve: impl Fn(&Roads, NodeIndex, NodeIndex) -> f64) -> Timed {
    let mut dice = Dice(0x5EED_0014);
    let mut edges = Vec::new();
    for here in 0..JUNCTIONS {
        for there in layout(here, &mut dice) {
            let length = 1 + dice.below(30_000) as u32;
            edges.extend([(here, there, length), (there, here, length)]);
        }
    }
    let roads = Roads::from_edges(edges);
    let mut junction = || NodeIndex::new(dice.below(roads.node_count()));
    let trips: Vec<_> = (0..8).map(|_| (junction(), junction())).collect();
    timed(|| trips.into_iter().map(|(from, to)| solve(&roads, from, to)).collect())
}
