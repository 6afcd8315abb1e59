//! Counting paths by length, one layer at a time.
//!
//! Layer k holds each state that some path reaches in exactly k moves, with the number of those
//! paths. Each layer follows from the one before, so only two are kept. A state may come back in a
//! later layer, which is why cycles need no care.

use std::ops::RangeBounds;

use super::count::{add_saturating, unsaturated};
use crate::algorithms::breadth_first::BreadthFirst;
use crate::audit::Audit;
use crate::engine::{Control, Observer, Parts, Run, Symmetry, Visit};
use crate::model::{Error, Scope, State, Successors, Termination, distinct};
use crate::queries::PathQuery;
use crate::store::{Batch, Exact, Footprint, Index, Listing, Store};

impl<'m, M, T, O> Run<'_, 'm, BreadthFirst<M::State, M::Action, T>, M, O>
where
    M: Termination,
    T: Store<M> + Exact,
    O: Observer<M::State, M::Action>,
{
    /// Asks about the paths to a goal whose number of moves is in `moves`, such as `k..=k` or `..=k`.
    /// A path may come back to a state. This needs [`Bfs`](crate::Bfs).
    ///
    /// Counting keeps only two layers of states, and expands a state once for each length of path
    /// that reaches it. With no upper end to `moves`, only a budget ends the count if the space has a
    /// cycle.
    ///
    /// A [canonical form](Successors::canonical_form) makes the layers smaller. The count is still
    /// that of all real paths, mirror images included.
    ///
    /// ```
    /// use search_core::{Bfs, from_fn};
    ///
    /// let line = from_fn(|&at: &i32| [('+', at + 1), ('-', at - 1)]).with_goal(|&at| at == 2);
    /// let mut bfs = Bfs::new();
    ///
    /// assert_eq!(bfs.start(&line, [0]).paths_of_length(4..=4).count()?, 2);
    /// assert_eq!(bfs.start(&line, [0]).paths_of_length(..=4).count()?, 3);
    /// assert_eq!(bfs.start(&line, [0]).paths_of_length(4..=4).through_goals().count()?, 4);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    #[doc(alias("walks", "layers"))]
    pub fn paths_of_length(
        mut self,
        moves: impl RangeBounds<usize>,
    ) -> PathQuery<'m, BreadthFirst<M::State, M::Action, T>, M, O> {
        let checks = |model| Audit::new(model).store_without_dominance::<T>();
        let ready = self.restart(Symmetry::Used, checks);
        PathQuery { run: self.detach(ready), scope: Scope::of_length(moves) }
    }
}

impl<M, T, O> PathQuery<'_, BreadthFirst<M::State, M::Action, T>, M, O>
where
    M: Termination,
    T: Store<M> + Exact,
    O: Observer<M::State, M::Action>,
{
    /// The number of these paths.
    ///
    /// # Errors
    ///
    /// [`Error::CountOverflow`] if the count is not below `u64::MAX`. Otherwise as
    /// [`count_with`](Self::count_with).
    pub fn count(self) -> Result<u64, Error> {
        unsaturated(self.count_with(1, add_saturating)?)
    }

    /// The number of these paths, in numbers of your own. See [`Run::count_paths_with`].
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] if a limit is reached. Also if a dense index is out of range.
    pub fn count_with<N: Clone + Default>(
        self,
        one: N,
        add: impl FnMut(&mut N, &N),
    ) -> Result<N, Error> {
        self.run.finish(|Parts { model, starts, mut control, .. }| {
            let mut next = NextLayer { counts: Listing::<_, _, T>::default(), add };
            next.counts.reset(model)?;
            for start in distinct(starts) {
                let form = control.ledger.symmetry.reduce(model, start.clone());
                next.add_paths(model, next.counts.key(model, &form)?, form, &one, |_| ())?;
            }
            count_layers(model, self.scope, next, &mut control)
        })
    }
}

