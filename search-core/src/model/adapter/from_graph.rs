//! Any petgraph graph as a model.

use std::collections::HashMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use foldhash::fast::RandomState;
use petgraph::Direction::Incoming;
use petgraph::visit::{EdgeRef, IntoEdges, IntoEdgesDirected, NodeIndexable};
use prefetch_index::prefetch_index;

use super::builder::Adapter;
use crate::model::capabilities::{DenseIndex, Predecessors};
use crate::model::problem::{PREFETCHED_NODES, Successors};
use crate::model::state::State;

/// Makes a model from a reference to a petgraph graph. States are its nodes and actions its edges.
///
/// The model has [`DenseIndex`], and [`Predecessors`] if the graph can list incoming edges. A node
/// that a `GraphMap` lacks has no moves, and for a dense searcher its
/// [index is out of range](crate::Error::IndexOutOfRange). Prefer `new()` to `dense()` for a
/// `GraphMap`: its nodes must be hashed to find their index, in a table that each model builds.
///
/// A directed `MatrixGraph` reports incoming edges with their ends swapped, which misleads
/// petgraph's own filters. The model corrects this, unless the graph is wrapped in an
/// `UndirectedAdaptor`.
///
/// ```
/// use petgraph::graph::DiGraph;
/// use search_core::{Dijkstra, from_graph};
///
/// let roads = DiGraph::<(), u32>::from_edges([(0, 1, 2), (1, 2, 2), (0, 2, 5)]);
/// let trip = from_graph(&roads).with_goal_states([2.into()]).with_cost(|_, road, _| *road.weight());
///
/// assert_eq!(Dijkstra::dense().run(&trip, 0.into())?.found().unwrap().cost(), 4);
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn from_graph<G: IntoEdges<NodeId: State>>(graph: G) -> Adapter<FromGraph<G>> {
    Adapter::new(FromGraph {
        graph,
        outgoing: Listing::test(graph, |node| graph.edges(node), EdgeRef::source),
        incoming: OnceLock::new(),
        irregular_indices: OnceLock::new(),
    })
}

#[derive(Clone)]
pub struct FromGraph<G: IntoEdges> {
    graph: G,
    outgoing: Listing<G>,
    incoming: OnceLock<Listing<G>>,
    /// The index of each node whose id is not simply its index. Built when first needed.
    irregular_indices: OnceLock<HashMap<G::NodeId, usize, RandomState>>,
}

/// How far the edges that a graph lists for a node can be trusted.
#[derive(Clone)]
enum Listing<G: IntoEdges> {
    /// Every listed edge has the node at the right end.
    Sound,
    /// The graph has no edge to test. If it still lists one, that is a swapped edge which a filter
    /// should have hidden, so each listed edge is checked.
    Untested,
    /// The graph swaps the ends of its edges, so the model keeps these corrected lists.
    Swapped(Lists<G::NodeId, G::EdgeRef>),
}

type Lists<N, E> = HashMap<N, Vec<E>, RandomState>;

impl<G: IntoEdges<NodeId: State>> Listing<G> {
    /// Tests whether the edges in a node's `list` have that node as their `near` end. A graph swaps
    /// the ends of all edges or of none, so testing one edge is enough.
    fn test<I: Iterator<Item = G::EdgeRef>>(
        graph: G,
        list: impl Fn(G::NodeId) -> I,
        near: impl Fn(&G::EdgeRef) -> G::NodeId,
    ) -> Self {
        let is_no_loop = |edge: &G::EdgeRef| edge.source() != edge.target();
        let Some(sample) = graph.edge_references().find(is_no_loop) else { return Self::Untested };
        let is_sound = |node| list(node).filter(is_no_loop).any(|edge| near(&edge) == node);
        if is_sound(sample.source()) || is_sound(sample.target()) {
            return Self::Sound;
        }
        let mut lists = Lists::default();
        graph.edge_references().for_each(|edge| lists.entry(near(&edge)).or_default().push(edge));
        Self::Swapped(lists)
    }

    /// The true edges of `node`, each with its far end.
    #[inline]
    fn moves<I, F>(&self, node: G::NodeId, listed: I, near: F) -> Moves<'_, G, I, F> {
        let (listed, corrected) = match self {
            Self::Swapped(lists) => (None, Self::edges_of(lists, node)),
            Self::Sound | Self::Untested => (Some(listed), &[][..]),
        };
        let near = matches!(self, Self::Untested).then_some(near);
        Moves { node, listed, near, corrected: corrected.iter() }
    }

    #[cold]
    fn edges_of(lists: &Lists<G::NodeId, G::EdgeRef>, node: G::NodeId) -> &[G::EdgeRef] {
        lists.get(&node).map_or(&[], Vec::as_slice)
    }
}

/// The moves of one node. It is a struct because the compiler does not inline `iter::from_fn` into
/// the loop of a search.
struct Moves<'a, G: IntoEdges, I, F> {
    node: G::NodeId,
    listed: Option<I>,
    /// The end that must be `node`, if that is in doubt.
    near: Option<F>,
    corrected: std::slice::Iter<'a, G::EdgeRef>,
}

