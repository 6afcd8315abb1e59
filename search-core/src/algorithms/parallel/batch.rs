//! The three parallel passes that expand part of a layer, with no locks.
//!
//! Each piece lists its moves and sorts them into a lane for each shard. Each shard takes in its
//! lanes, piece by piece, so the first move to a state wins as it would on one thread. Each piece
//! then puts its new nodes back into the order of its moves.

use std::mem::take;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::shards::{MOST_SHARDS, Place, Shard, Shards};
use crate::engine::Stats;
use crate::limits::Meter;
use crate::model::{Error, State, Successors, Termination};
use crate::store::memory::owned_bytes;
use crate::store::{Node, NodeId};

const PIECES: usize = 32;
const LOOK_AHEAD: usize = 16;

#[derive(Clone, Debug)]
pub struct Batch<S, A> {
    pieces: Vec<Piece<S, A>>,
    /// How many pieces count: those up to the first that ended early.
    len: usize,
}

#[derive(Clone, Debug)]
#[repr(align(128))] // Neighbours belong to different threads.
struct Piece<S, A> {
    lanes: [Lane<S, A>; MOST_SHARDS],
    /// The lane of each move, in order.
    route: Vec<u8>,
    listed: Listed,
    /// The new nodes, in order.
    new_nodes: Vec<NodeId>,
}

/// What listing has come to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Listed {
    pub stats: Stats,
    /// The memory of the moves, with the heap of their states.
    pub bytes: usize,
    /// Whether it ended before the last node.
    pub is_cut: bool,
}

#[derive(Clone, Debug)]
struct Lane<S, A> {
    moves: Vec<Move<S, A>>,
    /// For each move, its new node or `NodeId::NONE`.
    results: Vec<NodeId>,
}

#[derive(Clone, Debug)]
struct Move<S, A> {
    key: u32,
    parent: NodeId,
    action: A,
    state: S,
}

impl<S, A> Default for Batch<S, A> {
    fn default() -> Self {
        Self { pieces: Vec::new(), len: 0 }
    }
}

impl<S: State + Send + Sync, A: Clone + Send + Sync> Batch<S, A> {
    /// Lists the moves from `nodes`. It ends before a node that is a goal or has a move to one, at
    /// a deadline or a cancel flag, and once the moves take about `max_bytes`.
    pub fn list<M: Termination<State = S, Action = A> + Sync>(
        &mut self,
        model: &M,
        shards: &Shards<S, A>,
        nodes: &[NodeId],
        max_bytes: usize,
        meter: &Meter<'_>,
    ) -> Listed {
        self.pieces.resize_with(PIECES, Piece::new);
        let chunks = nodes.par_chunks(nodes.len().div_ceil(PIECES));
        let (count, first_cut) = (chunks.len(), AtomicUsize::new(usize::MAX));
        let pieces = self.pieces.par_iter_mut().zip(chunks).with_max_len(1);
        pieces.enumerate().for_each(|(index, (piece, nodes))| {
            let mut meter = meter.clone();
            piece.list(model, shards, nodes, |bytes| {
                bytes <= max_bytes / PIECES
                    && index < first_cut.load(Relaxed)
                    && meter.poll().is_ok()
            });
            if piece.listed.is_cut {
                first_cut.fetch_min(index, Relaxed);
            }
        });
        self.len = count.min(first_cut.into_inner().saturating_add(1));
        self.pieces[..self.len].iter().fold(Listed::default(), |mut sum, Piece { listed, .. }| {
            sum.stats += listed.stats;
            Listed { bytes: sum.bytes + listed.bytes, is_cut: listed.is_cut, ..sum }
        })
    }

    /// Adds the new states among the listed moves to `shards`, and their nodes to `layer`.
    pub fn commit<M: Termination<State = S, Action = A> + Sync>(
        &mut self,
        model: &M,
        shards: &mut Shards<S, A>,
        layer: &mut Vec<NodeId>,
    ) -> Result<(), Error> {
        let pieces = &mut self.pieces[..self.len];
        let mut inboxes = Vec::from_iter(shards.parts.iter().map(|_| Vec::with_capacity(PIECES)));
        for piece in &mut *pieces {
            inboxes.iter_mut().zip(&mut piece.lanes).for_each(|(inbox, lane)| inbox.push(lane));
        }
        shards.parts.par_iter_mut().zip(inboxes).with_max_len(1).try_for_each(
            |(shard, inbox)| inbox.into_iter().try_for_each(|lane| lane.empty_into(model, shard)),
        )?;
        pieces.par_iter_mut().for_each(Piece::gather);
        pieces.iter().for_each(|piece| layer.extend_from_slice(&piece.new_nodes));
        Ok(())
    }
}

