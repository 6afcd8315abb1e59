//! Every solution, or their number, by backtracking.

use std::iter::FusedIterator;
use std::ops::RangeBounds;

use super::path_query::PathQuery;
use crate::algorithms::depth_first::Backtrack;
use crate::engine::{End, Observer, Parts, Run, Solves};
use crate::model::{Error, Path, Scope, Termination};

impl<'m, M, O> Run<'_, 'm, Backtrack<M::State, M::Action>, M, O>
where
    M: Termination,
    O: Observer<M::State, M::Action>,
{
    /// Every path from a start to a goal on which no state comes twice, in the order of the model's
    /// moves. Each is searched for only when it is asked for. This needs
    /// [`Backtracking`](crate::Backtracking).
    ///
    /// This ignores a [canonical form](crate::Successors::canonical_form), so paths that are mirror
    /// images are listed separately.
    ///
    /// The list ends after an error, which is [`Error::Stopped`] if a limit may have hidden some
    /// solutions. The budget is for the whole list.
    ///
    /// ```
    /// use search_core::{Backtracking, from_fn};
    ///
    /// // Both ways round a ring of five.
    /// let ring = from_fn(|&n: &u8| [('+', (n + 1) % 5), ('-', (n + 4) % 5)]).with_goal(|&n| n == 2);
    ///
    /// let ways = Backtracking::new().start(&ring, [0]).solutions().collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(ways.len(), 2);
    /// assert_eq!(ways[1].states(), [0, 4, 3, 2]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    #[doc(alias("all_simple_paths", "all_solutions", "enumerate"))]
    pub fn solutions(
        self,
    ) -> impl FusedIterator<Item = Result<Path<M::State, M::Action>, Error>> + use<'m, M, O> {
        self.simple_paths(..).list()
    }

    /// The number of [`solutions`](Self::solutions), without making their paths.
    ///
    /// ```
    /// use search_core::{Backtracking, from_fn};
    ///
    /// let stairs = from_fn(|&left: &u32| (1..=left.min(2)).map(move |rise| (rise, left - rise)))
    ///     .with_goal(|&left| left == 0)
    ///     .acyclic();
    ///
    /// assert_eq!(Backtracking::new().start(&stairs, [10]).count_solutions()?, 89);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] if a limit may have hidden some solutions.
    pub fn count_solutions(mut self) -> Result<u64, Error> {
        self.begin_backtracking()?;
        self.work(|parts| count(parts, Scope::USUAL))
    }

    /// Asks about the [`solutions`](Self::solutions) whose number of moves is in `moves`. Longer
    /// paths are simply left out. Under [`max_depth`](crate::Searcher::max_depth), they would make
    /// the query end with a stop. Like `solutions`, this ignores a canonical form.
    ///
    /// ```
    /// use search_core::{Backtracking, from_fn};
    ///
    /// // Four towns, each with a road to every other.
    /// let roads = from_fn(|&at: &u8| (1..4).map(move |step| ((), (at + step) % 4)));
    /// let mut search = Backtracking::new();
    ///
    /// let trip = roads.with_goal(|&at| at >= 2);
    /// assert_eq!(search.start(&trip, [0]).simple_paths(..=2).count()?, 4);
    /// assert_eq!(search.start(&trip, [0]).simple_paths(..=2).through_goals().count()?, 6);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn simple_paths(
        mut self,
        moves: impl RangeBounds<usize>,
    ) -> PathQuery<'m, Backtrack<M::State, M::Action>, M, O> {
        let ready = self.begin_backtracking();
        PathQuery { run: self.detach(ready), scope: Scope::of_length(moves) }
    }

    fn begin_backtracking(&mut self) -> Result<(), Error> {
        self.restart_for_paths(Backtrack::checks)?;
        self.work(|Parts { engine, model, starts, .. }| engine.begin(model, starts))
    }
}

impl<M, O> PathQuery<'_, Backtrack<M::State, M::Action>, M, O>
where
    M: Termination,
    O: Observer<M::State, M::Action>,
{
    /// Each of these paths, as [`Run::solutions`] gives them.
    pub fn list(self) -> impl FusedIterator<Item = Result<Path<M::State, M::Action>, Error>> {
        let Self { mut run, scope } = self;
        std::iter::from_fn(move || {
            run.next(|(), mut parts| {
                let is_found = backtrack(&mut parts, scope, || true)? == End::Found;
                Ok(is_found.then(|| parts.engine.saved_path()).flatten())
            })
        })
        .fuse()
    }

    /// The number of these paths.
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] if a limit may have hidden some paths.
    pub fn count(self) -> Result<u64, Error> {
        self.run.finish(|parts| count(parts, self.scope))
    }
}

fn count<M: Termination>(
    mut parts: Parts<'_, Backtrack<M::State, M::Action>, M, impl Observer<M::State, M::Action>>,
    scope: Scope,
) -> Result<u64, Error> {
    let mut count = 0;
    backtrack(&mut parts, scope, || {
        count += 1;
        false
    })?;
    Ok(count)
}

/// Searches on to the next solution that `is_wanted`.
fn backtrack<M: Termination>(
    parts: &mut Parts<'_, Backtrack<M::State, M::Action>, M, impl Observer<M::State, M::Action>>,
    scope: Scope,
    is_wanted: impl FnMut() -> bool,
) -> Result<End, Error> {
    let end = parts.engine.search(parts.model, &mut parts.control, scope, is_wanted)?;
    if end == End::Exhausted {
        parts.control.ledger.check_cutoff()?;
    }
    Ok(end)
}
