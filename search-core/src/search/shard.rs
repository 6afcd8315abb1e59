//! The shards of a parallel breadth-first search, and the two passes that expand a batch.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::FixedState;
use rayon::prelude::*;

use super::{Observer, Stats};
use crate::store::{Index, Node, NodeId, Tree};
use crate::{Error, Hashed, State, Termination};

pub const SHARDS: usize = 32;

/// A node's parent is a number within the shard that the node's data names.
pub type ShardNode<S, A> = Node<S, A, u8>;

#[derive(Clone, Debug)]
#[repr(align(128))] // Neighbours belong to different threads.
pub struct Shard<S, A> {
    pub tree: Tree<S, A, u8, Hashed>,
    /// The nodes of this layer that are still to expand.
    pub layer: Range<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Address {
    pub shard: usize,
    pub node: NodeId,
}

/// Some nodes of one shard, and the moves from them, by the shard that they lead to.
#[derive(Clone, Debug)]
#[repr(align(128))]
pub struct Piece<S, A> {
    pub shard: usize,
    pub nodes: Range<usize>,
    pub moves: [Vec<Keyed<S, A>>; SHARDS],
}

#[derive(Clone, Debug)]
pub struct Keyed<S, A> {
    key: u32,
    pub node: ShardNode<S, A>,
}

/// What a pass came upon.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub stats: Stats,
    pub goal: Option<Address>,
    pub met_new: bool,
}

impl Tally {
    fn merge(mut self, later: Self) -> Self {
        self.stats += later.stats;
        Self { goal: self.goal.or(later.goal), met_new: self.met_new || later.met_new, ..self }
    }
}

/// What both passes of a batch need to know.
pub struct Batch<'a, M> {
    pub model: &'a M,
    pub depth: u32,
    pub tests_early: bool,
    /// Whether the next layer is within the limits.
    pub may_deepen: bool,
}

/// The shard of a state, and its key there. The seed is fixed, since shards decide the order.
#[inline]
pub fn place<S: State>(state: &S) -> (usize, u32) {
    let hash = Hashed::mix(FixedState::default().hash_one(state));
    ((hash >> 27) as usize % SHARDS, (hash >> 32) as u32)
}

impl<M: Termination> Batch<'_, M> {
    /// The first pass: lists the moves from a piece.
    fn list(
        &self,
        piece: &mut Piece<M::State, M::Action>,
        shards: &[Shard<M::State, M::Action>],
        observer: &mut impl Observer<M::State, M::Action>,
    ) -> Tally {
        let (mut tally, shard) = (Tally::default(), piece.shard);
        for node in piece.nodes.clone().map(NodeId::new) {
            let (from, before) = (&shards[shard].tree[node].state, tally.stats.generated);
            if self.tests_early || !self.model.is_terminal(from) {
                tally.stats.expanded += 1;
                observer.on_expand(from, self.depth);
                for (action, state) in self.model.successors(from) {
                    tally.stats.generated += 1;
                    observer.on_generate(from, &action, &state);
                    let (target, key) = place(&state);
                    let node = Node::child(node, action, state, shard as u8);
                    piece.moves[target].push(Keyed { key, node });
                }
            }
            if !self.tests_early && tally.stats.generated == before {
                return Tally { goal: Some(Address { shard, node }), ..tally };
            }
        }
        tally
    }

    /// The second pass: adds the new states among `moves` to their shard.
    fn take_in(
        &self,
        shard: usize,
        tree: &mut Tree<M::State, M::Action, u8, Hashed>,
        moves: &mut Vec<Keyed<M::State, M::Action>>,
        mut on_duplicate: impl FnMut(ShardNode<M::State, M::Action>),
    ) -> Result<Tally, Error> {
        let mut tally = Tally::default();
        tree.store().warm(moves.iter().map(|step| step.key as usize));
        for Keyed { key, node } in moves.drain(..) {
            let slot = tree.slot_by_key(key as usize, &node.state);
            tally.met_new |= slot.node.is_none();
            if slot.node.is_some() {
                tally.stats.duplicates += 1;
                on_duplicate(node);
            } else if self.may_deepen {
                let is_goal = self.tests_early && self.model.is_terminal(&node.state);
                let node = tree.insert(slot, node)?;
                tally.goal = tally.goal.or(is_goal.then_some(Address { shard, node }));
            }
        }
        Ok(tally)
    }

    pub fn run_here(
        &self,
        pieces: &mut [Piece<M::State, M::Action>],
        shards: &mut [Shard<M::State, M::Action>],
        observer: &mut impl Observer<M::State, M::Action>,
    ) -> Result<Tally, Error> {
        let listed = pieces.iter_mut().map(|piece| self.list(piece, shards, observer));
        let mut tally = listed.fold(Tally::default(), Tally::merge);
        let mut dropped = Vec::new();
        for shard in 0..SHARDS {
            for moves in pieces.iter_mut().map(|piece| &mut piece.moves[shard]) {
                let tree = &mut shards[shard].tree;
                tally = tally.merge(self.take_in(shard, tree, moves, |node| dropped.push(node))?);
                for Node { state, action, parent, data } in dropped.drain(..) {
                    let from = &shards[usize::from(data)].tree[parent].state;
                    action.inspect(|action| observer.on_duplicate(from, action, &state));
                }
            }
        }
        Ok(tally)
    }

    pub fn run_shared(
        &self,
        pieces: &mut [Piece<M::State, M::Action>],
        shards: &mut [Shard<M::State, M::Action>],
    ) -> Result<Tally, Error>
    where
        M: Termination<State: Send + Sync, Action: Send + Sync> + Sync,
    {
        let listed = pieces.par_iter_mut().map(|piece| self.list(piece, shards, &mut ()));
        let listed = listed.reduce(Tally::default, Tally::merge);

        let mut inboxes: [Vec<_>; SHARDS] =
            std::array::from_fn(|_| Vec::with_capacity(pieces.len()));
        for piece in pieces {
            inboxes.iter_mut().zip(&mut piece.moves).for_each(|(inbox, moves)| inbox.push(moves));
        }
        let taken =
            shards.par_iter_mut().zip(inboxes).enumerate().map(|(index, (shard, inbox))| {
                inbox.into_iter().try_fold(Tally::default(), |tally, moves| {
                    Ok(tally.merge(self.take_in(index, &mut shard.tree, moves, drop)?))
                })
            });
        Ok(listed.merge(taken.try_reduce(Tally::default, |a, b| Ok::<_, Error>(a.merge(b)))?))
    }
}
