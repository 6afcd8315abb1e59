//! Watching a search at work.

use super::ledger::Ledger;
use crate::audit::Audit;
use crate::model::{Error, Path, Successors};

/// Sees what a search does. Every method does nothing by default. A parallel search uses one thread
/// while it is observed, so that the events come in order.
///
/// ```
/// use search_core::{Bfs, Observer, from_fn};
///
/// struct Order(Vec<u32>);
///
/// impl Observer<u32, ()> for Order {
///     fn on_expand(&mut self, &state: &u32, _cost: u32) {
///         self.0.push(state);
///     }
/// }
///
/// let tree = from_fn(|&n: &u32| [((), 2 * n), ((), 2 * n + 1)]).with_goal(|&n| n == 7);
/// let mut order = Order(Vec::new());
/// let outcome = Bfs::new().start(&tree, [1]).observe(&mut order).resume()?;
///
/// assert_eq!(outcome.found().unwrap().states(), [1, 3, 7]);
/// assert_eq!(order.0, [1, 2, 3]);
/// # Ok::<(), search_core::Error>(())
/// ```
#[allow(unused_variables)]
pub trait Observer<S, A, C = u32> {
    /// The search is about to list the moves of `state`, which it reached at `cost`.
    fn on_expand(&mut self, state: &S, cost: C) {}

    /// The model listed a move. A backward search reports it in the forward direction too.
    fn on_generate(&mut self, from: &S, action: &A, to: &S) {}

    /// A generated move is dropped, because the search already has a path to its state.
    fn on_duplicate(&mut self, from: &S, action: &A, to: &S) {}

    /// An optimal search has proved that no path to a goal costs less than `bound`. If the search
    /// maximises, it has proved that no path scores more.
    fn on_bound(&mut self, bound: C) {}

    /// An anytime search has a better solution than any before.
    fn on_solution(&mut self, solution: &Path<S, A, C>) {}

    /// A [`Walk`](crate::Walk) is back where it was `length` steps ago, and skips `laps` more
    /// rounds of that loop.
    fn on_cycle(&mut self, length: u64, laps: u64) {}

    /// For the harness: a search or a query is about to begin. An error ends it. `checks` gives the
    /// promises of the model that it relies on. No other observer calls `checks`, so no other run
    /// makes the compiler build the audit for its model.
    #[doc(hidden)]
    #[inline(always)]
    fn on_begin<'m, M: Successors<State = S, Action = A> + 'm>(
        &mut self,
        subject: Subject<'_, S, C>,
        checks: impl FnOnce() -> Audit<'m, M>,
    ) -> Result<(), Error>
    where
        Self: Sized,
    {
        Ok(())
    }

    /// For the harness: the run has done some work, which ended with `error`, if with any.
    #[doc(hidden)]
    #[inline(always)]
    fn on_pause(&mut self, ledger: &Ledger<C>, error: Option<Error>) {}
}

/// A run that is about to begin.
#[derive(Debug)]
pub struct Subject<'a, S, C> {
    pub starts: &'a [S],
    pub ledger: &'a Ledger<C>,
    /// Whether the run looks for paths to a goal, unlike a census or a game, for example.
    pub seeks_path: bool,
}

/// No observer.
impl<S, A, C> Observer<S, A, C> for () {}

impl<S, A, C, O: Observer<S, A, C> + ?Sized> Observer<S, A, C> for &mut O {
    fn on_expand(&mut self, state: &S, cost: C) {
        (**self).on_expand(state, cost);
    }

    fn on_generate(&mut self, from: &S, action: &A, to: &S) {
        (**self).on_generate(from, action, to);
    }

    fn on_duplicate(&mut self, from: &S, action: &A, to: &S) {
        (**self).on_duplicate(from, action, to);
    }

    fn on_bound(&mut self, bound: C) {
        (**self).on_bound(bound);
    }

    fn on_solution(&mut self, solution: &Path<S, A, C>) {
        (**self).on_solution(solution);
    }

    fn on_cycle(&mut self, length: u64, laps: u64) {
        (**self).on_cycle(length, laps);
    }

    #[inline(always)]
    fn on_pause(&mut self, ledger: &Ledger<C>, error: Option<Error>) {
        (**self).on_pause(ledger, error);
    }
}
