//! Counting paths by length, one layer at a time.
//!
//! Layer k holds each state that some path reaches in exactly k moves, with the number of those
//! paths. Each layer follows from the one before, so only two are kept. A state may come back in a
//! later layer, which is why cycles need no care.

use std::ops::RangeBounds;

use super::count::{add_saturating, unsaturated};
use crate::algorithms::breadth_first::BreadthFirst;
use crate::audit::Audit;
use crate::engine::{Control, Observer, Parts, Run, Symmetry};
use crate::model::{Error, Scope, State, Successors, Termination, distinct};
use crate::queries::PathQuery;
use crate::store::memory::vec_bytes;
use crate::store::{Batch, Index, Node, Slot, Store, Tree};

impl<M, T, O> Run<'_, BreadthFirst<M::State, M::Action, T>, M, O>
where
    M: Termination,
    T: Store<M>,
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
    pub fn paths_of_length(self, moves: impl RangeBounds<usize>) -> PathQuery<Self> {
        PathQuery { run: self, scope: Scope::of_length(moves) }
    }
}

impl<M, T, O> PathQuery<Run<'_, BreadthFirst<M::State, M::Action, T>, M, O>>
where
    M: Termination,
    T: Store<M>,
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
        let Self { mut run, scope } = self;
        run.restart(|model| Audit::new(model).store_without_dominance::<T>())?;
        run.work(|Parts { model, starts, mut control, .. }| {
            let mut next = NextLayer { counts: Tree::<_, _, _, T>::default(), add };
            next.counts.reset(model)?;
            for start in distinct(starts) {
                let form = Symmetry::Used.reduce(model, start.clone());
                next.add_paths(model, next.counts.slot(model, &form)?, form, &one)?;
            }
            count_layers(model, scope, next, &mut control)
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
    let (mut length, mut widest) = (0, 0);
    while next.counts.len() > 0 {
        let g = u32::try_from(length).map_err(|_| Error::CostOverflow)?;
        control.check_path(length, g)?;
        let owned = next.counts.len() * next.counts.mean_owned();
        layer.clear();
        layer.extend(next.counts.drain_nodes().map(|node| (node.state, node.data)));
        next.counts.reset(model)?;
        widest = layer.len().max(widest);

        for (place, (from, count)) in layer.iter().enumerate() {
            let mut is_goal = model.is_terminal(from);
            let goes_on = length < scope.longest && (!is_goal || scope.passes_goals);
            let may_be_goal = !is_goal && model.dead_ends_are_terminal();
            if goes_on || may_be_goal {
                // The vectors keep the room that the widest layer needed.
                let bytes = |more: usize| {
                    let room = widest.saturating_sub(next.counts.len()).max(more + batch.len());
                    next.counts.bytes(room, 0) + vec_bytes::<(M::State, N)>(widest) + owned
                };
                let mut moves = control.successors(model, from, g, &bytes)?;
                is_goal |= may_be_goal;
                while let Some((action, to)) = moves.next_form(model, Symmetry::Used, control) {
                    is_goal &= !may_be_goal;
                    if !goes_on {
                        break;
                    }
                    let key = next.counts.key(model, &to)?;
                    let step = Move { from: place, action, to };
                    if next.counts.misses_cache() {
                        batch.push(&next.counts, key, step);
                    } else {
                        next.add_move(model, &layer, key, step, control)?;
                    }
                }
                if batch.is_full() {
                    next.add_moves(model, &layer, &mut batch, control)?;
                }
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
    counts: Tree<S, (), N, T>,
    add: F,
}

/// A move from the state at `from` in the current layer.
struct Move<S, A> {
    from: usize,
    action: A,
    to: S,
}

impl<S: State, N: Clone, T: Index, F: FnMut(&mut N, &N)> NextLayer<S, N, T, F> {
    fn add_moves<M: Successors<State = S>>(
        &mut self,
        model: &M,
        layer: &[(S, N)],
        batch: &mut Batch<Move<S, M::Action>>,
        control: &mut Control<'_, u32, impl Observer<S, M::Action>>,
    ) -> Result<(), Error>
    where
        T: Store<M>,
    {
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
    ) -> Result<(), Error>
    where
        T: Store<M>,
    {
        let ((from, count), slot) = (&layer[from], self.counts.slot_by_key(key, &to));
        if slot.node.is_some() {
            control.duplicate(from, &action, &to);
        }
        self.add_paths(model, slot, to, count)
    }

    /// Records that `count` more paths reach `state`.
    #[inline(always)]
    fn add_paths(
        &mut self,
        model: &impl Successors<State = S>,
        slot: Slot,
        state: S,
        count: &N,
    ) -> Result<(), Error> {
        match slot.node {
            Some(known) => (self.add)(&mut self.counts[known].data, count),
            None => _ = self.counts.insert(model, slot, Node::root(state, count.clone()))?,
        }
        Ok(())
    }
}
