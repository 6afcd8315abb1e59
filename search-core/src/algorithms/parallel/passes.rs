//! The three parallel passes in which `ParBfs` expands a stretch of a layer. They need no locks.
//!
//! The stretch is cut into *pieces*, and the table of states is split by hash into *shards*. Each piece
//! has a *lane* to each shard.
//!
//! 1. Each piece lists the moves of its nodes, and puts each move in the lane to its state's shard.
//! 2. Each shard looks up the moves in its lanes, piece by piece. So the first move to a state wins, as
//!    it would on one thread.
//! 3. Each piece puts its new nodes back into the order of its moves.

use std::mem::take;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::shards::{MOST_SHARDS, Place, Shard, Shards};
use crate::engine::{Control, Ledger, Stats, Symmetry, speculate};
use crate::model::{Error, State, Successors, Termination};
use crate::store::memory::owned_bytes;
use crate::store::{Node, NodeId};

const PIECES: usize = 32;

#[derive(Clone, Debug)]
pub struct Passes<S, A> {
    pieces: Vec<Piece<S, A>>,
    /// How many pieces are valid. If a piece ends early, all later pieces are discarded.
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

/// The totals of the first pass.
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

impl<S, A> Default for Passes<S, A> {
    fn default() -> Self {
        Self { pieces: Vec::new(), len: 0 }
    }
}

impl<S: State + Send + Sync, A: Clone + Send + Sync> Passes<S, A> {
    /// The first pass, which lists the moves of `nodes`. It ends early before a node that is a goal or
    /// has a move to one, at one of the `limits`, or once the moves take about `max_bytes`.
    pub fn list<M: Termination<State = S, Action = A> + Sync>(
        &mut self,
        model: &M,
        shards: &Shards<S, A>,
        nodes: &[NodeId],
        max_bytes: usize,
        limits: &Ledger<u32>,
    ) -> Listed {
        self.pieces.resize_with(PIECES, Piece::new);
        let chunks = nodes.par_chunks(nodes.len().div_ceil(PIECES));
        let (count, first_cut) = (chunks.len(), AtomicUsize::new(usize::MAX));
        let pieces = self.pieces.par_iter_mut().zip(chunks).with_max_len(1);
        pieces.enumerate().for_each(|(index, (piece, nodes))| {
            let may_go_on = |bytes| bytes <= max_bytes / PIECES && index < first_cut.load(Relaxed);
            speculate(|has_failed| {
                piece.list(model, shards, nodes, limits.clone(), may_go_on, has_failed);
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

    /// The other two passes, which add the new states among the listed moves to `shards`, and their nodes to `layer`.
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
    fn empty_into(
        &mut self,
        model: &impl Successors<State = S>,
        shard: &mut Shard<S, A>,
    ) -> Result<(), Error> {
        // Move the vectors into locals. Other threads write to the neighbouring lanes, which may
        // share a cache line with this lane.
        let (mut moves, mut results) = (take(&mut self.moves), take(&mut self.results));
        results.clear();
        let nodes = moves.drain(..).map(|Move { key, parent, action, state }| {
            (key, Node::child(parent, action, state, ()))
        });
        shard.insert_all(model, nodes, &mut results)?;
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
        mut ledger: Ledger<u32>,
        may_go_on: impl Fn(usize) -> bool,
        has_failed: fn() -> bool,
    ) {
        self.lanes.iter_mut().for_each(|lane| lane.moves.clear());
        self.route.clear();
        // Fetch the nodes together, and then their parents: half lie in the cache of another core.
        nodes.iter().for_each(|&id| shards.prefetch_node(id));
        nodes.iter().for_each(|&id| shards.prefetch_node(shards.parent_or_self(id)));

        let (mut control, mut listed) = (Control::new(&mut ledger, None), Listed::default());
        for &parent in nodes {
            let routed = self.route.len();
            if may_go_on(listed.bytes)
                && let Some(bytes) = self.expand(model, shards, parent, &mut control)
                && !has_failed()
            {
                (listed.stats, listed.bytes) = (control.stats(), listed.bytes + bytes);
                continue;
            }
            self.route.drain(routed..).for_each(|lane| _ = self.lanes[lane as usize].moves.pop());
            listed.is_cut = true;
            break;
        }
        self.listed = listed;
    }

    /// Lists the moves of `parent`, and gives their bytes. Gives `None` if the search may end here.
    #[inline(always)]
    fn expand<M: Termination<State = S, Action = A>>(
        &mut self,
        model: &M,
        shards: &Shards<S, A>,
        parent: NodeId,
        control: &mut Control<'_, u32, ()>,
    ) -> Option<usize> {
        let from = &shards.node(parent).state;
        let back = &shards.node(shards.parent_or_self(parent)).state;
        let (mut moves, mut bytes) = (control.visit(model, from, 0, &|_| 0).ok()??, 0);
        while let Some((action, state)) = moves.next_form(model, Symmetry::Used, control) {
            if state == *back {
                continue;
            }
            if !model.dead_ends_are_terminal() && model.is_terminal(&state) {
                return None;
            }
            let Place { shard, key } = shards.place(&state);
            bytes += size_of::<Move<S, A>>() + owned_bytes(model, &state);
            self.lanes[shard].moves.push(Move { key, parent, action, state });
            self.route.push(shard as u8);
        }
        Some(bytes)
    }

    /// The third pass.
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
