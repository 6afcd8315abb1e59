//! The searcher, and its search for a path.

use std::marker::PhantomData;
use std::mem::take;
use std::path::Path;

use super::explorer::Explorer;
use super::trace::Trace;
use crate::algorithms::breadth_first::Bfs;
use crate::audit::Audit;
use crate::engine::{Algorithm, Control, End, ObserverOf, PathOf, Replay, Searcher, Solves};
use crate::model::{Error, Key, Packing, Sense, State, Termination, require_every_state};

/// The searcher that [`Bfs::compact`] makes. `K` is the model's [key](Packing::Key).
pub type CompactBfs<S, A, K = u64> = Searcher<Compact<S, A, K>>;

impl<S: State, A: Clone> Bfs<S, A> {
    /// A breadth-first search that needs only a few bytes for each state, and can
    /// [keep them on disk](Searcher::spill_to). The model must have a [`Packing`].
    ///
    /// It finds a path with the fewest moves, and answers [`census`](crate::Run::census) and
    /// [`reachable`](crate::Run::reachable). With the feature `parallel` it uses rayon's threads, and its
    /// results are the same for any number of them.
    ///
    /// R. E. Korf, "Linear-time disk-based implicit graph search", 2008.
    ///
    /// ```
    /// use search_core::{Bfs, from_fn};
    ///
    /// let dials = from_fn(|&[a, b]: &[u8; 2]| [('a', [(a + 1) % 100, b]), ('b', [a, (a + b) % 100])])
    ///     .with_goal(|&dials| dials == [3, 7])
    ///     .with_packing(|&dials| dials, |key| key);
    ///
    /// assert_eq!(Bfs::compact().run(&dials, [0, 0])?.found().unwrap().len(), 6);
    /// assert_eq!(Bfs::compact().start(&dials, [[0, 0]]).census()?.total(), 10_000);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    ///
    /// # Differences from `Bfs::new()`
    ///
    /// - It expands a layer in the order of the keys, so it may find another of the shortest paths.
    /// - It finds duplicates only at the end of a layer, and does not tell an observer about them.
    /// - A stopped search has no [`best`](crate::Stop::best) path, since finding one takes long.
    /// - To make the path, it expands about half of the states again. That work is not counted, and only a
    ///   timeout or a cancel flag interrupts it.
    /// - It can pass its timeout, because it does not interrupt a step of a merge. In memory, such a step takes
    ///   some tens of milliseconds.
    /// - A third of [`max_memory`](Searcher::max_memory), and at most 256 MiB, is kept for sorting.
    ///   Each 4 MiB of that is enough for one thread, and the search can always use four threads.
    /// - `reachable`, and a search that is observed, expand states on one thread.
    #[doc(alias("delayed_duplicate_detection", "external", "frontier_search"))]
    pub fn compact<K: Key>() -> CompactBfs<S, A, K> {
        Searcher::default()
    }
}

impl<S: State, A: Clone, K: Key> CompactBfs<S, A, K> {
    /// Moves states to files in `folder` when [`max_memory`](Searcher::max_memory) is used up. If there is
    /// no such limit, the search keeps 1 GiB in memory.
    ///
    /// The files have no names, so they vanish with the search even if the process is killed, and several
    /// searches can share a folder. A search that cannot write them gives [`Error::Spill`].
    ///
    /// An index of the files stays in memory, and so do the size of each layer and the path. If those fill the
    /// limit, the search still stops. With keys of 8 bytes, 48 MiB are enough for hundreds of millions of
    /// states, or for a million layers. Longer keys need a much larger index. The search may use 1 MiB even if its
    /// limit is lower.
    ///
    /// Unless the model [is reversible](Packing::is_reversible), each layer is compared with all earlier
    /// states. On disk, that is slow if there are thousands of layers.
    ///
    /// ```
    /// use search_core::{Bfs, from_fn};
    ///
    /// let switches = from_fn(|&on: &u64| (0..12).map(move |switch| ((), on ^ 1 << switch)))
    ///     .with_packing(|&on| on, |key| key);
    ///
    /// let mut bfs = Bfs::compact().max_memory(48 << 20).spill_to(std::env::temp_dir());
    /// assert_eq!(bfs.start(&switches, [0]).census()?.total(), 4096);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    #[doc(alias("disk", "external_memory"))]
    pub fn spill_to(mut self, folder: impl AsRef<Path>) -> Self {
        self.ledger.budget.folder = Some(folder.as_ref().into());
        self
    }
}