impl<S: State, A> Lane<S, A> {
    /// Each move's slot is fetched well ahead, and then the node that the slot points to.
    fn empty_into(
        &mut self,
        model: &impl Successors<State = S>,
        shard: &mut Shard<S, A>,
    ) -> Result<(), Error> {
        // Work on copies of the handles, since the lanes of other shards lie next to this.
        let (mut moves, mut results) = (take(&mut self.moves), take(&mut self.results));
        results.clear();
        moves.iter().take(2 * LOOK_AHEAD).for_each(|step| shard.prefetch_slot(step.key));
        moves.iter().take(LOOK_AHEAD).for_each(|step| shard.prefetch_match(step.key));
        let mut waiting = moves.drain(..);
        while let Some(Move { key, parent, action, state }) = waiting.next() {
            let ahead = |moves: usize| waiting.as_slice().get(moves - 1);
            ahead(2 * LOOK_AHEAD).inspect(|step| shard.prefetch_slot(step.key));
            ahead(LOOK_AHEAD).inspect(|step| shard.prefetch_match(step.key));
            let id = shard.insert(model, key, Node::child(parent, action, state, ()))?;
            results.push(id.unwrap_or(NodeId::NONE));
        }
        drop(waiting);
        *self = Self { moves, results };
        Ok(())
    }
}

impl<S: State, A: Clone> Piece<S, A> {
    fn new() -> Self {
        let lanes = std::array::from_fn(|_| Lane { moves: Vec::new(), results: Vec::new() });
        Self { lanes, route: Vec::new(), listed: Listed::default(), new_nodes: Vec::new() }
    }

    fn list<M: Termination<State = S, Action = A>>(
        &mut self,
        model: &M,
        shards: &Shards<S, A>,
        nodes: &[NodeId],
        mut may_go_on: impl FnMut(usize) -> bool,
    ) {
        self.lanes.iter_mut().for_each(|lane| lane.moves.clear());
        self.route.clear();
        // Fetch the nodes together, and then their parents: half lie in the cache of another core.
        nodes.iter().for_each(|&id| shards.prefetch_node(id));
        nodes.iter().for_each(|&id| shards.prefetch_node(shards.parent_or_self(id)));

        let mut listed = Listed::default();
        for &parent in nodes {
            let routed = self.route.len();
            match may_go_on(listed.bytes)
                .then(|| self.expand(model, shards, parent, listed))
                .flatten()
            {
                Some(further) => listed = further,
                None => {
                    self.route
                        .drain(routed..)
                        .for_each(|lane| _ = self.lanes[usize::from(lane)].moves.pop());
                    listed.is_cut = true;
                    break;
                }
            }
        }
        self.listed = listed;
    }

    /// Lists the moves of `parent`, unless that would end the search.
    #[inline(always)]
    fn expand<M: Termination<State = S, Action = A>>(
        &mut self,
        model: &M,
        shards: &Shards<S, A>,
        parent: NodeId,
        mut listed: Listed,
    ) -> Option<Listed> {
        let (from, back) =
            (&shards.node(parent).state, &shards.node(shards.parent_or_self(parent)).state);
        let (tests_early, generated) = (!model.dead_ends_are_terminal(), listed.stats.generated);
        if !tests_early && model.is_terminal(from) {
            return None;
        }
        for (action, state) in model.successors(from) {
            listed.stats.generated += 1;
            if state == *back {
                continue;
            }
            if tests_early && model.is_terminal(&state) {
                return None;
            }
            let Place { shard, key } = shards.place(&state);
            listed.bytes += size_of::<Move<S, A>>() + owned_bytes(model, &state);
            self.lanes[shard].moves.push(Move { key, parent, action, state });
            self.route.push(shard as u8);
        }
        listed.stats.expanded += 1;
        (tests_early || listed.stats.generated > generated).then_some(listed)
    }

    fn gather(&mut self) {
        let (mut taken, mut count) = ([0; MOST_SHARDS], 0);
        self.new_nodes.resize(self.route.len(), NodeId::NONE);
        for lane in self.route.iter().map(|&lane| usize::from(lane) % MOST_SHARDS) {
            let result = self.lanes[lane].results[taken[lane]];
            taken[lane] += 1;
            self.new_nodes[count] = result;
            count += usize::from(result != NodeId::NONE);
        }
        self.new_nodes.truncate(count);
    }
}
