//! The graph of the moves that an A* search has generated. The search's own tree keeps only the best
//! move to each state.
//!
//! Every path that costs less than the search's lower bound lies in the graph. Each node on such a path
//! has its least g, even if the heuristic is inconsistent.

use std::mem::{needs_drop, replace};

use crate::algorithms::best_first::{Cheapest, Frontier, Reach, Relaxed};
use crate::engine::{Control, Direction, Evaluator, Moves, Observer, Symmetry};
use crate::model::{Cost, Error, Path, State, Successors, Termination};
use crate::store::memory::{owned_bytes, vec_bytes};
use crate::store::{Index, Node, NodeId, Store};

/// An extra node, with an edge to each start and an edge from each goal. With it, choosing a start or
/// a goal is choosing an edge, and needs no code of its own.
pub const OUTSIDE: NodeId = NodeId::NONE;

/// The most bytes that a query keeps for each node, beside the graph.
const NOTES: usize = 96;

/// The number of an edge, in order of generation.
pub type EdgeId = u32;

#[derive(Clone, Debug)]
pub struct Edge<A, C> {
    pub from: NodeId,
    pub to: NodeId,
    /// `None` if an end is [`OUTSIDE`].
    pub action: Option<A>,
    pub cost: C,
    /// The edge to the same node that was generated before this one.
    older: EdgeId,
}

/// What the graph knows about a node of the search's tree.
///
/// A* makes a new node when it reopens a state. In the graph, a state keeps the number of its first
/// node, and only that node's vertex has edges.
#[derive(Clone, Copy, Debug)]
struct Vertex {
    first: NodeId,
    /// The state's newest node, which has its least g.
    newest: NodeId,
    /// The newest edge to the state.
    newest_edge: EdgeId,
    /// Whether the edges from the state have been recorded.
    is_expanded: bool,
}

/// Which edges the graph keeps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Record {
    AllEdges,
    /// The edges that may be on a cheapest path to their target.
    TightEdges,
}

#[derive(Debug)]
pub struct SearchGraph<S, A, C: Cost, T> {
    frontier: Frontier<S, A, C, T, Cheapest<()>>,
    vertices: Vec<Vertex>,
    /// The edges from one node lie side by side, in the model's order.
    edges: Vec<Edge<A, C>>,
    newest_goal_edge: EdgeId,
    record: Record,
    /// The g of the first goal that was closed.
    pub cheapest: Option<C>,
    /// The deepest node that has been selected.
    deepest: NodeId,
    /// An upper bound on the heap memory of the edges' actions.
    owned: usize,
}

impl<S: State, A: Clone, C: Cost, T: Index> SearchGraph<S, A, C, T> {
    pub fn new<M, G>(model: &M, starts: &[S], record: Record) -> Result<Self, Error>
    where
        M: Successors<State = S>,
        G: Evaluator<M, Cost = C>,
        T: Store<M>,
    {
        // Both users of the graph rely on this: every prefix of a cheapest path is a cheapest path
        // too.
        C::require_strict()?;
        let mut graph = Self {
            frontier: Frontier::default(),
            vertices: Vec::new(),
            edges: Vec::new(),
            newest_goal_edge: EdgeId::MAX,
            record,
            cheapest: None,
            deepest: NodeId::NONE,
            owned: 0,
        };
        let starts = starts.iter().cloned();
        graph.frontier.reset::<M, G>(model, starts, Direction::Forward, Symmetry::Ignored)?;
        for node in (0..graph.node_count()).map(NodeId::new) {
            graph.vertex_of(Relaxed::Opened { node, previous: None });
            graph.add_edge(OUTSIDE, node, None, C::ZERO)?;
        }
        Ok(graph)
    }

    /// Closes the open node with the lowest f, and records its edges. Gives `false` if there is no such
    /// node whose f is within `ceiling`. The caller uses `beside` bytes of the memory.
    pub fn grow<M, G>(
        &mut self,
        model: &M,
        ceiling: Option<C>,
        beside: usize,
        control: &mut Control<'_, C, impl Observer<S, A, C>>,
    ) -> Result<bool, Error>
    where
        M: Termination<State = S, Action = A>,
        G: Evaluator<M, Cost = C>,
        T: Store<M>,
    {
        let is_wanted = |f| ceiling.is_none_or(|ceiling| !ceiling.is_clearly_below(f));
        let id = loop {
            let Some(entry) = self.frontier.peek().filter(|entry| is_wanted(entry.f)) else {
                return Ok(control.ledger.check_cutoff().map(|()| false)?);
            };
            if self.frontier.admits(entry, control)? {
                break entry.node;
            }
            self.frontier.discard();
            control.poll()?;
        };
        let Node { state, data: reach, .. } = &self.frontier.tree[id];
        let (state, g) = (state.clone(), reach.g);
        if self.reach(self.deepest).is_none_or(|deepest| deepest.depth() < reach.depth()) {
            self.deepest = id;
        }
        let moves = control.visit(model, &state, g, &|more| self.bytes(more) + beside)?;
        let from = self.vertices[id.index()].first;
        match moves {
            Some(moves) => self.expand::<M, G>(model, id, moves, control)?,
            None => {
                self.frontier.close(id);
                if !self.vertices[from.index()].is_expanded {
                    self.cheapest.get_or_insert(g);
                    self.add_edge(from, OUTSIDE, None, C::ZERO)?;
                }
            }
        }
        self.vertices[from.index()].is_expanded = true;
        Ok(true)
    }

