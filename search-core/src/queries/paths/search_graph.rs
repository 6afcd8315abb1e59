//! A* that records the moves which it generates, and not just a tree of the best ones.
//!
//! Every path that costs less than the search's lower bound then lies in the graph, and each of
//! its nodes has its least g, even if the heuristic is inconsistent.

use std::mem::{needs_drop, replace};

use crate::engine::{Control, Evaluator, Observer};
use crate::model::{Cost, Error, Path, State, Successors, Termination};
use crate::store::memory::{bytes_of, owned_bytes};
use crate::store::{Index, Node, NodeId, OpenList, Store, Tree};

/// A node with an edge to each start, and one from each goal. So a choice among those is a choice
/// of edges, like any other.
pub const OUTSIDE: NodeId = NodeId::NONE;

/// What a query may note about each node, in bytes.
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

#[derive(Clone, Copy, Debug)]
pub struct Label<C> {
    pub g: C,
    depth: u32,
    newest_edge: EdgeId,
    is_closed: bool,
    has_recorded_edges: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Record {
    AllEdges,
    /// Those that may be on a cheapest path to their target.
    TightEdges,
}

#[derive(Debug)]
pub struct SearchGraph<S, A, C, T> {
    tree: Tree<S, (), Label<C>, T>,
    /// Those from one node are adjacent, and in the model's order.
    edges: Vec<Edge<A, C>>,
    newest_goal_edge: EdgeId,
    open: OpenList<C>,
    record: Record,
    /// The g of the first goal that was closed.
    pub cheapest: Option<C>,
    max_depth: usize,
    /// At most this much heap memory belongs to actions.
    owned: usize,
}

impl<S: State, A: Clone, C: Cost, T: Index> SearchGraph<S, A, C, T> {
    pub fn new<M, G>(model: &M, starts: &[S], record: Record) -> Result<Self, Error>
    where
        M: Successors<State = S>,
        G: Evaluator<M, Cost = C>,
        T: Store<M>,
    {
        let (tree, edges, open, cheapest, max_depth, owned) = Default::default();
        let newest_goal_edge = EdgeId::MAX;
        let mut graph =
            Self { tree, edges, newest_goal_edge, open, record, cheapest, max_depth, owned };
        graph.tree.reset(model)?;
        graph.open.clear();
        for start in starts {
            if let Some(id) =
                graph.tree.insert_root(model, start.clone(), Label::new(C::ZERO, 0))?
            {
                graph.open.push(G::h(model, start)?, id);
                graph.add_edge(OUTSIDE, id, None, C::ZERO)?;
            }
        }
        Ok(graph)
    }

    /// Closes the open node with the lowest f, unless there is none within `ceiling`, and tells so.
    /// The caller holds `beside` bytes of the memory.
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
        let Some(id) = self.select(ceiling, control)? else { return Ok(false) };
        let is_goal = model.is_terminal(&self.tree[id].state) || {
            control.check_budget(|| self.bytes() + beside)?;
            !self.expand::<M, G>(model, id, control)? && model.dead_ends_are_terminal()
        };
        if !replace(&mut self.tree[id].data.has_recorded_edges, true) && is_goal {
            self.cheapest.get_or_insert(self.g(id));
            self.add_edge(id, OUTSIDE, None, C::ZERO)?;
        }
        Ok(true)
    }

    fn select(
        &mut self,
        ceiling: Option<C>,
        control: &mut Control<'_, C, impl Observer<S, A, C>>,
    ) -> Result<Option<NodeId>, Error> {
        while let Some(entry) = self.open.pop(|id| self.tree[id].data.g.bucket() as u32) {
            let (f, label) = (entry.f, &mut self.tree[entry.node].data);
            if !label.is_closed {
                if control.lower_bound.is_none_or(|bound| bound < f) {
                    if ceiling.is_some_and(|ceiling| ceiling.is_clearly_below(f)) {
                        break;
                    }
                    control.raise_bound(f)?;
                }
                if control.allows(label.depth as usize, control.lower_bound.unwrap_or(f)) {
                    label.is_closed = true;
                    self.max_depth = self.max_depth.max(label.depth as usize);
                    return Ok(Some(entry.node));
                }
            }
            control.meter.poll()?;
        }
        control.check_cutoff()?;
        Ok(None)
    }