impl<G: IntoEdges, I, F> Iterator for Moves<'_, G, I, F>
where
    I: Iterator<Item = G::EdgeRef>,
    F: Fn(&G::EdgeRef) -> G::NodeId,
{
    type Item = (G::EdgeRef, G::NodeId);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let edge = loop {
            let Some(listed) = &mut self.listed else { break *self.corrected.next()? };
            let edge = listed.next()?;
            if self.near.as_ref().is_none_or(|near| near(&edge) == self.node) {
                break edge;
            }
        };
        // Graph types disagree on which way round they report an undirected edge.
        Some((edge, if edge.source() == self.node { edge.target() } else { edge.source() }))
    }
}

impl<G: IntoEdges<NodeId: State>> Successors for FromGraph<G> {
    type State = G::NodeId;
    type Action = G::EdgeRef;

    #[inline]
    fn successors(&self, &node: &G::NodeId) -> impl IntoIterator<Item = (G::EdgeRef, G::NodeId)> {
        self.outgoing.moves(node, self.graph.edges(node), EdgeRef::source)
    }

    /// A node's edges are a linked list. Walking many lists side by side lets their cache misses overlap.
    fn prefetch_moves<'a>(&self, nodes: impl Iterator<Item = &'a G::NodeId>)
    where
        G::NodeId: 'a,
    {
        let mut lists = [const { None }; PREFETCHED_NODES];
        nodes.enumerate().for_each(|(place, &node)| {
            lists.get_mut(place).map(|edges| edges.insert(self.graph.edges(node)));
        });
        // Limit the rounds, since each round looks at every list, even a finished one.
        for _ in 0..8 {
            let mut unfinished = 0;
            for edges in &mut lists {
                let Some(edges) = edges else { break };
                if let Some(edge) = edges.next() {
                    prefetch_index(std::slice::from_ref(edge.weight()), 0);
                    unfinished += 1;
                }
            }
            if unfinished < 2 {
                break;
            }
        }
    }
}

impl<G: IntoEdgesDirected<NodeId: State>> Predecessors for FromGraph<G> {
    #[inline]
    fn predecessors(&self, &node: &G::NodeId) -> impl IntoIterator<Item = (G::EdgeRef, G::NodeId)> {
        let list = |node| self.graph.edges_directed(node, Incoming);
        let listing =
            self.incoming.get_or_init(|| Listing::test(self.graph, list, EdgeRef::target));
        listing.moves(node, list(node), EdgeRef::target)
    }
}

impl<G: IntoEdges<NodeId: State> + NodeIndexable> DenseIndex for FromGraph<G> {
    fn index_bound(&self) -> usize {
        self.graph.node_bound()
    }

    // petgraph's `to_index` may panic on a node that the graph lacks, and no trait can ask whether
    // the graph has a node. So this uses only `from_index`. In most graphs an id just wraps its
    // index: guess that, and let the graph confirm it, which compiles to one comparison.
    #[inline]
    fn index(&self, &node: &G::NodeId) -> usize {
        let guess = integer_in(node);
        if guess < self.graph.node_bound() && self.graph.from_index(guess) == node {
            return guess;
        }
        self.look_up_index(node)
    }
}

impl<G: IntoEdges<NodeId: State> + NodeIndexable> FromGraph<G> {
    /// The index of a node whose id is not its index. It is out of range if the graph lacks the node.
    #[cold]
    fn look_up_index(&self, node: G::NodeId) -> usize {
        let bound = self.graph.node_bound();
        let irregular = self.irregular_indices.get_or_init(|| {
            let nodes = (0..bound).map(|index| (self.graph.from_index(index), index));
            nodes.filter(|&(node, index)| integer_in(node) != index).collect()
        });
        match irregular.get(&node) {
            Some(&index) => index,
            // Where ids are indices, the error should name the one that the caller gave.
            None if irregular.is_empty() => integer_in(node).max(bound),
            None => bound,
        }
    }
}

/// The integer that `id` wraps, as seen by a hasher. For any other kind of id it is arbitrary.
#[inline]
fn integer_in(id: impl Hash) -> usize {
    struct LastInteger(u64);

    impl Hasher for LastInteger {
        #[inline]
        fn write(&mut self, bytes: &[u8]) {
            self.0 = match *bytes {
                [a] => a.into(),
                [a, b] => u16::from_ne_bytes([a, b]).into(),
                [a, b, c, d] => u32::from_ne_bytes([a, b, c, d]).into(),
                _ => bytes.try_into().map_or(0, u64::from_ne_bytes),
            };
        }

        #[inline]
        fn finish(&self) -> u64 {
            self.0
        }
    }

    let mut hasher = LastInteger(0);
    id.hash(&mut hasher);
    hasher.finish() as usize
}

impl<G: IntoEdges + fmt::Debug> fmt::Debug for FromGraph<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("FromGraph").field(&self.graph).finish()
    }
}
