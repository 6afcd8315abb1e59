//! Breadth-first search on several threads.
//!
//! The states are split by hash over a fixed number of shards, each a tree of its own. A batch
//! takes two parallel passes and no locks: the first expands pieces of the layer and sorts their
//! moves by shard, and the second lets each shard take in its moves, piece by piece. So the order
//! within a shard, and with it the path, does not depend on the threads.

use std::ops::Range;

use super::algorithm::{End, ObserverOf, PathOf, Sealed};
use super::control::Control;
use super::shard::{Address, Batch, Piece, SHARDS, Shard, ShardNode, place};
use super::{Algorithm, Path, Searcher, Solves};
use crate::model::Needs;
use crate::store::{Node, NodeId, Tree};
use crate::{Error, Hashed, State, Termination};

/// [`Bfs`](super::Bfs) on rayon's threads. It finds a path with the fewest moves, and the same one
/// for any number of threads. Which one depends on the states' hashes, so it may differ from that
/// of `Bfs`, and between platforms. With an observer it keeps to one thread.
///
/// It expands up to 32,768 states at a time, and looks at the clock, the memory and the cancel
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
pub type ParBfs<S, A> = Searcher<Sharded<S, A>>;

const PIECE: usize = 1024;
const PIECES: usize = 32;
/// A smaller batch is not worth waking other threads for.
const SHARED_FROM: usize = 1024;

#[derive(Clone, Debug)]
pub struct Sharded<S, A> {
    shards: Vec<Shard<S, A>>,
    pieces: Vec<Piece<S, A>>,
    depth: u32,
    /// Whether goals are noticed as they are generated, which saves a layer. Dead ends cannot be.
    tests_early: bool,
    /// The goal, or the node that the search has got to.
    focus: Option<Address>,
}

impl<S: State, A: Clone> Sharded<S, A> {
    /// Deals up to `most` nodes of the layer out to pieces, and tells how many pieces that took.
    fn deal(&mut self, mut most: usize) -> usize {
        let mut used = 0;
        for (shard, Shard { layer, .. }) in self.shards.iter_mut().enumerate() {
            while !Range::is_empty(layer) && most > 0 && used < PIECES {
                let nodes = layer.start..layer.start + layer.len().min(PIECE).min(most);
                (layer.start, most) = (nodes.end, most - nodes.len());
                (self.pieces[used].shard, self.pieces[used].nodes) = (shard, nodes);
                used += 1;
            }
        }
        used
    }

    /// A node of the layer that is still to expand.
    fn waiting(&self) -> Option<Address> {
        let shard = self.shards.iter().position(|shard| !shard.layer.is_empty())?;
        Some(Address { shard, node: NodeId::new(self.shards[shard].layer.start) })
    }

    fn node(&self, Address { shard, node }: Address) -> Option<&ShardNode<S, A>> {
        self.shards.get(shard)?.tree.nodes().get(node.index())
    }

    fn bound(&self) -> u32 {
        self.depth + u32::from(self.tests_early || self.waiting().is_none())
    }
}

impl<S, A> Sealed for Sharded<S, A> {}

impl<S: State, A: Clone> Algorithm for Sharded<S, A> {
    type State = S;
    type Action = A;
    type Cost = u32;
    type Store = Hashed;

    fn idle() -> Self {
        let piece = Piece { shard: 0, nodes: 0..0, moves: Default::default() };
        Self {
            shards: vec![Shard { tree: Tree::default(), layer: 0..0 }; SHARDS],
            pieces: vec![piece; PIECES],
            depth: 0,
            tests_early: true,
            focus: None,
        }
    }

    fn path(&self) -> Option<PathOf<Self>> {
        let lineage = std::iter::successors(self.node(self.focus?), |node| {
            self.node(Address { shard: node.data.into(), node: node.parent })
        });
        let depth = lineage.clone().count() - 1;
        Some(Path::traced(lineage, depth, depth as u32))
    }

    fn lower_bound(&self) -> Option<u32> {
        Some(self.bound())
    }
}

impl<M> Solves<M> for Sharded<M::State, M::Action>
where
    M: Termination<State: Send + Sync, Action: Send + Sync> + Sync,
{
    fn declare(needs: &mut impl Needs<M>) {
        needs.termination();
    }

    fn begin(
        &mut self,
        model: &M,
        starts: &[M::State],
        _: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<(), Error> {
        (self.depth, self.tests_early, self.focus) = (0, !model.dead_ends_are_terminal(), None);
        self.pieces.iter_mut().flat_map(|piece| &mut piece.moves).for_each(Vec::clear);
        for shard in &mut self.shards {
            shard.layer = 0..0;
            shard.tree.reset(model)?;
        }
        for start in starts {
            let (shard, key) = place(start);
            let Shard { tree, layer } = &mut self.shards[shard];
            let slot = tree.slot_by_key(key as usize, start);
            if slot.node.is_none() {
                let node = tree.insert(slot, Node::root(start.clone(), 0))?;
                layer.end = tree.len();
                self.focus =
                    self.focus.or(model.is_terminal(start).then_some(Address { shard, node }));
            }
        }
        Ok(())
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        if self
            .focus
            .and_then(|at| self.node(at))
            .is_some_and(|node| model.is_terminal(&node.state))
        {
            return Ok(End::Found);
        }
        loop {
            if self.waiting().is_none() {
                for Shard { tree, layer } in &mut self.shards {
                    layer.end = tree.len();
                }
                if self.waiting().is_none() {
                    return control.exhausted();
                }
                self.depth += 1;
                control.observer.on_bound(self.bound());
            }
            self.focus = self.waiting();
            control.admit(|| self.shards.iter().map(|shard| shard.tree.bytes()).sum())?;

            let allowed = control.meter.remaining(control.stats.expanded);
            let used = self.deal(allowed.try_into().unwrap_or(usize::MAX));
            let Self { shards, pieces, depth, tests_early, .. } = self;
            let (pieces, depth) = (&mut pieces[..used], *depth);
            let breach = control.breach(depth as usize + 1, depth + 1);
            let batch =
                Batch { model, depth, tests_early: *tests_early, may_deepen: breach.is_none() };
            let size: usize = pieces.iter().map(|piece| piece.nodes.len()).sum();
            let tally = if size >= SHARED_FROM && control.may_share() {
                batch.run_shared(pieces, shards)?
            } else {
                batch.run_here(pieces, shards, &mut control.observer)?
            };
            control.stats += tally.stats;
            control.cut = control.cut.or(breach.filter(|_| tally.met_new));
            if tally.goal.is_some() {
                self.focus = tally.goal;
                return Ok(End::Found);
            }
        }
    }
}
