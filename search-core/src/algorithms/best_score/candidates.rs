//! The nodes that compete for the next layer of a beam.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::scoreboard::Prospect;
use crate::limits::Meter;
use crate::model::{Cost, Error, Sense};
use crate::store::memory::vec_bytes;
use crate::store::{Node, NodeId, ParetoFront};

#[derive(Clone, Copy, Debug)]
pub struct Label<C> {
    pub g: C,
    pub prospect: Prospect<C>,
}

pub type Labelled<S, A, C> = Node<S, A, Label<C>>;

/// No candidate dominates another. They are first all pushed, and then all popped.
#[derive(Clone, Debug)]
pub struct Candidates<S, A, C> {
    /// `None` once a node is dominated or popped.
    nodes: Vec<Option<Labelled<S, A, C>>>,
    frontier: ParetoFront,
    /// How many of the nodes are not dominated.
    len: usize,
    /// How many nodes `pop` has looked at.
    scanned: usize,
    /// A heap, since a sort could not be interrupted, and only the best are needed.
    ranking: BinaryHeap<Reverse<(Rank, NodeId)>>,
    /// The heap memory of all the states that were pushed.
    owned: usize,
    /// The most nodes of any layer so far, which the vectors still have room for.
    peak: usize,
}

/// The better prospect first, and of equal ones that which owes less to the model's bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    prospect: u64,
    tie: u64,
}

impl Rank {
    #[inline]
    fn new<C: Cost>(Label { g, prospect }: Label<C>, sense: Sense) -> Self {
        match prospect {
            Prospect::Score(f) => {
                Self { prospect: sense.rank(f), tie: sense.rank(f).abs_diff(sense.rank(g)) }
            }
            Prospect::Unbounded | Prospect::Hopeless => Self { prospect: 0, tie: sense.rank(g) },
        }
    }
}

impl<S, A, C: Cost> Candidates<S, A, C> {
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether `dominates` holds for a candidate whose key has this `hash`.
    #[inline]
    pub fn any(&self, hash: u32, dominates: impl Fn(&Labelled<S, A, C>) -> bool) -> bool {
        self.frontier.any(hash, |id| self.nodes[id.index()].as_ref().is_some_and(&dominates))
    }

    /// Adds `node`, whose state has `owned` bytes on the heap, and drops each candidate for which
    /// `replaces(node, candidate)` holds.
    #[inline]
    pub fn push(
        &mut self,
        hash: u32,
        node: Labelled<S, A, C>,
        owned: usize,
        mut replaces: impl FnMut(&Labelled<S, A, C>, &Labelled<S, A, C>) -> bool,
    ) -> Result<(), Error> {
        self.frontier.push(hash, |id| {
            let is_dominated = self.nodes[id.index()].take_if(|old| replaces(&node, old)).is_some();
            self.len -= usize::from(is_dominated);
            is_dominated
        })?;
        self.nodes.push(Some(node));
        self.len += 1;
        self.owned += owned;
        Ok(())
    }

    /// The next candidate with its hash: the best that is left, unless all fit into `width`.
    #[inline]
    pub fn pop(
        &mut self,
        width: usize,
        sense: Sense,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(u32, Labelled<S, A, C>)>, Error> {
        while let Some(slot) = self.nodes.get(self.scanned) {
            let id = NodeId::new(self.scanned);
            self.scanned += 1;
            match slot {
                Some(_) if self.len <= width => return Ok(self.take(id)),
                Some(node) => self.ranking.push(Reverse((Rank::new(node.data, sense), id))),
                None => {}
            }
            meter.poll()?;
        }
        Ok(self.ranking.pop().and_then(|Reverse((_, id))| self.take(id)))
    }

    #[inline]
    fn take(&mut self, id: NodeId) -> Option<(u32, Labelled<S, A, C>)> {
        Some((self.frontier.hash(id), self.nodes[id.index()].take()?))
    }

    /// Makes way for the next layer.
    pub fn clear(&mut self) {
        self.peak = self.peak.max(self.nodes.len());
        (self.len, self.scanned, self.owned) = (0, 0, 0);
        self.nodes.clear();
        self.frontier.clear();
        self.ranking.clear();
    }

    /// Makes way for the next search.
    pub fn reset(&mut self) {
        self.clear();
        self.peak = 0;
    }

    /// The memory in use once the candidates are ranked.
    pub fn bytes(&self) -> usize {
        let most = self.peak.max(self.nodes.len());
        vec_bytes::<Option<Labelled<S, A, C>>>(most)
            + vec_bytes::<(Rank, NodeId)>(most)
            + ParetoFront::bytes(most)
            + self.owned
    }
}

impl<S, A, C> Default for Candidates<S, A, C> {
    fn default() -> Self {
        let (nodes, frontier, ranking) = Default::default();
        Self { nodes, frontier, len: 0, scanned: 0, ranking, owned: 0, peak: 0 }
    }
}
