//! A limit on moves, as a model with dominance.

use std::hash::Hash;
use std::marker::PhantomData;

use super::capabilities::{DenseIndex, Heuristic, StepCost};
use super::dominance::Dominance;
use super::look::Look;
use super::objective::{Objective, Sense};
use super::problem::{Successors, Termination};

/// Wraps `model` so that no path has more than `limit` moves. Use it to find the cheapest path within
/// the limit. [`max_depth`](crate::Searcher::max_depth) cannot do that: it gives up as soon as a longer
/// path might be cheaper.
///
/// A state is a pair: a state of `model`, and the number of moves so far. So start from `(start, 0)`.
/// Make the searcher with [`with_dominance()`](crate::Searcher::with_dominance), so that it drops a
/// state that it has already reached in fewer moves at no higher cost.
///
/// The wrapped model keeps its [`StepCost`], [`Heuristic`], [`DenseIndex`] and canonical form. To keep
/// an [`Objective`] that does not come from a heuristic, call [`scored`](WithinMoves::scored).
///
/// The wrapper ignores the model's [`Dominance`] and its [redundant moves](Successors::is_redundant),
/// because they might prune the only path that is within the limit. The wrapper also copies a state for
/// each move, even if the model implements [`InPlace`](crate::InPlace).
///
/// ```
/// use search_core::{Dijkstra, from_fn, within_moves};
///
/// let fares = [('a', 'd', 10), ('a', 'b', 1), ('b', 'c', 1), ('c', 'd', 1)];
/// let trip = from_fn(|&at: &char| fares.iter().filter(move |leg| leg.0 == at).map(|leg| (leg.2, leg.1)))
///     .with_goal(|&at| at == 'd')
///     .with_cost(|_, &fare, _| fare);
///
/// for (legs, fare) in [(1, 10), (2, 10), (3, 3)] {
///     let path = Dijkstra::with_dominance().run(&within_moves(&trip, legs), ('a', 0))?.found();
///     assert_eq!(path.unwrap().cost(), fare);
/// }
/// # Ok::<(), search_core::Error>(())
/// ```
#[doc(alias("hop_limit", "max_hops", "constrained_shortest_path"))]
pub fn within_moves<M: Successors>(model: &M, limit: u32) -> WithinMoves<'_, M> {
    WithinMoves { model, limit, keeps: PhantomData }
}

/// The model that [`within_moves`] makes.
#[derive(Debug)]
#[must_use]
pub struct WithinMoves<'a, M, K = KeepsHeuristic> {
    model: &'a M,
    limit: u32,
    /// Every `Heuristic` is an `Objective`, so Rust does not let one type pass on both traits.
    keeps: PhantomData<K>,
}

impl<M, K> Clone for WithinMoves<'_, M, K> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

#[derive(Debug)]
pub struct KeepsHeuristic;

/// Marks a [`WithinMoves`] that was made by [`scored`](WithinMoves::scored).
#[derive(Debug)]
pub struct KeepsObjective;

impl<'a, M: Objective> WithinMoves<'a, M> {
    /// Keeps the model's [`Objective`] in place of its [`Heuristic`], for the best score within the
    /// limit.
    pub fn scored(self) -> WithinMoves<'a, M, KeepsObjective> {
        WithinMoves { model: self.model, limit: self.limit, keeps: PhantomData }
    }
}

impl<M: Successors, K> Successors for WithinMoves<'_, M, K> {
    type State = (M::State, u32);
    type Action = M::Action;

    fn successors(
        &self,
        (state, moves): &Self::State,
    ) -> impl IntoIterator<Item = (M::Action, Self::State)> {
        let allowed = (*moves < self.limit).then(|| self.model.successors(state));
        allowed.into_iter().flatten().map(move |(action, next)| (action, (next, moves + 1)))
    }

    fn is_valid(&self, (state, _): &Self::State) -> bool {
        self.model.is_valid(state)
    }

    fn look(&self, (state, _): &Self::State) -> Option<Look> {
        self.model.look(state)
    }

    fn heap_size(&self, (state, _): &Self::State) -> usize {
        self.model.heap_size(state)
    }

    fn is_acyclic(&self) -> bool {
        true
    }

    fn canonical_form(&self) -> Option<impl Fn(&Self::State) -> Self::State> {
        let form = self.model.canonical_form()?;
        Some(move |(state, moves): &Self::State| (form(state), *moves))
    }

    fn skips_states(&self) -> bool {
        self.model.skips_states()
    }

    fn has_dominance(&self) -> bool {
        true
    }
}

impl<M: Termination, K> Termination for WithinMoves<'_, M, K> {
    fn is_terminal(&self, (state, _): &Self::State) -> bool {
        // Every state at the limit is a dead end here, so only the inner model's dead ends are goals.
        self.model.is_terminal(state)
            || self.model.dead_ends_are_terminal()
                && self.model.successors(state).into_iter().next().is_none()
    }
}

impl<M: StepCost, K> StepCost for WithinMoves<'_, M, K> {
    type Cost = M::Cost;

    const UNIFORM_COST: Option<M::Cost> = M::UNIFORM_COST;

    fn step_cost(&self, from: &Self::State, action: &M::Action, to: &Self::State) -> M::Cost {
        self.model.step_cost(&from.0, action, &to.0)
    }
}

impl<M: Heuristic> Heuristic for WithinMoves<'_, M> {
    fn estimate(&self, (state, _): &Self::State) -> M::Cost {
        self.model.estimate(state)
    }

    fn lower_bounds(&self, (state, _): &Self::State) -> impl IntoIterator<Item = M::Cost> {
        self.model.lower_bounds(state)
    }

    fn estimate_after(
        &self,
        from: &Self::State,
        action: &M::Action,
        h: M::Cost,
    ) -> Option<M::Cost> {
        self.model.estimate_after(&from.0, action, h)
    }
}

impl<M: Objective> Objective for WithinMoves<'_, M, KeepsObjective> {
    fn score_sense(&self) -> Sense {
        self.model.score_sense()
    }

    fn score_bound(&self, (state, _): &Self::State) -> Option<M::Cost> {
        self.model.score_bound(state)
    }

    fn score_bound_after(
        &self,
        from: &Self::State,
        action: &M::Action,
        bound: M::Cost,
    ) -> Option<M::Cost> {
        self.model.score_bound_after(&from.0, action, bound)
    }
}

impl<M: DenseIndex, K> DenseIndex for WithinMoves<'_, M, K> {
    fn index_bound(&self) -> usize {
        self.model.index_bound().saturating_mul((self.limit as usize).saturating_add(1))
    }

    fn index(&self, (state, moves): &Self::State) -> usize {
        let (index, bound) = (self.model.index(state), self.model.index_bound());
        // An index that is out of range must stay so, and not become that of another state.
        if index < bound {
            bound.saturating_mul(*moves as usize).saturating_add(index)
        } else {
            usize::MAX
        }
    }
}

impl<M: Successors, K> Dominance for WithinMoves<'_, M, K> {
    fn key(&self, (state, _): &Self::State) -> impl Hash + Eq {
        state
    }

    fn dominates(&self, (_, moves): &Self::State, (_, other): &Self::State) -> bool {
        moves <= other
    }
}
