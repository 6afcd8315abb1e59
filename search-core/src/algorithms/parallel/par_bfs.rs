//! Breadth-first search on several threads.
//!
//! The states are spread over [`Shards`] by their hashes. Each layer is also kept as a list in
//! breadth-first order, so the hashes have no effect on the result.
//!
//! A *stretch* of a layer in which the search meets neither a goal nor a limit is expanded in parallel
//! [`Passes`]. Everything else is expanded one state at a time, exactly as `Bfs` would.

use std::marker::PhantomData;

use super::passes::Passes;
use super::shards::Shards;
use crate::audit::Audit;
use crate::engine::{
    Algorithm, Control, Depth, End, Move, ObserverOf, PathOf, Replay, Searcher, Solves, Stats,
    Visit, path_bytes,
};
use crate::model::{Error, Sense, State, Termination, require_every_state};
use crate::store::memory::vec_bytes;
use crate::store::{Footprint, Hashed, NodeId};

/// [`Bfs`](crate::Bfs) on rayon's threads, with the same path and the same counts. The place where a
/// limit on states or memory stops it does not depend on the number of threads. With an observer it
/// uses one thread.
///
/// R. E. Korf and P. Schultze, "Large-scale parallel breadth-first search", 2005.
///
/// ```
/// use search_core::{ParBfs, from_fn};
///
/// let switches = from_fn(|&on: &u16| (0..12).map(move |switch| (switch, on ^ 1 << switch)))
///     .with_goal(|&on| on == 0xFFF);
///
/// assert_eq!(ParBfs::new().run(&switches, 0)?.found().unwrap().len(), 12);
/// # Ok::<(), search_core::Error>(())
/// ```
#[doc(alias = "parallel_bfs")]
pub type ParBfs<S, A> = Searcher<ParallelBfs<S, A>>;

/// The most memory that the moves of a stretch may take. A stretch aims at half of it.
const STRETCH_BYTES: usize = 2 << 20;
/// Fewer nodes are not worth waking other threads for.
const SHORTEST_STRETCH: usize = if cfg!(test) { 2 } else { 256 };

#[derive(Clone, Debug)]
pub struct ParallelBfs<S, A> {
    shards: Shards<S>,
    passes: Passes<S>,
    /// How many nodes the next stretch may have.
    stretch_len: usize,
    layer: Vec<NodeId>,
    /// How many nodes of the layer are expanded.
    done: usize,
    next_layer: Vec<NodeId>,
    depth: u32,
    goal: Option<NodeId>,
    action: PhantomData<fn() -> A>,
}

impl<M> Solves<M> for ParallelBfs<M::State, M::Action>
where
    M: Termination<State: Send + Sync, Action: Send + Sync> + Sync,
{
    fn checks(model: &M) -> Audit<'_, M> {
        Audit::new(model)
    }

    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        require_every_state(model)?;
        (self.done, self.depth, self.stretch_len) = (0, 0, SHORTEST_STRETCH);
        self.layer.clear();
        self.next_layer.clear();
        self.shards.reset(model)?;
        for start in starts {
            let (shard, root) = self.shards.place(NodeId::NONE, start.clone());
            self.layer.extend(self.shards.parts[shard].insert(model, root)?);
        }
        let is_goal = |&id: &NodeId| model.is_terminal(self.shards.state(id));
        self.goal =
            self.layer.iter().copied().find(is_goal).filter(|_| !model.dead_ends_are_terminal());
        Ok(())
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        // As in `Bfs`, a goal is noticed when it is generated, unless dead ends are goals.
        let tests_early = !model.dead_ends_are_terminal();
        while self.goal.is_none() {
            if self.done == self.layer.len() {
                if self.next_layer.is_empty() {
                    control.tighten_bound(self.depth + 1, Sense::Minimize);
                    return Ok(End::Exhausted);
                }
                self.layer = std::mem::take(&mut self.next_layer);
                (self.done, self.depth) = (0, self.depth + 1);
            }
            control.raise_bound(self.depth + u32::from(tests_early))?;
            if !self.expand_stretch(model, control)? {
                self.expand_one(model, control)?;
            }
        }
        Ok(End::Found)
    }

    fn path(&self, replay: &mut Replay<'_, M, u32>) -> Result<Option<PathOf<Self>>, Error> {
        let waiting = self.layer.get(self.done).or(self.layer.last());
        replay.path_to::<Depth>(&self.shards, self.goal.or(waiting.copied()).unwrap_or_default())
    }
}

