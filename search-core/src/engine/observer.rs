//! Watching a search at work.

use super::stats::Stats;
use crate::audit::Report;
use crate::limits::Budget;
use crate::model::{Error, Path, Reason};

/// Sees what a search does. Every method does nothing by default, and an unused one costs nothing.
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
    /// Whether events matter. A parallel search keeps to one thread to deliver them in order.
    #[doc(hidden)]
    fn watches(&self) -> bool {
        true
    }

    /// A search or a query is about to begin. `audit` checks what it relies on, within a budget
    /// and the searcher's depth limit. An error ends the search.
    #[doc(hidden)]
    fn on_begin(&mut self, audit: &dyn Fn(Budget) -> Report<S, A>) -> Result<(), Error> {
        Ok(())
    }

    /// The search is about to return to its caller, and has done `work` since it last did. `stop`
    /// is the budget that ran out, if one did.
    #[doc(hidden)]
    fn on_return(&mut self, work: Stats, stop: Option<Reason>) {}

    /// The search is about to list the moves of `state`, which it reached at `cost`.
    fn on_expand(&mut self, state: &S, cost: C) {}

    /// The model listed a move. It is reported in its own direction, also by a backward search.
    fn on_generate(&mut self, from: &S, action: &A, to: &S) {}

    /// A move that was generated is dropped: the search keeps the way that it has to that state.
    fn on_duplicate(&mut self, from: &S, action: &A, to: &S) {}

    /// An optimal search has proved that no path to a goal costs less than `bound`, or, if it
    /// maximises, scores more.
    fn on_bound(&mut self, bound: C) {}

    /// An anytime search has a better solution than any before.
    fn on_solution(&mut self, solution: &Path<S, A, C>) {}

    /// A [`Walk`](crate::Walk) is back where it was `length` steps ago, and skips `laps` more
    /// rounds of that loop.
    fn on_cycle(&mut self, length: u64, laps: u64) {}
}

/// No observer.
impl<S, A, C> Observer<S, A, C> for () {
    fn watches(&self) -> bool {
        false
    }
}

impl<S, A, C, O: Observer<S, A, C> + ?Sized> Observer<S, A, C> for &mut O {
    fn watches(&self) -> bool {
        (**self).watches()
    }

    fn on_begin(&mut self, audit: &dyn Fn(Budget) -> Report<S, A>) -> Result<(), Error> {
        (**self).on_begin(audit)
    }

    fn on_return(&mut self, work: Stats, stop: Option<Reason>) {
        (**self).on_return(work, stop);
    }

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
}
