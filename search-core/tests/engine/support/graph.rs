//! A list of edges as a model with every trait.

use std::fmt;
use std::hash::Hash;
use std::iter::Sum;

use search_core::{
    Cost, DenseIndex, Dominance, Goals, Heuristic, Path, Predecessors, StepCost, Successors,
    Termination,
};

/// Node numbers, with the numbers of the edges between them.
pub type Route<C = u32> = Path<usize, usize, C>;

/// An action is the number of an edge, which tells parallel edges apart.
#[derive(Clone)]
pub struct Graph<C = u32> {
    pub starts: Vec<usize>,
    pub goals: Vec<usize>,
    pub dead_ends_are_goals: bool,
    /// One for each node.
    pub estimates: Vec<C>,
    edges: Vec<(usize, usize, C)>,
    outgoing: Vec<Vec<usize>>,
    incoming: Vec<Vec<usize>>,
}

impl<C: Cost> Graph<C> {
    /// The trip from node 0 to the last node, with every estimate zero.
    pub fn new(nodes: usize, edges: impl IntoIterator<Item = (usize, usize, C)>) -> Self {
        let edges = Vec::from_iter(edges);
        let (mut outgoing, mut incoming) = (vec![Vec::new(); nodes], vec![Vec::new(); nodes]);
        for (edge, &(from, to, _)) in edges.iter().enumerate() {
            outgoing[from].push(edge);
            incoming[to].push(edge);
        }
        Self {
            starts: vec![0],
            goals: vec![nodes - 1],
            dead_ends_are_goals: false,
            estimates: vec![C::default(); nodes],
            edges,
            outgoing,
            incoming,
        }
    }

    /// One edge after another.
    pub fn chain(costs: &[C]) -> Self {
        Self::new(costs.len() + 1, costs.iter().enumerate().map(|(at, &cost)| (at, at + 1, cost)))
    }

    pub fn starting_at(self, starts: &[usize]) -> Self {
        Self { starts: starts.to_vec(), ..self }
    }

    pub fn ending_at(self, goals: &[usize]) -> Self {
        Self { goals: goals.to_vec(), ..self }
    }

    pub fn ending_at_dead_ends(self) -> Self {
        Self { dead_ends_are_goals: true, ..self }
    }

    pub fn estimating(self, estimates: &[C]) -> Self {
        Self { estimates: estimates.to_vec(), ..self }
    }

    /// The same trip, with every cost and estimate converted.
    pub fn map<D: Cost>(&self, convert: impl Fn(C) -> D) -> Graph<D> {
        let edges = self.edges.iter().map(|&(from, to, cost)| (from, to, convert(cost)));
        Graph {
            starts: self.starts(),
            goals: self.goals.clone(),
            dead_ends_are_goals: self.dead_ends_are_goals,
            estimates: self.estimates.iter().map(|&estimate| convert(estimate)).collect(),
            ..Graph::new(self.nodes(), edges)
        }
    }

    pub fn with_unit_costs(&self) -> Graph {
        self.map(|_| 1).estimating(&vec![0; self.nodes()])
    }

    pub fn nodes(&self) -> usize {
        self.outgoing.len()
    }

    pub fn edges(&self) -> &[(usize, usize, C)] {
        &self.edges
    }

    pub fn starts(&self) -> Vec<usize> {
        self.starts.clone()
    }

    /// The number, target and cost of each edge from `node`.
    pub fn exits(&self, node: usize) -> impl Iterator<Item = (usize, usize, C)> {
        self.outgoing[node].iter().map(|&edge| (edge, self.edges[edge].1, self.edges[edge].2))
    }

    pub fn is_goal(&self, node: usize) -> bool {
        self.goals.contains(&node) || self.dead_ends_are_goals && self.outgoing[node].is_empty()
    }

    /// Checks that `path` follows edges from a start, and adds up their costs.
    #[track_caller]
    pub fn replay<D: Cost>(&self, path: &Route<D>) -> C
    where
        C: Sum,
    {
        assert!(self.starts.contains(path.start()), "{path:?} has no proper start");
        assert_eq!(path.states().len(), path.actions().len() + 1);
        for (&edge, ends) in path.actions().iter().zip(path.states().windows(2)) {
            let (from, to, _) = self.edges[edge];
            assert_eq!([from, to], ends, "{path:?} leaves the edges");
        }
        path.actions().iter().map(|&edge| self.edges[edge].2).sum()
    }

    /// Whether `path` ends at the first goal that it meets.
    pub fn is_solved_by<D: Cost>(&self, path: &Route<D>) -> bool {
        path.states().iter().position(|&node| self.is_goal(node)) == Some(path.len())
    }
}

impl<C: Cost> Successors for Graph<C> {
    type State = usize;
    type Action = usize;

    fn successors(&self, &node: &usize) -> impl IntoIterator<Item = (usize, usize)> {
        self.outgoing[node].iter().map(|&edge| (edge, self.edges[edge].1))
    }
}

impl<C: Cost> Predecessors for Graph<C> {
    fn predecessors(&self, &node: &usize) -> impl IntoIterator<Item = (usize, usize)> {
        self.incoming[node].iter().map(|&edge| (edge, self.edges[edge].0))
    }
}

impl<C: Cost> Termination for Graph<C> {
    fn is_terminal(&self, node: &usize) -> bool {
        self.goals.contains(node)
    }

    fn dead_ends_are_terminal(&self) -> bool {
        self.dead_ends_are_goals
    }
}

impl<C: Cost> Goals for Graph<C> {
    fn goals(&self) -> impl IntoIterator<Item = usize> {
        (0..self.nodes()).filter(|&node| self.is_goal(node))
    }
}

impl<C: Cost> StepCost for Graph<C> {
    type Cost = C;

    fn step_cost(&self, _: &usize, &edge: &usize, _: &usize) -> C {
        self.edges[edge].2
    }
}

impl<C: Cost> Heuristic for Graph<C> {
    fn estimate(&self, &node: &usize) -> C {
        self.estimates[node]
    }
}

impl<C: Cost> DenseIndex for Graph<C> {
    fn index_bound(&self) -> usize {
        self.nodes()
    }

    fn index(&self, &node: &usize) -> usize {
        node
    }
}

/// A node dominates only itself. All nodes share a few keys, so that the store has to compare them.
impl<C: Cost> Dominance for Graph<C> {
    fn key(&self, node: &usize) -> impl Hash + Eq {
        node / 4
    }

    fn dominates(&self, node: &usize, other: &usize) -> bool {
        node == other
    }
}

/// One line, since proptest prints a failing input with `{:#?}`.
impl<C: Cost> fmt::Debug for Graph<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { edges, starts, goals, dead_ends_are_goals, estimates, .. } = self;
        let dead_ends = if *dead_ends_are_goals { " or a dead end" } else { "" };
        write!(f, "{edges:?} from {starts:?} to {goals:?}{dead_ends}, estimating {estimates:?}")
    }
}
