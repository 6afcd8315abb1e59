//! The audit that suits a searcher.

use super::{Audit, Report};
use crate::{Algorithm, Budget, Searcher, Solves, Successors};

impl<E: Algorithm> Searcher<E> {
    /// Checks every promise of `model` that this searcher's algorithm and store rely on.
    ///
    /// [`Greedy`](crate::Greedy) and [`Beam`](crate::Beam) promise nothing about cost, so for them
    /// a heuristic may overestimate. The searcher's limits, but for
    /// [`max_cost`](Self::max_cost), are the audit's [budget](Audit::budget).
    ///
    /// ```
    /// use search_core::{AStar, Greedy, from_fn};
    ///
    /// let countdown = from_fn(|&n: &u32| [((), n - 1)])
    ///     .with_goal(|&n| n == 0)
    ///     .with_heuristic(|&n| 10 * n);
    ///
    /// assert!(AStar::new().audit(&countdown, [5]).has_errors());
    /// assert!(!Greedy::new().audit(&countdown, [5]).has_errors());
    /// ```
    pub fn audit<M: Successors>(
        &self,
        model: &M,
        starts: impl IntoIterator<Item = M::State>,
    ) -> Report<M::State, M::Action>
    where
        E: Solves<M>,
    {
        self.audit_within(model, starts, self.budget.clone())
    }

    /// [`audit`](Self::audit), with `budget` in place of the searcher's.
    pub(crate) fn audit_within<M: Successors>(
        &self,
        model: &M,
        starts: impl IntoIterator<Item = M::State>,
        budget: Budget,
    ) -> Report<M::State, M::Action>
    where
        E: Solves<M>,
    {
        Audit::without_termination(model).with(E::declare).budget(budget).run(starts)
    }
}
