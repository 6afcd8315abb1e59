//! Breadth-first search on several threads.
//!
//! The states are spread over shards by their hashes, but each layer is kept as a list in
//! breadth-first order, so the hashes decide nothing. Large parts of a layer are expanded by
//! [`piece::expand`], and everything else one state at a time, to the same effect.

use super::piece::{self, PIECE, Piece};
use super::shards::{Place, Shards};
use crate::audit::Audit;
use crate::engine::{Algorithm, Control, End, ObserverOf, PathOf, Searcher, Solves};
use crate::model::{Error, State, Termination};
use crate::store::{Hashed, Node, NodeId};

/// [`Bfs`](crate::Bfs) on rayon's threads, with the same path and the same counts. With an
/// observer it keeps to one thread.
///
/// It expands up to 65,536 states at a time, and looks at the clock, the memory and the cancel
/// flag between such batches.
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
pub type ParBfs<S, A> = Searcher<ParallelBfs<S, A>>;

const PIECES: usize = 64;

#[derive(Clone, Debug)]
pub struct ParallelBfs<S, A> {
    shards: Shards<S, A>,
    pieces: Vec<Piece<S, A>>,
    layer: Vec<NodeId>,
    /// How many nodes of the layer are expanded.
    done: usize,
    next_layer: Vec<NodeId>,
    depth: u32,
    /// Whether goals are noticed as they are generated, which saves a layer. Dead ends cannot be.
    tests_early: bool,
    goal: Option<NodeId>,
}

impl<S: State, A: Clone> ParallelBfs<S, A> {
    fn bound(&self) -> u32 {
        self.depth + u32::from(self.tests_early || self.done == self.layer.len())
    }

    fn expand_one<M: Termination<State = S, Action = A>>(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<(), Error> {
        let parent = self.layer[self.done];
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
                let is_goal = self.tests_early && model.is_terminal(&state);
                let id = shard.insert(model, key, Node::child(parent, action, state, ()))?;
                self.next_layer.extend(id);
                if is_goal {
                    self.goal = id;
                    break;
                }
            }
        }
        if !self.tests_early && control.stats.generated == generated {
            self.goal = Some(parent);
        }
        Ok(())
    }
}

impl<S: State, A: Clone> Default for ParallelBfs<S, A> {
    fn default() -> Self {
        let (pieces, layer, next_layer) = Default::default();
        let shards = Shards::new();
        Self { shards, pieces, layer, done: 0, next_layer, depth: 0, tests_early: true, goal: None }
    }
}

impl<S: State, A: Clone> Algorithm for ParallelBfs<S, A> {
    type State = S;
    type Action = A;
    type Cost = u32;
    type Store = Hashed;
}

impl<M> Solves<M> for ParallelBfs<M::State, M::Action>
where
    M: Termination<State: Send + Sync, Action: Send + Sync> + Sync,
{
    fn checks(model: &M) -> Audit<'_, M> {
        Audit::new(model)
    }

    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        (self.done, self.depth, self.tests_early) = (0, 0, !model.dead_ends_are_terminal());
        self.layer.clear();
        self.next_layer.clear();
        self.shards.reset(model)?;
        for start in starts {
            let Place { shard, key } = self.shards.place(start);
            self.layer.extend(self.shards.parts[shard].insert(
                model,
                key,
                Node::root(start.clone(), ()),
            )?);
        }
        let is_goal =
            |&id: &NodeId| self.tests_early && model.is_terminal(&self.shards.node(id).state);
        self.goal = self.layer.iter().copied().find(is_goal);
        Ok(())
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        control.lower_bound = Some(self.bound());
        while self.goal.is_none() {
            if self.done == self.layer.len() {
                if self.next_layer.is_empty() {
                    control.lower_bound = Some(self.bound());
                    return Ok(End::Exhausted);
                }
                std::mem::swap(&mut self.layer, &mut self.next_layer);
                self.next_layer.clear();
                (self.done, self.depth) = (0, self.depth + 1);
                control.raise_bound(self.bound())?;
            }
            let waiting = &self.layer[self.done..];
            if !self.tests_early && model.is_terminal(&self.shards.node(waiting[0]).state) {
                self.goal = Some(waiting[0]);
                break;
            }
            control.check_budget(|| self.shards.bytes())?;

            let allowed =
                control.meter.remaining(control.stats.expanded).min((PIECES * PIECE) as u64);
            let batch = &waiting[..waiting.len().min(allowed as usize)];
            let may_deepen =
                control.exceeded_limit(self.depth as usize + 1, self.depth + 1).is_none();
            if batch.len() <= PIECE || !may_deepen || !control.may_share() {
                self.expand_one(model, control)?;
                continue;
            }
            self.pieces.resize_with(PIECES, Piece::new);
            let mut has_goal = false;
            for piece in piece::expand(model, &mut self.shards, batch, &mut self.pieces)? {
                control.stats += piece.stats;
                self.done += piece.stats.expanded as usize;
                self.next_layer.extend_from_slice(&piece.fresh);
                has_goal = piece.has_goal;
            }
            // Without early tests, the piece stopped just before the goal.
            if has_goal && self.tests_early {
                self.goal = self.next_layer.last().copied();
            } else if has_goal && !model.is_terminal(&self.shards.node(self.layer[self.done]).state)
            {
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
