//! Many answers from one map: its cheapest paths, and trips between many pairs of junctions.

use petgraph::graph::{DiGraph, NodeIndex};
use search_core::{AStar, Dijkstra, Landmarks, from_fn, from_graph};

use crate::common::{Dice, Entry, NO_PATH, Race, Timed, cost_of, timed};

pub const RACES: &[Race] = &[
    Race {
        name: "The 60 cheapest paths across a grid",
        entries: &[
            Entry("shortest_paths", || {
                race_paths(|field| {
                    let crossing =
                        from_fn(|&cell: &Cell| field.steps(cell).map(|(to, cost)| (cost, to)))
                            .with_goal(|&cell| cell == CORNER)
                            .with_cost(|_, &cost, _| cost);
                    let mut dijkstra = Dijkstra::new();
                    let paths = dijkstra.start(&crossing, [(0, 0)]).shortest_paths().take(PATHS);
                    paths.map(|path| path.unwrap().cost()).collect()
                })
            }),
            Entry("pathfinding::yen", || {
                race_paths(|field| {
                    let steps = |&cell: &Cell| field.steps(cell);
                    let paths =
                        pathfinding::prelude::yen(&(0, 0), steps, |&cell| cell == CORNER, PATHS);
                    paths.into_iter().map(|(_, cost)| cost).collect()
                })
            }),
        ],
    },
    Race {
        name: "1,000 trips with 16 landmarks, set-up included",
        entries: &[
            Entry("AStar with Landmarks", || {
                race_trips(|roads, trips| {
                    let map = from_graph(roads).with_cost(|_, road, _| *road.weight());
                    let landmarks = Landmarks::new(&map, roads.node_indices(), 16).unwrap();
                    let length = |&(from, to): &Trip| {
                        let trip = map.clone().with_goal(|&junction| junction == to);
                        cost_of(
                            AStar::new().run(&trip.with_heuristic(landmarks.towards(&to)), from),
                        )
                    };
                    trips.iter().map(length).collect()
                })
            }),
            Entry("petgraph::algo::dijkstra", || {
                race_trips(|roads, trips| {
                    let length = |&(from, to): &Trip| {
                        let lengths =
                            petgraph::algo::dijkstra(roads, from, Some(to), |road| *road.weight());
                        lengths.get(&to).map_or(NO_PATH, |&length| length.into())
                    };
                    trips.iter().map(length).collect()
                })
            }),
        ],
    },
];

type Cell = (usize, usize);
type Trip = (NodeIndex, NodeIndex);

const PATHS: usize = 60;
const CORNER: Cell = (39, 39);

/// What it costs to enter each cell of a square.
struct Field(Vec<Vec<u32>>);

impl Field {
    fn new(side: usize, dearest: usize, dice: &mut Dice) -> Self {
        let mut row = || (0..side).map(|_| 1 + dice.below(dearest) as u32).collect();
        Self((0..side).map(|_| row()).collect())
    }

    fn steps(&self, (x, y): Cell) -> impl Iterator<Item = (Cell, u32)> {
        let around = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        around.into_iter().filter_map(|(x, y)| Some(((x, y), *self.0.get(y)?.get(x)?)))
    }
}

/// `yen` misses some paths, so just the number of paths and the first cost are compared.
fn race_paths(costs: impl Fn(&Field) -> Vec<u32>) -> Timed {
    let mut dice = Dice(0x5EED_0060);
    let fields = Vec::from_iter((0..20).map(|_| Field::new(CORNER.0 + 1, 9, &mut dice)));
    let answers = |costs: Vec<u32>| [costs.len() as f64, costs[0].into()];
    timed(|| fields.iter().map(costs).flat_map(answers).collect())
}

fn race_trips(lengths: impl Fn(&DiGraph<(), u32>, &[Trip]) -> Vec<f64>) -> Timed {
    const SIDE: usize = 60;
    let mut dice = Dice(0x5EED_0016);
    let (field, id) = (Field::new(SIDE, 1_000, &mut dice), |(x, y)| NodeIndex::new(y * SIDE + x));
    let cells = (0..SIDE * SIDE).map(|cell| (cell % SIDE, cell / SIDE));
    let roads = DiGraph::from_edges(
        cells.flat_map(|from| field.steps(from).map(move |(to, cost)| (id(from), id(to), cost))),
    );
    let mut junction = || NodeIndex::new(dice.below(SIDE * SIDE));
    let trips = Vec::from_iter((0..1_000).map(|_| (junction(), junction())));
    timed(|| lengths(&roads, &trips))
}
