//! A* on a 512×512 grid with costs from 1 to 9 and a quarter of its cells blocked.

use petgraph::graph::{DiGraph, NodeIndex};
use search_core::{
    AStar, DenseIndex, Heuristic, Searcher, Solves, StepCost, Successors, Termination,
};

use crate::common::{Dice, Entry, NO_PATH, Race, Timed, cost_of, timed};

pub const RACES: &[Race] = &[
    Race {
        name: "A*, weighted grid, indexed states",
        entries: &[
            Entry("AStar::dense", || ours(AStar::dense())),
            Entry("pathfinding::astar", pathfinding),
            Entry("petgraph::algo::astar", petgraph),
        ],
    },
    Race {
        name: "A*, weighted grid, hashed states",
        entries: &[
            Entry("AStar::new", || ours(AStar::new())),
            Entry("pathfinding::astar", pathfinding),
        ],
    },
];

const SIDE: u32 = 512;
const CELLS: usize = (SIDE * SIDE) as usize;
const QUERIES: usize = 100;

/// The cost of entering each cell, or 0 if it is blocked, as the whole border is.
struct Terrain(Vec<u8>);

struct Route<'a> {
    terrain: &'a Terrain,
    start: u32,
    goal: u32,
}

impl Terrain {
    fn new() -> Self {
        let mut dice = Dice(0x5EED_0001);
        let cost = |cell: u32| {
            let is_inside = [cell % SIDE, cell / SIDE].iter().all(|at| (1..SIDE - 1).contains(at));
            if is_inside && dice.below(4) > 0 { 1 + dice.below(9) as u8 } else { 0 }
        };
        Self((0..SIDE * SIDE).map(cost).collect())
    }

    fn routes(&self) -> Vec<Route<'_>> {
        let mut dice = Dice(0x5EED_0002);
        let cells = std::iter::repeat_with(|| dice.below(CELLS)).filter(|&cell| self.0[cell] > 0);
        let ends: Vec<_> = cells.take(2 * QUERIES).map(|cell| cell as u32).collect();
        ends.chunks(2).map(|ends| Route { terrain: self, start: ends[0], goal: ends[1] }).collect()
    }

    /// The open neighbours, each with its cost.
    #[inline]
    fn moves(&self, cell: u32) -> impl Iterator<Item = (u32, u32)> + use<'_> {
        let around = [cell - SIDE, cell - 1, cell + 1, cell + SIDE].into_iter();
        around.map(|next| (next, u32::from(self.0[next as usize]))).filter(|&(_, cost)| cost > 0)
    }
}

impl Successors for Route<'_> {
    type State = u32;
    type Action = ();

    #[inline]
    fn successors(&self, &cell: &u32) -> impl IntoIterator<Item = ((), u32)> {
        self.terrain.moves(cell).map(|(next, _)| ((), next))
    }
}

impl Termination for Route<'_> {
    fn is_terminal(&self, &cell: &u32) -> bool {
        cell == self.goal
    }
}

impl StepCost for Route<'_> {
    type Cost = u32;

    fn step_cost(&self, _: &u32, (): &(), &to: &u32) -> u32 {
        self.terrain.0[to as usize].into()
    }
}

impl Heuristic for Route<'_> {
    fn estimate(&self, &cell: &u32) -> u32 {
        (cell % SIDE).abs_diff(self.goal % SIDE) + (cell / SIDE).abs_diff(self.goal / SIDE)
    }
}

impl DenseIndex for Route<'_> {
    fn index_bound(&self) -> usize {
        CELLS
    }

    fn index(&self, &cell: &u32) -> usize {
        cell as usize
    }
}

fn ours<E: for<'a> Solves<Route<'a>, Cost = u32>>(mut astar: Searcher<E>) -> Timed {
    let terrain = Terrain::new();
    let routes = terrain.routes();
    timed(|| routes.iter().map(|route| cost_of(astar.run(route, route.start))).collect())
}

fn pathfinding() -> Timed {
    let terrain = Terrain::new();
    let routes = terrain.routes();
    let solve = |route: &Route<'_>| {
        let moves = |&cell: &u32| terrain.moves(cell);
        pathfinding::prelude::astar(
            &route.start,
            moves,
            |cell| route.estimate(cell),
            |cell| route.is_terminal(cell),
        )
    };
    timed(|| {
        routes.iter().map(|route| solve(route).map_or(NO_PATH, |(_, cost)| cost.into())).collect()
    })
}

fn petgraph() -> Timed {
    let terrain = Terrain::new();
    let routes = terrain.routes();
    let open = (0..SIDE * SIDE).filter(|&cell| terrain.0[cell as usize] > 0);
    let edges =
        open.flat_map(|cell| terrain.moves(cell).map(move |(next, cost)| (cell, next, cost)));
    let graph = DiGraph::<(), u32>::from_edges(edges);
    let solve = |route: &Route<'_>| {
        let cell = |node: NodeIndex| node.index() as u32;
        let (is_goal, estimate) =
            (|node| route.is_terminal(&cell(node)), |node| route.estimate(&cell(node)));
        petgraph::algo::astar(&graph, route.start.into(), is_goal, |edge| *edge.weight(), estimate)
    };
    timed(|| {
        routes.iter().map(|route| solve(route).map_or(NO_PATH, |(cost, _)| cost.into())).collect()
    })
}