/// `S` and `A` are the state and the action, and `K` is the key.
#[derive(Clone, Debug)]
pub struct Compact<S, A, K> {
    pub(crate) explorer: Explorer<K>,
    /// The trace takes over from the explorer when a goal is found.
    trace: Option<Trace<K>>,
    model: PhantomData<fn() -> (S, A)>,
}

impl<M: Termination + Packing + Sync> Solves<M> for Compact<M::State, M::Action, M::Key> {
    fn checks(model: &M) -> Audit<'_, M> {
        Audit::new(model).packing()
    }

    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        require_every_state(model)?;
        self.explorer = Explorer::new(model, starts.iter().cloned())?.with_history();
        let goal = starts.iter().find(|start| is_goal(model, start));
        self.trace = goal.map(|goal| Trace::at_start(model.pack(goal)));
        Ok(())
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        let end = self.search(model, control);
        if !matches!(end, Err(Error::Stopped(_))) {
            // A searcher may live long after its search, and must not keep its files.
            self.explorer = Explorer::default();
            self.trace.take_if(|_| end.is_err());
        }
        end
    }

    fn path(&self, replay: &mut Replay<'_, M, u32>) -> Result<Option<PathOf<Self>>, Error> {
        let Some(chain) = self.trace.as_ref().and_then(Trace::whole_chain) else { return Ok(None) };
        let states = Vec::from_iter(chain.iter().rev().map(|&key| replay.model.unpack(key)));
        replay.through(&states, Sense::Minimize, |_, _, _, _| 1)
    }
}

impl<S: State, A: Clone, K: Key> Compact<S, A, K> {
    fn search<M: Termination<State = S, Action = A> + Packing<Key = K> + Sync>(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        let explorer = &mut self.explorer;
        explorer.adapt(control)?;
        if let Some(trace) = &mut self.trace {
            return trace.complete(model, &explorer.layers.plan, control).map(|()| End::Found);
        }
        // Only the last layer within the limit on depth can cut the search off. By then, every state
        // within that limit is known not to be a goal.
        while explorer.front(model, control)?.is_some() && !control.is_cut_off() {
            // Goals are noticed when they are generated, so none lies in this layer or before it.
            control.raise_bound(explorer.depth().saturating_add(1))?;
            let is_within_limits = !explorer.is_at_limit(control);
            let is_goal = |state: &S| is_within_limits && is_goal(model, state);
            if let Some(last) = explorer.expand(model, is_goal, control)? {
                self.trace = Some(Trace::new(take(explorer), last));
                return self.search(model, control);
            }
        }
        Ok(End::Exhausted)
    }
}

#[inline(always)]
fn is_goal<M: Termination>(model: &M, state: &M::State) -> bool {
    model.is_terminal(state)
        || model.dead_ends_are_terminal() && model.successors(state).into_iter().next().is_none()
}

impl<S, A, K> Default for Compact<S, A, K> {
    fn default() -> Self {
        Self { explorer: Explorer::default(), trace: None, model: PhantomData }
    }
}

impl<S: State, A: Clone, K: Key> Algorithm for Compact<S, A, K> {
    type State = S;
    type Action = A;
    type Cost = u32;
    /// It has no table, so none of `new()`, `dense()` and `with_dominance()` applies.
    type Store = ();

    const USES_FORMS: bool = true;
}
