//! The k shortest loopless paths, in a space that may be endless.
//!
//! A path of the search graph is listed once the search has proved that no path outside the graph
//! is cheaper. When there is no such path, the graph grows by a quarter.

use std::fmt;
use std::iter::FusedIterator;

use super::search_graph::{Record, SearchGraph};
use super::yen::Yen;
use crate::engine::{Algorithm, Detached, Evaluator, Observer, Parts, PathOf, Run};
use crate::model::{Error, Path, Sum, Termination, Total};
use crate::queries::support::Enumerates;

impl<'m, E: Enumerates<M>, M: Termination, O: Observer<M::State, M::Action, E::Cost>>
    Run<'_, 'm, E, M, O>
{
    /// The paths that visit no state twice, cheapest first: `take(k)` for the k shortest. Two paths
    /// that take different moves between the same states are listed separately. Paths whose float
    /// costs differ only by rounding come in any order.
    ///
    /// Paths that are mirror images are listed separately, even if the model has a
    /// [canonical form](crate::Successors::canonical_form).
    ///
    /// One search, with one budget, serves all the paths. It keeps every move that it generates, and goes
    /// on only when a further path needs it to, so the space may be endless.
    ///
    /// ```
    /// use search_core::{Dijkstra, from_fn};
    ///
    /// let fares = [('a', 'b', 1), ('b', 'c', 1), ('a', 'c', 5), ('a', 'c', 3)];
    /// let trip = from_fn(|&at: &char| fares.iter().filter(move |leg| leg.0 == at).map(|leg| (leg.2, leg.1)))
    ///     .with_goal(|&at| at == 'c')
    ///     .with_cost(|_, &fare, _| fare);
    ///
    /// let paths: Result<Vec<_>, _> = Dijkstra::new().start(&trip, ['a']).shortest_paths().take(2).collect();
    /// assert_eq!(paths?.iter().map(|path| path.cost()).collect::<Vec<_>>(), [2, 3]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    #[doc(alias("yen", "k_shortest_paths", "k_cheapest_paths"))]
    pub fn shortest_paths(mut self) -> ShortestPaths<'m, E, M, O> {
        let ready = self.restart_for_paths(E::checks).and_then(|()| {
            let graph = self.work(|Parts { model, starts, .. }| {
                SearchGraph::new::<M, E::Evaluator>(model, starts, Record::AllEdges)
            })?;
            Ok(Listing { yen: Yen::new(graph), horizon: Total::ZERO, end: None, closed: 0 })
        });
        ShortestPaths(self.detach(ready))
    }
}

/// The iterator of [`Run::shortest_paths`]. It ends after an error, which is [`Error::Stopped`] if a
/// limit may hide further paths.
#[must_use = "iterators are lazy"]
pub struct ShortestPaths<'m, E: Algorithm, M, O = ()>(Detached<'m, E, M, O, Listing<E>>);

struct Listing<E: Algorithm> {
    yen: Yen<E::State, E::Action, E::Cost, E::Store>,
    /// Paths may be listed up to this cost.
    horizon: Total<E::Cost>,
    /// How the list ends after those paths, or `None` while the graph can still grow.
    end: Option<Result<(), Error>>,
    /// How many nodes the search has closed.
    closed: u64,
}

impl<E: Algorithm> Listing<E> {
    fn next_path<M: Termination>(
        &mut self,
        mut run: Parts<'_, E, M, impl Observer<M::State, M::Action, E::Cost>>,
    ) -> Result<Option<PathOf<E>>, Error>
    where
        E: Enumerates<M>,
    {
        loop {
            if let Some(best) = self.yen.cheapest(self.horizon, &mut run.control.ledger.meter)? {
                let Err(limit) = run.control.check_path(best.moves(), best.cost.value()) else {
                    return self.yen.list(run.model, E::Evaluator::step_cost, best).map(Some);
                };
                // Paths that tie with this one may still be within the limit.
                (self.horizon, self.end) = (Total::Of(best.cost), Some(Err(limit.into())));
            } else if let Some(end) = self.end {
                return end.map(|()| None);
            } else {
                self.end =
                    self.grow(&mut run).map(|has_more| (!has_more).then_some(())).transpose();
                self.horizon = match self.end {
                    Some(Ok(())) => Total::Beyond,
                    _ => run.control.bound().map_or(Total::ZERO, |it| Total::Of(Sum::of(it))),
                };
                self.yen.update(&mut run.control.ledger.meter)?;
            }
        }
    }

    /// Searches on, at least as far as the first goal, and tells whether there may be more.
    fn grow<M: Termination>(
        &mut self,
        Parts { model, control, .. }: &mut Parts<
            '_,
            E,
            M,
            impl Observer<M::State, M::Action, E::Cost>,
        >,
    ) -> Result<bool, Error>
    where
        E: Enumerates<M>,
    {
        let (enough, beside) = (self.closed + self.closed / 4, self.yen.bytes());
        while self.closed <= enough || self.yen.graph.cheapest.is_none() {
            if !self.yen.graph.grow::<M, E::Evaluator>(model, None, beside, control)? {
                return Ok(false);
            }
            self.closed += 1;
        }
        Ok(true)
    }
}

impl<E: Enumerates<M>, M: Termination, O: Observer<M::State, M::Action, E::Cost>> Iterator
    for ShortestPaths<'_, E, M, O>
{
    type Item = Result<Path<M::State, M::Action, E::Cost>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next(|listing, parts| listing.next_path(parts))
    }
}

impl<E: Enumerates<M>, M: Termination, O: Observer<M::State, M::Action, E::Cost>> FusedIterator
    for ShortestPaths<'_, E, M, O>
{
}

impl<E: Algorithm, M, O> fmt::Debug for ShortestPaths<'_, E, M, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ShortestPaths").field(&self.0).finish()
    }
}
