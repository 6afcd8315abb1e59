//! Breadth-first search on several threads.
//!
//! The states are spread over shards by their hashes, but each layer is kept as a list in
//! breadth-first order, so the hashes decide nothing. Stretches of a layer in which neither a goal
//! nor a limit is met are expanded as a [`Batch`], and everything else one state at a time.

use super::batch::Batch;
use super::shards::{Place, Shards};
use crate::audit::Audit;
use crate::engine::{Algorithm, Control, End, ObserverOf, PathOf, Searcher, Solves};
use crate::model::{Error, State, Termination};
use crate::store::memory::vec_bytes;
use crate::store::{Hashed, Node, NodeId};

/// [`Bfs`](crate::Bfs) on rayon's threads, with the same path and the same counts. Where a limit on
/// states or memory stops it does not depend on the number of threads. With an observer it keeps to
/// one.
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

/// The most memory that the moves of a batch may take. A batch aims at half of it.
const BATCH_BYTES: usize = 2 << 20;
/// Fewer nodes are not worth waking other threads for.
const SHORTEST_BATCH: usize = 256;

#[derive(Clone, Debug)]
pub struct ParallelBfs<S, A> {
    shards: Shards<S, A>,
    batch: Batch<S, A>,
    /// How many nodes the next batch may have.
    batch_len: usize,
    layer: Vec<NodeId>,
    /// How many nodes of the layer are expanded.
    done: usize,
    next_layer: Vec<NodeId>,
    depth: u32,
    goal: Option<NodeId>,
}

impl<M> Solves<M> for ParallelBfs<M::State, M::Action>
where
    M: Termination<State: Send + Sync, Action: Send + Sync> + Sync,
{
    fn checks(model: &M) -> Audit<'_, M> {
        Audit::new(model)
    }

    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        (self.done, self.depth, self.batch_len) = (0, 0, SHORTEST_BATCH);
        self.layer.clear();
        self.next_layer.clear();
        self.shards.reset(model)?;
        for start in starts {
            let Place { shard, key } = self.shards.place(start);
            let root = Node::root(start.clone(), ());
            self.layer.extend(self.shards.parts[shard].insert(model, key, root)?);
        }
        let is_goal = |&id: &NodeId| model.is_terminal(&self.shards.node(id).state);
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
        control.lower_bound = Some(self.depth + u32::from(tests_early));
        while self.goal.is_none() {
            if self.done == self.layer.len() {
                if self.next_layer.is_empty() {
                    control.lower_bound = Some(self.depth + 1);
                    return Ok(End::Exhausted);
                }
                self.layer = std::mem::take(&mut self.next_layer);
                (self.done, self.depth) = (0, self.depth + 1);
                control.raise_bound(self.depth + u32::from(tests_early))?;
            }
            let id = self.layer[self.done];
            if !tests_early && model.is_terminal(&self.shards.node(id).state) {
                self.goal = Some(id);
                break;
            }
            control.check_budget(|| self.bytes(0))?;
            if !self.expand_batch(model, control)? {
                self.expand_one(model, control)?;
            }
        }
        Ok(End::Found)
    }

    fn path(&self) -> Option<PathOf<Self>> {
        let waiting = self.layer.get(self.done).or(self.layer.last());
        Some(self.shards.path_to(self.goal.or(waiting.copied())?))
    }
}

impl<S: State + Send + Sync, A: Clone + Send + Sync> ParallelBfs<S, A> {
    fn expand_one<M: Termination<State = S, Action = A>>(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<(), Error> {
        let (parent, tests_early) = (self.layer[self.done], !model.dead_ends_are_terminal());
        let (from, generated) = (self.shards.node(parent).state.clone(), control.stats.generated);
        self.done += 1;
        control.expand(&from, self.depth);
        for (action, state) in model.successors(&from) {
            control.generate(&from, &action, &state);
            let Place { shard, key } = self.shards.place(&state);
            let shard = &mut self.shards.parts[shard];
            if shard.contains(key, &state) {
                control.duplicate(&from, &action, &state);
            } else if control.allows(self.depth as usize + 1, self.depth + 1) {
                let is_goal = tests_early && model.is_terminal(&state);
                let id = shard.insert(model, key, Node::child(parent, action, state, ()))?;
                self.next_layer.extend(id);
                if is_goal {
                    self.goal = id;
                    break;
                }
            }
        }
        if !tests_early && control.stats.generated == generated {
            self.goal = Some(parent);
        }
        Ok(())
    }

    /// Expands the next nodes on all threads, and tells whether there were any to expand so.
    fn expand_batch<M: Termination<State = S, Action = A> + Sync>(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<bool, Error> {
        let allowed = control.meter.remaining(control.stats.expanded).min(self.batch_len as u64);
        let waiting = &self.layer[self.done..];
        if waiting.len() < SHORTEST_BATCH
            || allowed <= 1
            || control.exceeded_limit(self.depth as usize + 1, self.depth + 1).is_some()
            || !control.may_share()
        {
            return Ok(false);
        }
        let nodes = &waiting[..waiting.len().min(allowed as usize)];
        let max_memory = control.meter.max_memory().unwrap_or(usize::MAX);
        let max_bytes = BATCH_BYTES.min(max_memory / 16);
        let listed = self.batch.list(model, &self.shards, nodes, max_bytes, &control.fork().meter);
        let (expanded, generated) =
            (listed.stats.expanded as usize, listed.stats.generated as usize);
        if self.bytes(generated) + 2 * listed.bytes > max_memory {
            // One of these nodes may be where the search stops.
            self.batch_len /= 2;
            return Ok(false);
        }
        self.batch_len = (max_bytes / 2 * (expanded + 1) / (listed.bytes + 1))
            .clamp(2, 2 * self.batch_len.min(1 << 15));

        let known = self.next_layer.len();
        self.batch.commit(model, &mut self.shards, &mut self.next_layer)?;
        self.done += expanded;
        control.stats += listed.stats;
        control.stats.duplicates += (generated + known - self.next_layer.len()) as u64;
        Ok(expanded > 0)
    }

    /// The memory with `more` further nodes, apart from their heap. It is the same for any batches.
    fn bytes(&self, more: usize) -> usize {
        let layers = vec_bytes::<NodeId>(self.layer.len())
            + vec_bytes::<NodeId>(self.next_layer.len() + more);
        self.shards.bytes(more, self.depth as usize) + layers
    }
}

impl<S: State, A: Clone> Default for ParallelBfs<S, A> {
    fn default() -> Self {
        let (batch, layer, next_layer) = Default::default();
        let shards = Shards::new();
        Self { shards, batch, batch_len: 0, layer, done: 0, next_layer, depth: 0, goal: None }
    }
}

impl<S: State, A: Clone> Algorithm for ParallelBfs<S, A> {
    type State = S;
    type Action = A;
    type Cost = u32;
    type Store = Hashed;
}