impl<S: State + Send + Sync, A: Clone + Send + Sync> ParallelBfs<S, A> {
    fn expand_one<M: Termination<State = S, Action = A>>(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<(), Error> {
        let (parent, tests_early) = (self.layer[self.done], !model.dead_ends_are_terminal());
        let from = self.shards.state(parent).clone();
        let Some(mut moves) = control.visit(model, Visit::at_depth(&from, self.depth), &*self)?
        else {
            self.goal = Some(parent);
            return Ok(());
        };
        while let Some(Move { action, state, .. }) = moves.next(control, &*self)? {
            let (shard, child) = self.shards.place(parent, state);
            let shard = &mut self.shards.parts[shard];
            if shard.contains(&child) {
                control.duplicate(&from, &action, &child.state);
            } else if control.allows(self.depth as usize + 1, self.depth + 1) {
                let is_goal = tests_early && model.is_terminal(&child.state);
                let id = shard.insert(model, child)?;
                self.next_layer.extend(id);
                if is_goal {
                    self.goal = id;
                    break;
                }
            }
        }
        self.done += 1;
        Ok(())
    }

    /// Expands the next stretch on all threads. Gives `false` if the next node must be expanded alone.
    fn expand_stretch<M: Termination<State = S, Action = A> + Sync>(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<bool, Error> {
        let allowed =
            control.ledger.meter.remaining(control.stats().expanded).min(self.stretch_len as u64);
        let waiting = &self.layer[self.done..];
        if waiting.len() < SHORTEST_STRETCH
            || allowed <= 1
            || control.check_path(self.depth as usize + 1, self.depth + 1).is_err()
            || control.is_observed()
            || control.is_interrupted()
            || rayon::current_num_threads() == 1
            || control.check_budget(|| self.bytes()).is_err()
        {
            return Ok(false);
        }
        let nodes = &waiting[..waiting.len().min(allowed as usize)];
        let max_memory = control.ledger.meter.max_memory().unwrap_or(usize::MAX);
        let max_bytes = STRETCH_BYTES.min(max_memory / 16);
        let listed =
            self.passes.list(model, &self.shards, nodes, max_bytes, &control.ledger.fork());
        let (expanded, generated) =
            (listed.stats.expanded as usize, listed.stats.generated as usize);
        let path = |&id| path_bytes(model, self.shards.state(id), self.depth as usize);
        let longest_path = || nodes[..expanded].iter().map(path).max().unwrap_or(0);
        if max_memory < usize::MAX
            && self.bytes_with(generated) + 2 * listed.bytes + longest_path() > max_memory
        {
            // One of these nodes may be where the search stops.
            self.stretch_len = (self.stretch_len / 2).max(2);
            return Ok(false);
        }
        // The next stretch aims at half of the bytes, and is at most twice as long as this one.
        self.stretch_len = (max_bytes / 2 * (expanded + 1) / (listed.bytes + 1))
            .clamp(2, 2 * self.stretch_len.min(1 << 15));

        let known = self.next_layer.len();
        self.passes.commit(model, &mut self.shards, &mut self.next_layer)?;
        self.done += expanded;
        let duplicates = (generated + known - self.next_layer.len()) as u64;
        control.record(Stats { duplicates, ..listed.stats });
        Ok(expanded > 0)
    }

    /// The memory with `more` further states, apart from their heap. It is the same however the layer
    /// is cut up.
    fn bytes_with(&self, more: usize) -> usize {
        let next_layer = vec_bytes::<NodeId>(self.next_layer.len() + more);
        self.shards.bytes(more) + self.layer.bytes() + next_layer
    }
}

impl<S: State + Send + Sync, A: Clone + Send + Sync> Footprint for ParallelBfs<S, A> {
    fn bytes(&self) -> usize {
        self.bytes_with(0)
    }
}

impl<S: State, A: Clone> Default for ParallelBfs<S, A> {
    fn default() -> Self {
        Self {
            shards: Shards::new(),
            passes: Passes::default(),
            stretch_len: 0,
            layer: Vec::new(),
            done: 0,
            next_layer: Vec::new(),
            depth: 0,
            goal: None,
            action: PhantomData,
        }
    }
}

impl<S: State, A: Clone> Algorithm for ParallelBfs<S, A> {
    type State = S;
    type Action = A;
    type Cost = u32;
    type Store = Hashed;

    const USES_FORMS: bool = true;
}
