//! Dominance from closures.

use std::hash::Hash;
use std::ops::Deref;

use super::builder::{Adapter, Reversible, forward_successors};
use crate::model::capabilities::{DenseIndex, Predecessors};
use crate::model::dominance::Dominance;
use crate::model::in_place::InPlace;
use crate::model::problem::Successors;

impl<M: Successors, G, C, H, O> Adapter<M, G, C, H, O> {
    /// Adds [`Dominance`] to the *model*. For two states with the same `key`, `dominates` tells
    /// whether the first is at least as good as the second.
    ///
    /// **This call alone drops no state.** The *searcher* must be made by its own
    /// [`with_dominance()`](crate::Searcher::with_dominance) too. A searcher made by `new()` ignores
    /// the relation, and its [audit](crate::Searcher::audit) warns you of that.
    ///
    /// ```
    /// use search_core::{Bfs, from_fn};
    ///
    /// // A state is a place and the toll paid so far. At the same place, a lower toll is better.
    /// let road = from_fn(|&(at, paid): &(u32, u32)| [((), (at + 1, paid)), ((), (at + 1, paid + 1))])
    ///     .with_goal(|&(at, _)| at == 10)
    ///     .with_dominance(|&(at, _)| at, |a, b| a.1 <= b.1); // 1. The model defines the relation.
    ///
    /// let mut bfs = Bfs::with_dominance(); // 2. The searcher uses it.
    /// assert!(bfs.run(&road, (0, 0))?.found().is_some());
    /// assert_eq!(bfs.stats().expanded, 10);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn with_dominance<K, F, D>(
        self,
        key: F,
        dominates: D,
    ) -> Adapter<Ordered<M, F, D>, G, C, H, O>
    where
        K: Hash + Eq,
        F: Fn(&M::State) -> K,
        D: Fn(&M::State, &M::State) -> bool,
    {
        let Self { moves, goal, cost, heuristic, objective } = self;
        Adapter { moves: Ordered { moves, key, dominates }, goal, cost, heuristic, objective }
    }
}

/// Moves, with the closures given to `with_dominance`.
#[derive(Clone, Debug)]
pub struct Ordered<M, F, D> {
    moves: M,
    key: F,
    dominates: D,
}

impl<M: Successors, K: Hash + Eq, F, D> Dominance for Ordered<M, F, D>
where
    F: Fn(&M::State) -> K,
    D: Fn(&M::State, &M::State) -> bool,
{
    fn key(&self, state: &M::State) -> impl Hash + Eq {
        (self.key)(state)
    }

    fn dominates(&self, state: &M::State, other: &M::State) -> bool {
        (self.dominates)(state, other)
    }
}

impl<M: Successors, F, D> Successors for Ordered<M, F, D> {
    forward_successors!();

    fn has_dominance(&self) -> bool {
        true
    }
}

impl<M: Predecessors, F, D> Predecessors for Ordered<M, F, D> {
    fn predecessors(&self, state: &M::State) -> impl IntoIterator<Item = (M::Action, M::State)> {
        self.moves.predecessors(state)
    }
}

impl<M: DenseIndex, F, D> DenseIndex for Ordered<M, F, D> {
    fn index_bound(&self) -> usize {
        self.moves.index_bound()
    }

    fn index(&self, state: &M::State) -> usize {
        self.moves.index(state)
    }
}

impl<M: Dominance, F> Dominance for Reversible<M, F> {
    fn key(&self, state: &M::State) -> impl Hash + Eq {
        self.moves.key(state)
    }

    fn dominates(&self, state: &M::State, other: &M::State) -> bool {
        self.moves.dominates(state, other)
    }
}

impl<M: Dominance, G, C, H, O> Dominance for Adapter<M, G, C, H, O> {
    fn key(&self, state: &M::State) -> impl Hash + Eq {
        self.moves.key(state)
    }

    fn dominates(&self, state: &M::State, other: &M::State) -> bool {
        self.moves.dominates(state, other)
    }
}
