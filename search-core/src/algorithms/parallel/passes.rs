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

use super::shards::{Child, MOST_SHARDS, Shard, Shards};
use crate::engine::{Control, Ledger, Move, Stats, Visit, speculate};
use crate::model::{Error, State, Successors, Termination};
use crate::store::NodeId;
use crate::store::memory::owned_bytes;

const PIECES: usize = 32;

#[derive(Clone, Debug)]
pub struct Passes<S> {
    pieces: Vec<Piece<S>>,
    /// How many pieces are valid. If a piece ends early, all later pieces are discarded.
    len: usize,
}

#[derive(Clone, Debug)]
#[repr(align(128))] // Neighbours belong to different threads.
struct Piece<S> {
    lanes: [Lane<S>; MOST_SHARDS],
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
struct Lane<S> {
    moves: Vec<Child<S>>,
    /// For each move, its new node or `NodeId::NONE`.
    results: Vec<NodeId>,
}

impl<S> Default for Passes<S> {
    fn default() -> Self {
        Self { pieces: Vec::new(), len: 0 }
    }
}

impl<S: State + Send + Sync> Passes<S> {
    /// The first pass, which lists the moves of `nodes`. It ends early before a node that is a goal or
    /// has a move to one, at one of the `limits`, or once the moves take about `max_bytes`.
    pub fn list<M: Termination<State = S> + Sync>(
        &mut self,
        model: &M,
        shards: &Shards<S>,
        nodes: &[NodeId],
        max_bytes: usize,
        limits: &Ledger<u32>,
    ) -> Listed {
        self.pieces.resize_with(PIECES, Piece::new);
        let chunks = nodes.par_chunks(nodes.len().div_ceil(PIECES));
        let (count, first_cut) = (chunks.len(), AtomicUsize::new(usize::MAX));
        let pieces = self.pieces.par_iter_mut().zip(chunks).with_max_len(1);
        pieces.enumerate().for_each(|(index, (piece, nodes))| {
            let room = |bytes| {
                (max_bytes / PIECES).checked_sub(bytes).filter(|_| index < first_cut.load(Relaxed))
            };
            speculate(|has_failed| {
                piece.list(model, shards, nodes, limits.clone(), room, has_failed);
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
    pub fn commit<M: Termination<State = S> + Sync>(
        &mut self,
        model: &M,
        shards: &mut Shards<S>,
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

impl<S: State> Lane<S> {
    fn empty_into(
        &mut self,
        model: &impl Successors<State = S>,
        shard: &mut Shard<S>,
    ) -> Result<(), Error> {
        // Move the vectors into locals. Other threads write to the neighbouring lanes, which may
        // share a cache line with this lane.
        let (mut moves, mut results) = (take(&mut self.moves), take(&mut self.results));
        results.clear();
        shard.insert_all(model, moves.drain(..), &mut results)?;
        *self = Self { moves, results };
        Ok(())
    }
}

impl<S: State> Piece<S> {
    fn new() -> Self {
        let lanes = std::array::from_fn(|_| Lane { moves: Vec::new(), results: Vec::new() });
        Self { lanes, route: Vec::new(), listed: Listed::default(), new_nodes: Vec::new() }
    }

    /// `room(bytes)` says how much more memory the moves may take, or `None` if the piece must end.
    fn list<M: Termination<State = S>>(
        &mut self,
        model: &M,
        shards: &Shards<S>,
        nodes: &[NodeId],
        mut ledger: Ledger<u32>,
        room: impl Fn(usize) -> Option<usize>,
        has_failed: fn() -> bool,
    ) {
        self.lanes.iter_mut().for_each(|lane| lane.moves.clear());
        self.route.clear();
        // Fetch the nodes together, and then their parents: half lie in the cache of another core.
        nodes.iter().for_each(|&id| shards.prefetch(id));
        nodes.iter().for_each(|&id| shards.prefetch(shards.parent_or_self(id)));

        let (mut control, mut listed) = (Control::new(&mut ledger, None), Listed::default());
        for &parent in nodes {
            let routed = self.route.len();
            if let Some(room) = room(listed.bytes)
                && let Some(bytes) = self.expand(model, shards, parent, room, &mut control)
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

    /// Lists the moves of `parent`, and gives their bytes. Gives `None` if the search may end here, or if
    /// the moves need more than `room`.
    #[inline(always)]
    fn expand<M: Termination<State = S>>(
        &mut self,
        model: &M,
        shards: &Shards<S>,
        parent: NodeId,
        room: usize,
        control: &mut Control<'_, u32, ()>,
    ) -> Option<usize> {
        let (from, back) = (shards.state(parent), shards.state(shards.parent_or_self(parent)));
        let (mut moves, mut bytes) = (control.visit(model, Visit::at_depth(from, 0), &0).ok()??, 0);
        while let Some(Move { state, .. }) = moves.next(control, 0).ok()? {
            if state == *back {
                continue;
            }
            if bytes > room || !model.dead_ends_are_terminal() && model.is_terminal(&state) {
                return None;
            }
            bytes += size_of::<Child<S>>() + owned_bytes(model, &state);
            let (shard, child) = shards.place(parent, state);
            self.lanes[shard].moves.push(child);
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