    /// Tells whether the node had any moves.
    fn expand<M, G>(
        &mut self,
        model: &M,
        parent: NodeId,
        control: &mut Control<'_, C, impl Observer<S, A, C>>,
    ) -> Result<bool, Error>
    where
        M: Successors<State = S, Action = A>,
        G: Evaluator<M, Cost = C>,
        T: Store<M>,
    {
        let (from, above) = (self.tree[parent].state.clone(), self.tree[parent].data);
        let generated = control.stats.generated;
        control.expand(&from, above.g);
        for (action, state) in model.successors(&from) {
            control.generate(&from, &action, &state);
            let cost = G::step_cost(model, &from, &action, &state).checked()?;
            let mut label = Label::new(above.g.plus(cost)?, above.depth + 1);
            let slot = self.tree.slot(model, &state)?;
            let child = match slot.node {
                Some(known) if !label.improves_on(self.tree[known].data) => {
                    control.duplicate(&from, &action, &state);
                    known
                }
                known => {
                    let f = label.g.plus(G::h(model, &state)?)?;
                    let child = if let Some(known) = known {
                        let Label { newest_edge, has_recorded_edges, .. } = self.tree[known].data;
                        label = Label { newest_edge, has_recorded_edges, ..label };
                        self.tree[known].data = label;
                        known
                    } else {
                        self.tree.insert(model, slot, Node::root(state, label))?
                    };
                    self.open.push(f, child);
                    child
                }
            };
            // A* may reopen the parent with a lower g, so it cannot tell yet which edges are tight.
            let is_wanted = self.record == Record::AllEdges
                || G::INFORMED
                || !self.g(child).is_clearly_below(label.g);
            if is_wanted && !above.has_recorded_edges {
                if needs_drop::<A>() {
                    self.owned += owned_bytes(model, &self.tree[child].state);
                }
                self.add_edge(parent, child, Some(action), cost)?;
            }
        }
        Ok(control.stats.generated > generated)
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
            _ => &mut self.tree[to].data.newest_edge,
        };
        let older = replace(newest, self.edges.len() as EdgeId);
        self.edges.push(Edge { from, to, action, cost, older });
        Ok(())
    }

    pub fn node_count(&self) -> usize {
        self.tree.len()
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
        let mut next = self.label(node).map_or(self.newest_goal_edge, |label| label.newest_edge);
        std::iter::from_fn(move || {
            let edge = self.edges.get(next as usize)?;
            Some((replace(&mut next, edge.older), edge))
        })
    }

    /// The cost of the best known way to `node`.
    #[inline]
    pub fn g(&self, node: NodeId) -> C {
        self.label(node).map_or(C::ZERO, |label| label.g)
    }

    /// The number of edges on that way.
    #[inline]
    pub fn depth(&self, node: NodeId) -> u32 {
        self.label(node).map_or(0, |label| label.depth + 1)
    }

    #[inline]
    fn label(&self, node: NodeId) -> Option<&Label<C>> {
        self.tree.nodes().get(node.index()).map(|node| &node.data)
    }

    pub fn path(&self, edges: impl Iterator<Item = EdgeId>, cost: C) -> Path<S, A, C> {
        path_along(self.tree.nodes(), edges.map(|id| self.edge(id)), cost)
    }

    /// The memory of the graph, of a query's notes on it, and of one path.
    pub fn bytes(&self) -> usize {
        let nodes = self.tree.bytes(self.max_depth) + self.node_count() * NOTES;
        nodes + bytes_of(&self.edges) + self.owned + self.open.bytes()
    }

    pub fn into_parts(mut self) -> (Vec<Node<S, (), Label<C>>>, Vec<Edge<A, C>>) {
        (self.tree.take_nodes(), self.edges)
    }
}

impl<C: Cost> Label<C> {
    #[inline]
    fn new(g: C, depth: u32) -> Self {
        Self { g, depth, newest_edge: EdgeId::MAX, is_closed: false, has_recorded_edges: false }
    }

    /// Rounding alone reopens no node.
    #[inline]
    fn improves_on(self, known: Self) -> bool {
        if known.is_closed { self.g.is_clearly_below(known.g) } else { self.g < known.g }
    }
}

/// The path along `edges`, of which the first comes from [`OUTSIDE`].
pub fn path_along<'a, S: Clone, A: Clone + 'a, C: Cost>(
    nodes: &[Node<S, (), Label<C>>],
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
