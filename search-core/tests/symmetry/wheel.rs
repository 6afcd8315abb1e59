//! Random models with a rotational symmetry.

use std::hash::{Hash, Hasher};

use proptest::collection::vec;
use proptest::prelude::*;
use search_core::{
    DenseIndex, Dominance, Goals, Heuristic, Path, Predecessors, StepCost, Successors, Termination,
};

/// A wheel of identical sectors, each with a copy of one graph. An edge may lead to another sector.
///
/// Each sector lists its moves in another order, and has actions of its own. A move's cost depends on
/// the sectors of both its ends. So a path goes wrong wherever a mirror image stands in for a state.
#[derive(Clone, Debug)]
pub struct Wheel {
    nodes: usize,
    sectors: usize,
    edges: Vec<Edge>,
    starts: Vec<(usize, usize)>,
    symmetry: Declared,
}

/// How the model tells a search of its symmetry.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Declared {
    Not,
    ByForm,
    ByEq,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    from: usize,
    to: usize,
    turn: usize,
    toll: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub node: usize,
    pub sector: usize,
    eq_ignores_sector: bool,
}

impl Spot {
    fn identity(&self) -> (usize, usize) {
        (self.node, if self.eq_ignores_sector { 0 } else { self.sector })
    }

    fn place(&self) -> (usize, usize) {
        (self.node, self.sector)
    }
}

impl PartialEq for Spot {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Spot {}

impl Hash for Spot {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ride {
    edge: usize,
    from_sector: usize,
}

/// Wheels in which node 0 is the goal. Every move costs at least one.
pub fn wheels(most_nodes: usize) -> impl Strategy<Value = Wheel> {
    (2..=most_nodes, 2..=4usize).prop_flat_map(|(nodes, sectors)| {
        let edge = (0..nodes, 0..nodes, 0..sectors, 1..3u32)
            .prop_map(|(from, to, turn, toll)| Edge { from, to, turn, toll });
        (vec(edge, nodes..=3 * nodes), vec((1..nodes, 0..sectors), 1..3)).prop_map(
            move |(edges, starts)| Wheel { nodes, sectors, edges, starts, symmetry: Declared::Not },
        )
    })
}

impl Wheel {
    /// The same wheel without the edges that could close a cycle.
    pub fn downhill(mut self) -> Self {
        self.edges.retain(|edge| edge.to < edge.from);
        self
    }

    pub fn declared(&self, symmetry: Declared) -> Self {
        Self { symmetry, ..self.clone() }
    }

    pub fn spot(&self, node: usize, sector: usize) -> Spot {
        let eq_ignores_sector = self.symmetry == Declared::ByEq;
        Spot { node, sector: sector % self.sectors, eq_ignores_sector }
    }

    pub fn starts(&self) -> Vec<Spot> {
        self.starts.iter().map(|&(node, sector)| self.spot(node, sector)).collect()
    }

    /// Checks that `path` leads from a start by real moves, and gives the sum of their costs.
    pub fn replay<C: search_core::Cost>(&self, path: &Path<Spot, Ride, C>) -> u32 {
        assert!(self.starts.contains(&path.start().place()), "{path:?} has a false start");
        let steps = path.states().windows(2).zip(path.actions());
        let cost_of = |(ends, action): (&[Spot], &Ride)| {
            let mut moves = self.successors(&ends[0]).into_iter();
            let is_real = moves.any(|(ride, to)| ride == *action && to.place() == ends[1].place());
            assert!(is_real, "{path:?} does not replay");
            self.step_cost(&ends[0], action, &ends[1])
        };
        steps.map(cost_of).sum()
    }
}

impl Successors for Wheel {
    type State = Spot;
    type Action = Ride;

    fn successors(&self, at: &Spot) -> impl IntoIterator<Item = (Ride, Spot)> {
        let edges = self.edges.iter().enumerate().filter(|(_, edge)| edge.from == at.node);
        let mut moves = Vec::from_iter(edges.map(|(index, edge)| {
            (
                Ride { edge: index, from_sector: at.sector },
                self.spot(edge.to, at.sector + edge.turn),
            )
        }));
        let shift = at.sector % moves.len().max(1);
        moves.rotate_left(shift);
        moves
    }

    fn canonical_form(&self) -> Option<impl Fn(&Spot) -> Spot> {
        (self.symmetry == Declared::ByForm).then_some(|at: &Spot| self.spot(at.node, at.node))
    }
}

impl Predecessors for Wheel {
    fn predecessors(&self, at: &Spot) -> impl IntoIterator<Item = (Ride, Spot)> {
        let edges = self.edges.iter().enumerate().filter(|(_, edge)| edge.to == at.node);
        edges.map(|(index, edge)| {
            let from = self.spot(edge.from, at.sector + self.sectors - edge.turn);
            (Ride { edge: index, from_sector: from.sector }, from)
        })
    }
}

impl Termination for Wheel {
    fn is_terminal(&self, at: &Spot) -> bool {
        at.node == 0
    }
}

impl Goals for Wheel {
    fn goals(&self) -> impl IntoIterator<Item = Spot> {
        (0..self.sectors).map(|sector| self.spot(0, sector))
    }
}

impl StepCost for Wheel {
    type Cost = u32;

    fn step_cost(&self, from: &Spot, ride: &Ride, to: &Spot) -> u32 {
        let turn = (to.sector + self.sectors - from.sector) % self.sectors;
        self.edges[ride.edge].toll + turn as u32 % 2
    }
}

impl Heuristic for Wheel {
    fn estimate(&self, at: &Spot) -> u32 {
        let tolls = self.edges.iter().filter(|edge| edge.from == at.node).map(|edge| edge.toll);
        tolls.min().filter(|_| at.node != 0).unwrap_or(0)
    }
}

impl DenseIndex for Wheel {
    fn index_bound(&self) -> usize {
        self.nodes * self.sectors
    }

    fn index(&self, at: &Spot) -> usize {
        let (node, sector) = at.identity();
        node * self.sectors + sector
    }
}

impl Dominance for Wheel {
    fn key(&self, at: &Spot) -> impl Hash + Eq {
        at.node
    }

    fn dominates(&self, at: &Spot, other: &Spot) -> bool {
        at.identity() >= other.identity()
    }
}
