//! Folds: each state's value from the values of its successors.

use std::fmt;
use std::ops::ControlFlow;

use super::postorder::{Ending, Postorder, Rule};
use super::table::Values;
use crate::algorithms::depth_first::DepthFirst;
use crate::audit::Audit;
use crate::engine::{Observer, Parts, Run, Symmetry};
use crate::model::{Error, Path, State, Termination};
use crate::store::{Exact, Store};

impl<S, A, M, T, O> Run<'_, '_, DepthFirst<S, A, T>, M, O>
where
    S: State,
    A: Clone,
    M: Termination<State = S, Action = A>,
    T: Store<M> + Exact,
    O: Observer<S, A>,
{
    /// Works out the value of each reachable state from the values of its successors, as a memoised
    /// recursion does. This needs [`Dfs`](crate::Dfs).
    ///
    /// - `end(state)` is the value of an *end state*: a goal, or a state with no moves.
    /// - `worth(from, action, to, value)` is what a move is worth, given the value of its target.
    /// - `combine(state, earlier, next)` merges the worth of the earlier moves with that of the next.
    ///
    /// The starts share one table. [`max_memory`](crate::Searcher::max_memory) does not count heap
    /// memory that the values own.
    ///
    /// With a [canonical form](crate::Successors::canonical_form) the table has one value for each
    /// class, so the closures must give mirror images the same value. They get forms as states, and `to`
    /// is the real target of the form's move.
    ///
    /// ```
    /// use search_core::{Dfs, from_fn};
    ///
    /// // Cut a rod into the pieces that sell for the most.
    /// let prices = [0, 1, 5, 8, 9];
    /// let rod = from_fn(|&left: &usize| (1..=left).map(move |piece| (piece, left - piece)))
    ///     .with_goal(|&left| left == 0);
    /// let income = Dfs::new().start(&rod, [4]).fold(
    ///     |_| 0,
    ///     |_, &piece, _, rest| prices[piece] + rest,
    ///     |_, a, b| a.max(b),
    /// )?;
    ///
    /// assert_eq!(income.at_start(), Some(&10));
    /// assert_eq!(income.best_path(&rod, 4).unwrap().actions(), [2, 2]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a value depends on itself, a limit is reached, or a dense index is out of range.
    #[doc(alias("dynamic_programming", "dp", "memoize", "longest_path", "expected_value"))]
    pub fn fold<V, W: Fn(&S, &A, &S, &V) -> V>(
        self,
        end: impl FnMut(&S) -> V,
        worth: W,
        combine: impl FnMut(&S, V, V) -> V,
    ) -> Result<Values<S, V, W, T>, FoldError<S, A>> {
        self.fold_until(end, worth, combine, |_, _| false)
    }

    /// [`fold`](Self::fold), which skips a state's other moves as soon as `is_decided(state, value)`
    /// holds for its value so far. A state that only skipped moves lead to gets no value.
    ///
    /// ```
    /// use search_core::{Dfs, from_fn};
    ///
    /// // Take up to three matches. Whoever takes the last one wins.
    /// let nim = from_fn(|&left: &u32| (1..=left.min(3)).map(move |take| (take, left - take)))
    ///     .with_goal(|&left| left == 0);
    /// let wins = Dfs::new().start(&nim, [10]).fold_until(
    ///     |_| false,
    ///     |_, _, _, &other_wins| !other_wins,
    ///     |_, a, b| a || b,
    ///     |_, &wins| wins,
    /// )?;
    ///
    /// assert_eq!(wins.best_move(&nim, &10), Some((2, 8)));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`fold`](Self::fold).
    pub fn fold_until<V, W: Fn(&S, &A, &S, &V) -> V>(
        mut self,
        end: impl FnMut(&S) -> V,
        worth: W,
        combine: impl FnMut(&S, V, V) -> V,
        is_decided: impl FnMut(&S, &V) -> bool,
    ) -> Result<Values<S, V, W, T>, FoldError<S, A>> {
        self.restart(Symmetry::Used, |model| Audit::new(model).store_without_dominance::<T>())?;
        let mut rule = Fold { end, worth, combine, is_decided };
        self.work(|Parts { model, starts, mut control, .. }| {
            let mut search = Postorder::new(model)?;
            for start in starts {
                let ending = search.evaluate(model, start, &mut rule, &mut control)?;
                if let Ending::Cycle(cycle) = ending {
                    return Ok(Err(FoldError::Cycle(cycle)));
                }
            }
            Ok(Ok(Values { table: search.table, worth: rule.worth }))
        })?
    }
}

/// The closures of [`Run::fold_until`].
struct Fold<E, W, C, D> {
    end: E,
    worth: W,
    combine: C,
    is_decided: D,
}

impl<S, A, V, E, W, C, D> Rule<S, A> for Fold<E, W, C, D>
where
    E: FnMut(&S) -> V,
    W: Fn(&S, &A, &S, &V) -> V,
    C: FnMut(&S, V, V) -> V,
    D: FnMut(&S, &V) -> bool,
{
    type Value = V;

    #[inline]
    fn end(&mut self, state: &S, _: bool) -> V {
        (self.end)(state)
    }

    #[inline(always)]
    fn add_move(
        &mut self,
        value: &mut Option<V>,
        (from, action, to): (&S, &A, &S),
        rest: &V,
    ) -> ControlFlow<()> {
        let worth = (self.worth)(from, action, to, rest);
        let combined = match value.take() {
            Some(earlier) => (self.combine)(from, earlier, worth),
            None => worth,
        };
        let is_decided = (self.is_decided)(from, value.insert(combined));
        if is_decided { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn tolerates_cycle(&self, _: Option<&V>) -> bool {
        false
    }
}

/// Why a [fold](Run::fold) has no result. `?` turns it into an [`Error`], or into the harness's
/// `Failure`, whose message shows the cycle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FoldError<S, A> {
    /// A state's value depends on itself. The path leads from that state back to it, or to a mirror
    /// image of it if the model has a canonical form.
    Cycle(Path<S, A>),
    /// The search failed. [`Error::Stopped`] means that it reached a limit.
    Search(Error),
}

impl<S, A> From<Error> for FoldError<S, A> {
    fn from(error: Error) -> Self {
        Self::Search(error)
    }
}

impl<S, A> From<FoldError<S, A>> for Error {
    fn from(error: FoldError<S, A>) -> Self {
        match error {
            FoldError::Cycle(_) => Self::Cycle,
            FoldError::Search(error) => error,
        }
    }
}

impl<S: fmt::Debug, A> fmt::Display for FoldError<S, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_SHOWN: usize = 10;
        match self {
            Self::Search(error) => error.fmt(f),
            Self::Cycle(cycle) => {
                write!(f, "{}: ", Error::Cycle)?;
                for state in &cycle.states()[..cycle.len().min(MOST_SHOWN)] {
                    write!(f, "{state:?} → ")?;
                }
                if cycle.len() > MOST_SHOWN {
                    write!(f, "({} more) → ", cycle.len() - MOST_SHOWN)?;
                }
                write!(f, "{:?}", cycle.end())
            }
        }
    }
}

impl<S: fmt::Debug, A: fmt::Debug> std::error::Error for FoldError<S, A> {}