fn count_layers<M: Termination, N: Clone + Default, T: Store<M>>(
    model: &M,
    scope: Scope,
    mut next: NextLayer<M::State, N, T, impl FnMut(&mut N, &N)>,
    control: &mut Control<'_, u32, impl Observer<M::State, M::Action>>,
) -> Result<N, Error> {
    let (mut layer, mut batch, mut total) = (Vec::new(), Batch::default(), N::default());
    // The memory of the widest layer so far, for which the vectors still have room.
    let (mut length, mut widest) = (0, 0);
    while next.counts.len() > 0 {
        let g = u32::try_from(length).map_err(|_| Error::CostOverflow)?;
        control.check_path(length, g)?;
        widest = next.counts.bytes().max(widest);
        next.counts.swap_entries(&mut layer);
        next.counts.reset(model)?;

        for (place, (from, count)) in layer.iter().enumerate() {
            let mut is_goal = model.is_terminal(from);
            let goes_on = length < scope.longest && (!is_goal || scope.passes_goals);
            let may_be_goal = !is_goal && model.dead_ends_are_terminal();
            if goes_on || may_be_goal {
                let visit = Visit { state: from, depth: 0, g };
                let moves = control.successors(model, visit, &(&next, widest))?;
                is_goal |= may_be_goal;
                moves.find_map(
                    control,
                    (&mut next, widest),
                    #[inline(always)]
                    |next, control, step| {
                        is_goal &= !may_be_goal;
                        if !goes_on {
                            return Ok(Some(()));
                        }
                        let key = next.counts.key(model, &step.state)?;
                        let step = Move { from: place, action: step.action, to: step.state };
                        if !next.counts.misses_cache() {
                            next.add_move(model, &layer, key, step, control)?;
                            return Ok(None);
                        }
                        batch.push(&next.counts, key, step);
                        if batch.is_full() {
                            next.add_moves(model, &layer, &mut batch, control)?;
                        }
                        Ok(None)
                    },
                )?;
            }
            if is_goal && length >= scope.shortest {
                (next.add)(&mut total, count);
            }
        }
        next.add_moves(model, &layer, &mut batch, control)?;
        length += 1;
    }
    Ok(total)
}

/// The layer that is being filled.
struct NextLayer<S, N, T, F> {
    counts: Listing<S, N, T>,
    add: F,
}

impl<S: State, N: Default, T: Index, F> Footprint for NextLayer<S, N, T, F> {
    fn bytes(&self) -> usize {
        self.counts.bytes()
    }
}

/// A move from the state at `from` in the current layer.
struct Move<S, A> {
    from: usize,
    action: A,
    to: S,
}

impl<S: State, N: Clone + Default, T: Index, F: FnMut(&mut N, &N)> NextLayer<S, N, T, F> {
    fn add_moves<M: Successors<State = S>>(
        &mut self,
        model: &M,
        layer: &[(S, N)],
        batch: &mut Batch<Move<S, M::Action>>,
        control: &mut Control<'_, u32, impl Observer<S, M::Action>>,
    ) -> Result<(), Error> {
        let mut moves = batch.drain(&self.counts);
        moves.try_for_each(|(key, step)| self.add_move(model, layer, key, step, control))
    }

    #[inline(always)]
    fn add_move<M: Successors<State = S>>(
        &mut self,
        model: &M,
        layer: &[(S, N)],
        key: usize,
        Move { from, action, to }: Move<S, M::Action>,
        control: &mut Control<'_, u32, impl Observer<S, M::Action>>,
    ) -> Result<(), Error> {
        let (from, count) = &layer[from];
        self.add_paths(model, key, to, count, |to| control.duplicate(from, &action, to))
    }

    /// Records that `count` more paths reach `state`. Calls `if_known` if some did before.
    #[inline(always)]
    fn add_paths(
        &mut self,
        model: &impl Successors<State = S>,
        key: usize,
        state: S,
        count: &N,
        if_known: impl FnOnce(&S),
    ) -> Result<(), Error> {
        match self.counts.find(key, &state) {
            Ok(known) => {
                if_known(&state);
                (self.add)(&mut self.counts[known], count);
            }
            Err(slot) => _ = self.counts.insert(model, slot, state, count.clone())?,
        }
        Ok(())
    }
}