    fn expand<M, G>(
        &mut self,
        model: &M,
        parent: NodeId,
        mut moves: Moves<'_, S, impl Iterator<Item = (A, S)>>,
        control: &mut Control<'_, C, impl Observer<S, A, C>>,
    ) -> Result<(), Error>
    where
        M: Successors<State = S, Action = A>,
        G: Evaluator<M, Cost = C>,
        T: Store<M>,
    {
        let (reach, from) = (self.frontier.close(parent), self.vertices[parent.index()].first);
        while let Some((action, state)) = moves.next(control) {
            let cost = G::step_cost(model, moves.ends(&state).0, &action, &state).checked()?;
            let (g, key) = (reach.g.plus(cost)?, self.frontier.tree.key(model, &state)?);
            let child = reach.child(parent, action.clone(), state, g);
            let relaxed = self.frontier.relax::<M, G>(model, key, child, control)?;
            let to = self.vertex_of(relaxed);
            // A* may reopen the parent with a lower g, so it cannot tell yet which edges are tight.
            let is_wanted =
                self.record == Record::AllEdges || G::INFORMED || !self.g(to).is_clearly_below(g);
            if is_wanted && !self.vertices[from.index()].is_expanded {
                if needs_drop::<A>() {
                    self.owned += owned_bytes(model, &self.frontier.tree[to].state);
                }
                self.add_edge(from, to, Some(action), cost)?;
            }
        }
        Ok(())
    }

    /// The graph's number for the state of a move that has just been relaxed.
    #[inline]
    fn vertex_of(&mut self, relaxed: Relaxed) -> NodeId {
        match relaxed {
            Relaxed::Duplicate(node) => self.vertices[node.index()].first,
            Relaxed::Opened { node, previous } => {
                let first = previous.map_or(node, |known| self.vertices[known.index()].first);
                if node.index() == self.vertices.len() {
                    let newest_edge = EdgeId::MAX;
                    self.vertices.push(Vertex {
                        first,
                        newest: node,
                        newest_edge,
                        is_expanded: false,
                    });
                }
                self.vertices[first.index()].newest = node;
                first
            }
        }
    }

    #[inline]
    fn add_edge(
        &mut self,
        from: NodeId,
        to: NodeId,
        action: Option<A>,
        cost: C,
    ) -> Result<(), Error> {
        if self.edges.len() >= NodeId::LIMIT {
            return Err(Error::TableTooLarge);
        }
        let newest = match to {
            OUTSIDE => &mut self.newest_goal_edge,
            _ => &mut self.vertices[to.index()].newest_edge,
        };
        let older = replace(newest, self.edges.len() as EdgeId);
        self.edges.push(Edge { from, to, action, cost, older });
        Ok(())
    }

    pub fn node_count(&self) -> usize {
        self.frontier.tree.len()
    }

    pub fn edge_count(&self) -> EdgeId {
        self.edges.len() as EdgeId
    }

    #[inline]
    pub fn edge(&self, id: EdgeId) -> &Edge<A, C> {
        &self.edges[id as usize]
    }

    /// The edges to `node`, newest first.
    #[inline]
    pub fn incoming(&self, node: NodeId) -> impl Iterator<Item = (EdgeId, &Edge<A, C>)> {
        let vertex = self.vertices.get(node.index());
        let mut next = vertex.map_or(self.newest_goal_edge, |vertex| vertex.newest_edge);
        std::iter::from_fn(move || {
            let edge = self.edges.get(next as usize)?;
            Some((replace(&mut next, edge.older), edge))
        })
    }

    /// The cost of the best known path to `node`.
    #[inline]
    pub fn g(&self, node: NodeId) -> C {
        self.reach(node).map_or(C::ZERO, |reach| reach.g)
    }

    /// The number of edges on that path.
    #[inline]
    pub fn depth(&self, node: NodeId) -> u32 {
        self.reach(node).map_or(0, |reach| reach.depth() as u32 + 1)
    }

    #[inline]
    fn reach(&self, node: NodeId) -> Option<Reach<C>> {
        self.vertices.get(node.index()).map(|vertex| self.frontier.tree[vertex.newest].data)
    }

    pub fn nodes(&self) -> &[Node<S, A, Reach<C>>] {
        self.frontier.tree.nodes()
    }

    pub fn edges(&self) -> &[Edge<A, C>] {
        &self.edges
    }

    /// The memory of the graph with `more` further moves, of a query's notes on it, and of one path.
    pub fn bytes(&self, more: usize) -> usize {
        let (nodes, edges) = (self.node_count() + more, self.edges.len() + more);
        let own = vec_bytes::<Vertex>(nodes) + vec_bytes::<Edge<A, C>>(edges) + self.owned;
        self.frontier.bytes(more, self.deepest) + own + nodes * NOTES
    }

    /// The nodes, each with its least g, and the edges.
    pub fn into_parts(mut self) -> (Vec<Node<S, A, Reach<C>>>, Vec<Edge<A, C>>) {
        let mut nodes = self.frontier.tree.take_nodes();
        for (index, vertex) in self.vertices.iter().enumerate() {
            nodes[index].data = nodes[vertex.newest.index()].data;
        }
        (nodes, self.edges)
    }
}

/// The path along `edges`, of which the first comes from [`OUTSIDE`].
pub fn path_along<'a, S: Clone, A: Clone + 'a, C: Cost>(
    nodes: &[Node<S, A, Reach<C>>],
    edges: impl Iterator<Item = &'a Edge<A, C>>,
    cost: C,
) -> Path<S, A, C> {
    let len = edges.size_hint().0;
    let (mut states, mut actions) = (Vec::with_capacity(len), Vec::with_capacity(len));
    for edge in edges {
        states.extend(nodes.get(edge.to.index()).map(|node| node.state.clone()));
        actions.extend(edge.action.clone());
    }
    Path::from_parts(states, actions, cost)
}
