//! The nodes that compete for the next layer of [`Cabs`](crate::Cabs).

use super::layers::Node;
use super::scoreboard::{Prospect, Score};
use crate::model::{Cost, Error, Sense};
use crate::store::{Chains, Footprint, Ranking};

/// A ranking in which no node dominates another. Each node comes with the hash of its state.
#[derive(Clone, Debug)]
pub struct Candidates<S, C: Cost> {
    ranking: Ranking<[u64; 2], (u32, Node<S, C>)>,
    /// The numbers of the nodes in the ranking, by their hashes.
    numbers: Chains<u32>,
}

impl<S, C: Cost> Candidates<S, C> {
    /// Whether `dominates` holds for a candidate with this `hash`.
    #[inline]
    pub fn any(&mut self, hash: u32, dominates: impl Fn(&Node<S, C>) -> bool) -> bool {
        let found = self.numbers.find(hash, |&number| {
            self.ranking.slot(number as usize).as_ref().is_some_and(|(_, node)| dominates(node))
        });
        found.is_some()
    }

    /// Drops each candidate with this `hash` for which `is_dominated` holds.
    #[inline]
    pub fn remove(&mut self, hash: u32, mut is_dominated: impl FnMut(&Node<S, C>) -> bool) {
        self.numbers.remove(hash, |&mut number| {
            self.ranking.slot(number as usize).take_if(|(_, node)| is_dominated(node)).is_some()
        });
    }

    /// Adds `node`, whose state has `owned` bytes on the heap.
    #[inline]
    pub fn push(
        &mut self,
        hash: u32,
        node: Node<S, C>,
        owned: usize,
        sense: Sense,
    ) -> Result<(), Error> {
        let number = self.ranking.push(rank(node.score, sense), (hash, node), owned);
        self.numbers.push(hash, number as u32)
    }

    /// The best candidate that is left, with its hash.
    #[inline]
    pub fn pop(&mut self) -> Option<(u32, Node<S, C>)> {
        self.ranking.pop()
    }

    /// Removes all candidates, ready for the next layer.
    pub fn clear(&mut self) {
        self.ranking.clear();
        self.numbers.clear();
    }

    /// Removes all candidates, ready for the next search.
    pub fn reset(&mut self) {
        self.ranking.reset();
        self.numbers.clear();
    }
}

impl<S, C: Cost> Footprint for Candidates<S, C> {
    fn bytes(&self) -> usize {
        self.ranking.bytes() + Chains::<u32>::bytes(self.numbers.len())
    }
}

/// The better prospect comes first. Of equal prospects, the one that relies less on the model's
/// bound comes first. A model with no bound is ranked by the score so far.
#[inline]
fn rank<C: Cost>(score: Score<C>, sense: Sense) -> [u64; 2] {
    let g = sense.rank(score.g.value());
    match score.prospect() {
        Prospect::Score(f) => [sense.rank(f.value()), sense.rank(f.value()).abs_diff(g)],
        Prospect::Unbounded | Prospect::Hopeless => [0, g],
    }
}

impl<S, C: Cost> Default for Candidates<S, C> {
    fn default() -> Self {
        Self { ranking: Ranking::default(), numbers: Chains::default() }
    }
}
