//! An explored state space as a petgraph graph.

use std::collections::{HashMap, HashSet};

use foldhash::fast::RandomState;
use petgraph::graph::{DiGraph, NodeIndex};

use super::observer::Observer;
use crate::model::State;

/// An observer that builds a graph of what a search explores: a node for each state, in the order
/// met, and an edge for each move.
///
/// ```
/// use search_core::{Bfs, GraphRecorder, from_fn};
///
/// let clock = from_fn(|&hour: &u8| [("tick", (hour + 1) % 12)]);
/// let mut recorder = GraphRecorder::new();
/// Bfs::new().start(&clock, [0]).observe(&mut recorder).census()?;
///
/// let graph = recorder.into_graph();
/// assert_eq!((graph.node_count(), graph.edge_count()), (12, 12));
/// assert!(petgraph::algo::is_cyclic_directed(&graph));
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct GraphRecorder<S, A> {
    graph: DiGraph<S, A>,
    nodes: HashMap<S, NodeIndex, RandomState>,
    /// The pairs of nodes that earlier expansions have joined. A search may expand a state twice,
    /// and its edges must not be added again.
    joined: HashSet<[NodeIndex; 2], RandomState>,
    /// The pairs that the current expansion has joined. Parallel moves may join such a pair again.
    joining: Vec<[NodeIndex; 2]>,
}

impl<S: State, A> GraphRecorder<S, A> {
    /// A recorder with an empty graph.
    pub fn new() -> Self {
        Self::default()
    }

    /// The graph so far.
    pub fn into_graph(self) -> DiGraph<S, A> {
        self.graph
    }

    fn node(&mut self, state: &S) -> NodeIndex {
        *self.nodes.entry(state.clone()).or_insert_with(|| self.graph.add_node(state.clone()))
    }
}

impl<S, A> Default for GraphRecorder<S, A> {
    fn default() -> Self {
        Self {
            graph: DiGraph::default(),
            nodes: HashMap::default(),
            joined: HashSet::default(),
            joining: Vec::new(),
        }
    }
}

impl<S: State, A: Clone, C> Observer<S, A, C> for GraphRecorder<S, A> {
    fn on_expand(&mut self, state: &S, _: C) {
        self.node(state);
        self.joined.extend(self.joining.drain(..));
    }

    fn on_generate(&mut self, from: &S, action: &A, to: &S) {
        let pair = [self.node(from), self.node(to)];
        if !self.joined.contains(&pair) {
            self.graph.add_edge(pair[0], pair[1], action.clone());
            self.joining.push(pair);
        }
    }
}
