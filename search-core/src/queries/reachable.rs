//! The reachable states, one at a time.

use std::iter::FusedIterator;

use super::support::Reaches;
use crate::audit::Audit;
use crate::engine::{Algorithm, Detached, Observer, Parts, Run, Symmetry};
use crate::model::{Error, Successors};

impl<'m, E: Reaches<M>, M: Successors, O: Observer<M::State, M::Action, E::Cost>>
    Run<'_, 'm, E, M, O>
{
    /// The reachable states, nearest first. A state is expanded only when you ask for it, so the
    /// space may be endless.
    ///
    /// If the model has a [canonical form](Successors::canonical_form), this lists each form once,
    /// with the distance to the nearest state that has that form.
    ///
    /// ```
    /// use search_core::{Dijkstra, from_fn};
    ///
    /// let smooth = from_fn(|&n: &u32| [2, 3, 5].map(|prime| ((), n * prime))).with_cost(|from, _, to| to - from);
    ///
    /// let ninth = Dijkstra::new().start(&smooth, [1]).reachable().nth(8).unwrap()?;
    /// assert_eq!((ninth.state, ninth.distance), (10, 9));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    #[doc(alias("flood_fill", "bfs_reach", "dijkstra_reach"))]
    pub fn reachable(mut self) -> Reachable<'m, E, M, O> {
        let checks = |model| E::measure_checks(Audit::without_termination(model));
        let ready = self.restart_measuring::<E::Evaluator>(Symmetry::Used, checks).and_then(|()| {
            self.work(|Parts { engine, model, starts, control }| {
                engine.begin_exploring(model, control.roots(model, starts))
            })
        });
        Reachable(self.detach(ready))
    }
}

/// A state that [`Run::reachable`] has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reached<S, C = u32> {
    /// The state.
    pub state: S,
    /// How far it is from the nearest start.
    pub distance: C,
}

/// The iterator of [`Run::reachable`]. It ends after an error, which is [`Error::Stopped`] if a
/// limit hides further states.
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct Reachable<'m, E: Algorithm, M, O = ()>(Detached<'m, E, M, O>);

impl<E: Reaches<M>, M: Successors, O: Observer<M::State, M::Action, E::Cost>> Iterator
    for Reachable<'_, E, M, O>
{
    type Item = Result<Reached<M::State, E::Cost>, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.0.next(|(), Parts { engine, model, mut control, .. }| {
            let reached = engine.explore(model, &mut control)?;
            Ok(reached.map(|(state, distance)| Reached { state, distance }))
        })
    }
}

impl<E: Reaches<M>, M: Successors, O: Observer<M::State, M::Action, E::Cost>> FusedIterator
    for Reachable<'_, E, M, O>
{
}
