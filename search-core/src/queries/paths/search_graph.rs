//! The graph of the moves that an A* search has generated. The search's own table keeps only the best
//! parent of each state.
//!
//! Every path that costs less than the search's lower bound lies in the graph. Each node on such a path
//! has its least g, even if the heuristic is inconsistent.

use std::mem::{needs_drop, replace};

use crate::algorithms::best_first::{Cheapest, Closed, Frontier};
use crate::engine::{Control, Evaluator, Moves, Observer};
use crate::model::{Cost, Direction, Error, State, Successors, Sum, Termination};
use crate::store::memory::Heap;
use crate::store::{Footprint, Index, NodeId, Reach, Store};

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

/// What the graph knows about a state of the search's table.
#[derive(Clone, Copy, Debug)]
struct Vertex {
    /// The newest edge to the state.
    newest_edge: EdgeId,
    /// The number of moves on the cheapest known path to the state.
    depth: u32,
    /// Whether the edges from the state have been recorded. A* may expand it more than once.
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
    frontier: Frontier<S, C, T, Cheapest<()>, true>,
    vertices: Vec<Vertex>,
    /// The edges from one node lie side by side, in the model's order.
    pub edges: Vec<Edge<A, C>>,
    newest_goal_edge: EdgeId,
    record: Record,
    /// The g of the first goal that was closed.
    pub cheapest: Option<Sum<C>>,
    /// An upper bound on the heap memory of the edges' actions.
    heap: Heap,
}

impl<S: State, A: Clone, C: Cost, T: Index> SearchGraph<S, A, C, T> {
    pub fn new<M, G>(model: &M, starts: &[S], record: Record) -> Result<Self, Error>
    where
        M: Successors<State = S>,
        G: Evaluator<M, Cost = C>,
        T: Store<M>,
    {
        // Both users of the graph rely on this: every prefix of a cheapest path is a cheapest path too.
        C::require_strict()?;
        let (frontier, vertices, edges, cheapest, heap) = Default::default();
        let newest_goal_edge = EdgeId::MAX;
        let mut graph =
            Self { frontier, vertices, edges, newest_goal_edge, record, cheapest, heap };
        graph.frontier.reset::<M, G>(model, starts.iter().cloned(), Direction::Forward)?;
        for node in (0..graph.node_count()).map(NodeId::new) {
            graph.set_depth(node, 0);
            graph.add_edge(OUTSIDE, node, None, C::ZERO)?;
        }
        Ok(graph)
    }

    /// Closes the open node with the lowest f, and records its edges. Gives `false` if there is no such
    /// node whose f is within `ceiling`. The caller uses `beside` bytes of the memory.
    pub fn grow<M, G>(
        &mut self,
        model: &M,
        ceiling: Option<Sum<C>>,
        beside: usize,
        control: &mut Control<'_, C, impl Observer<S, A, C>>,
    ) -> Result<bool, Error>
    where
        M: Termination<State = S, Action = A>,
        G: Evaluator<M, Cost = C>,
        T: Store<M>,
    {
        let is_wanted = |f| ceiling.is_none_or(|ceiling| !ceiling.is_clearly_below(f));
        let node = loop {
            let Some(entry) = self.frontier.peek().filter(|entry| is_wanted(entry.f)) else {
                return Ok(control.ledger.check_cutoff().map(|()| false)?);
            };
            if self.frontier.check_entry(entry, control)? {
                break self.frontier.close(entry);
            }
            self.frontier.discard(entry);
            control.poll()?;
        };
        let is_new = !replace(&mut self.vertices[node.id.index()].is_expanded, true);
        match control.visit(model, node.visit(), &(&*self, beside))? {
            Some(moves) => self.expand::<M, G>(model, (&node, is_new), moves, beside, control)?,
            None if is_new => {
                self.cheapest.get_or_insert(node.g);
                self.add_edge(node.id, OUTSIDE, None, C::ZERO)?;
            }
            None => {}
        }
        Ok(true)
    }

    fn expand<M, G>(
        &mut self,
        model: &M,
        (node, is_new): (&Closed<S, C>, bool),
        mut moves: Moves<'_, M, impl Iterator<Item = (A, S)>>,
        beside: usize,
        control: &mut Control<'_, C, impl Observer<S, A, C>>,
    ) -> Result<(), Error>
    where
        M: Successors<State = S, Action = A>,
        G: Evaluator<M, Cost = C>,
        T: Store<M>,
    {
        while let Some(step) = moves.next(control, (&*self, beside))? {
            let cost = moves.cost::<G>(&step);
            let child = node.child(step.action.clone(), step.state, node.g.plus_cost(cost)?);
            let (key, g) = (self.frontier.table.key(model, &child.state)?, child.g);
            let to = self.frontier.relax::<M, G>(model, None, (key, child), control)?;
            if to.is_cheapest {
                self.set_depth(to.id, node.depth + 1);
            }
            // A* may reopen the parent with a lower g, so it cannot tell yet which edges are tight.
            let may_be_tight = G::INFORMED || !self.g(to.id).is_clearly_below(g);
            if is_new && (self.record == Record::AllEdges || may_be_tight) {
                if needs_drop::<A>() {
                    self.heap.add(model, self.frontier.table.state(to.id));
                }
                self.add_edge(node.id, to.id, Some(step.action), cost)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn set_depth(&mut self, node: NodeId, depth: u32) {
        match self.vertices.get_mut(node.index()) {
            Some(vertex) => vertex.depth = depth,
            None => {
                self.vertices.push(Vertex { newest_edge: EdgeId::MAX, depth, is_expanded: false })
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
        self.frontier.table.len()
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
    pub fn g(&self, node: NodeId) -> Sum<C> {
        self.nodes().get(node.index()).map_or(Sum::ZERO, |(_, reach)| reach.g)
    }

    /// The number of edges on that path.
    #[inline]
    pub fn depth(&self, node: NodeId) -> u32 {
        self.vertices.get(node.index()).map_or(0, |vertex| vertex.depth + 1)
    }

    #[inline]
    pub fn nodes(&self) -> &[Node<S, C>] {
        self.frontier.table.entries()
    }

    pub fn into_parts(mut self) -> (Vec<Node<S, C>>, Vec<Edge<A, C>>) {
        let mut nodes = Vec::new();
        self.frontier.table.swap_entries(&mut nodes);
        (nodes, self.edges)
    }
}

pub type Node<S, C> = (S, Reach<C>);

/// The graph, and a query's notes on it.
impl<S: State, A: Clone, C: Cost, T: Index> Footprint for SearchGraph<S, A, C, T> {
    fn bytes(&self) -> usize {
        let own = self.vertices.bytes() + self.edges.bytes() + self.node_count() * NOTES;
        (&self.frontier, (own, self.heap.0)).bytes()
    }
}

/// The state that the edge `id` leads to, its cost, and its *rank*: how many earlier edges join the same
/// two states at the same cost. The rank tells a replay which move to take.
#[inline]
pub fn target<'a, S, A, C: Cost>(
    nodes: &'a [Node<S, C>],
    edges: &[Edge<A, C>],
    id: EdgeId,
) -> (&'a S, C, usize) {
    let &Edge { from, to, cost, .. } = &edges[id as usize];
    let siblings = edges[..id as usize].iter().rev().take_while(|other| other.from == from);
    let rank = siblings.filter(|other| other.to == to && other.cost == cost).count();
    (&nodes[to.index()].0, cost, rank)
}
