//! Counting all the paths to the goals.
//!
//! A state's count is the sum of its successors' counts. The search leaves out each move that closes a
//! cycle, and marks the state that the move leads back to. If a marked state turns out to reach a
//! goal, there are infinitely many paths. If none does, the moves that were left out lead to no goal.
//!
//! That finds every cycle that matters. Among states that can all reach each other, the one that the
//! search enters first is always marked, and it is finished last, when it knows every way out.

use std::fmt;
use std::ops::ControlFlow;

use super::postorder::{Ending, Postorder, Rule};
use crate::algorithms::depth_first::DepthFirst;
use crate::audit::Audit;
use crate::engine::{Observer, Parts, Run, Symmetry};
use crate::model::{Error, Termination, distinct};
use crate::store::{Exact, Store};

/// How many paths there are. It is displayed as the number, or as `infinite`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PathCount<N = u64> {
    /// This many.
    Finite(N),
    /// A cycle lies on the way to a goal.
    Infinite,
}

impl<N> PathCount<N> {
    /// The number, unless it is infinite.
    pub fn finite(self) -> Option<N> {
        match self {
            Self::Finite(count) => Some(count),
            Self::Infinite => None,
        }
    }
}

impl<N: fmt::Display> fmt::Display for PathCount<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finite(count) => count.fmt(f),
            Self::Infinite => f.pad("infinite"),
        }
    }
}

impl<M, T, O> Run<'_, '_, DepthFirst<M::State, M::Action, T>, M, O>
where
    M: Termination,
    T: Store<M> + Exact,
    O: Observer<M::State, M::Action>,
{
    /// Counts the paths from the starts to the goals, and expands each state only once. This needs
    /// [`Dfs`](crate::Dfs). To count by length, see [`paths_of_length`](Run::paths_of_length).
    ///
    /// A path ends at the first goal that it meets. Two moves between the same states make two paths.
    /// A cycle that leads to no goal does not matter.
    ///
    /// With a [canonical form](crate::Successors::canonical_form) it expands each class once. The count
    /// is still that of all real paths, mirror images included.
    ///
    /// ```
    /// use search_core::{Dfs, PathCount, from_fn};
    ///
    /// let stairs = from_fn(|&left: &u32| (1..=left.min(2)).map(move |rise| (rise, left - rise)))
    ///     .with_goal(|&left| left == 0);
    ///
    /// assert_eq!(Dfs::new().start(&stairs, [50]).count_paths()?, PathCount::Finite(20_365_011_074));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::CountOverflow`] if the count is finite but not below `u64::MAX`. Otherwise as
    /// [`count_paths_with`](Self::count_paths_with).
    #[doc(alias("ways", "number_of_paths"))]
    pub fn count_paths(self) -> Result<PathCount, Error> {
        match self.count_paths_with(1, add_saturating)? {
            PathCount::Finite(count) => unsaturated(count).map(PathCount::Finite),
            PathCount::Infinite => Ok(PathCount::Infinite),
        }
    }

    /// [`count_paths`](Self::count_paths) with numbers of your own, such as big integers or
    /// remainders. `one` is the count of a single path, and `N::default()` must be zero.
    /// `add(sum, more)` adds `more` to `sum`.
    ///
    /// [`max_memory`](crate::Searcher::max_memory) does not count heap memory that the numbers own.
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] if a limit is reached. Also if a dense index is out of range.
    pub fn count_paths_with<N: Clone + Default>(
        mut self,
        one: N,
        add: impl FnMut(&mut N, &N),
    ) -> Result<PathCount<N>, Error> {
        self.restart(Symmetry::Used, |model| Audit::new(model).store_without_dominance::<T>())?;
        let mut rule = Sum { one, add };
        self.work(|Parts { model, starts, mut control, .. }| {
            let (mut search, mut total) = (Postorder::<_, _, _, T>::new(model)?, N::default());
            for start in distinct(starts) {
                let Ending::Valued(node) =
                    search.evaluate(model, start, &mut rule, &mut control)?
                else {
                    return Ok(PathCount::Infinite);
                };
                if let Some(Some(count)) = search.table[node].value() {
                    (rule.add)(&mut total, count);
                }
            }
            Ok(PathCount::Finite(total))
        })
    }
}

struct Sum<N, F> {
    one: N,
    add: F,
}

impl<S, A, N: Clone, F: FnMut(&mut N, &N)> Rule<S, A> for Sum<N, F> {
    /// `None` if no goal can be reached. Zero could not say that, since it may be a remainder.
    type Value = Option<N>;

    #[inline]
    fn end(&mut self, _: &S, is_goal: bool) -> Option<N> {
        is_goal.then(|| self.one.clone())
    }

    #[inline(always)]
    fn add_move(
        &mut self,
        value: &mut Option<Option<N>>,
        _: (&S, &A, &S),
        rest: &Option<N>,
    ) -> ControlFlow<()> {
        match (value, rest) {
            (_, None) => {}
            (Some(Some(sum)), Some(more)) => (self.add)(sum, more),
            (value, Some(_)) => *value = Some(rest.clone()),
        }
        ControlFlow::Continue(())
    }

    fn tolerates_cycle(&self, value: Option<&Option<N>>) -> bool {
        !matches!(value, Some(Some(_)))
    }
}

/// An overflow is no error yet, since the total may be infinite or may not depend on this sum.
#[inline]
pub fn add_saturating(sum: &mut u64, more: &u64) {
    *sum = sum.saturating_add(*more);
}

/// Checks a total that was made with [`add_saturating`].
pub fn unsaturated(count: u64) -> Result<u64, Error> {
    if count < u64::MAX { Ok(count) } else { Err(Error::CountOverflow) }
}
