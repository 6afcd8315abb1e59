//! The labyrinth, as a petgraph graph.

use petgraph::graph::{DiGraph, NodeIndex};

use super::cavern::{Cavern, CavernSet};

/// A one-way passage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Passage {
    /// The cavern where the passage starts.
    pub from: Cavern,
    /// Where it leads.
    pub to: Cavern,
}

/// Passages in order. Repeats are dropped, so that a step takes bounded time however long the input.
#[derive(Clone, Debug, Default)]
pub(crate) struct PassageSet {
    list: Vec<Passage>,
    exits: [CavernSet; Cavern::COUNT],
}

impl PassageSet {
    pub fn add(&mut self, from: Cavern, exits: impl IntoIterator<Item = Cavern>) {
        let mut known = self.exits[from.index()];
        let new = exits.into_iter().filter(|&to| known.insert(to));
        self.list.extend(new.map(|to| Passage { from, to }));
        self.exits[from.index()] = known;
    }

    pub fn clear(&mut self) {
        self.list.clear();
        self.exits = Default::default();
    }
}

/// The caverns, and the exits of each in order of preference. Build a labyrinth by collecting
/// [`Passage`]s. A repeated passage is ignored.
///
/// ```
/// use minotaur::{Cavern, Labyrinth, Passage};
///
/// let (a, b, c) = (Cavern::try_from('A')?, Cavern::try_from('B')?, Cavern::try_from('C')?);
/// let labyrinth: Labyrinth = [c, b, c].into_iter().map(|to| Passage { from: a, to }).collect();
///
/// assert!(labyrinth.exits(a).eq([c, b]));
/// assert_eq!(labyrinth.graph().edge_count(), 2);
/// # Ok::<(), minotaur::NotACavern>(())
/// ```
#[derive(Clone, Debug)]
pub struct Labyrinth {
    graph: DiGraph<Cavern, ()>,
}

impl Labyrinth {
    /// Where the Minotaur can go from `cavern`, first choice first.
    #[inline]
    pub fn exits(&self, cavern: Cavern) -> impl Iterator<Item = Cavern> {
        self.graph.neighbors(node(cavern)).map(|exit| Cavern::from_index(exit.index()))
    }

    /// The graph, with a node for each of the 26 caverns in alphabetical order. A node's
    /// `neighbors` are its exits, first choice first.
    pub fn graph(&self) -> &DiGraph<Cavern, ()> {
        &self.graph
    }

    /// Replaces the passages, and reuses the memory of the old graph.
    pub(crate) fn rebuild(&mut self, passages: &PassageSet) {
        self.graph.clear_edges();
        // petgraph lists the newest edge first.
        for passage in passages.list.iter().rev() {
            self.graph.add_edge(node(passage.from), node(passage.to), ());
        }
    }
}

/// A labyrinth with no passages.
impl Default for Labyrinth {
    fn default() -> Self {
        let mut graph = DiGraph::new();
        Cavern::all().for_each(|cavern| _ = graph.add_node(cavern));
        Self { graph }
    }
}

impl FromIterator<Passage> for Labyrinth {
    fn from_iter<I: IntoIterator<Item = Passage>>(listed: I) -> Self {
        let (mut labyrinth, mut passages) = (Self::default(), PassageSet::default());
        listed.into_iter().for_each(|Passage { from, to }| passages.add(from, [to]));
        labyrinth.rebuild(&passages);
        labyrinth
    }
}

impl PartialEq for Labyrinth {
    fn eq(&self, other: &Self) -> bool {
        Cavern::all().all(|cavern| self.exits(cavern).eq(other.exits(cavern)))
    }
}

impl Eq for Labyrinth {}

#[inline]
fn node(cavern: Cavern) -> NodeIndex {
    NodeIndex::new(cavern.index())
}
