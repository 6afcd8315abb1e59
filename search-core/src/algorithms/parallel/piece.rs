//! The three parallel passes that expand part of a layer, with no locks.
//!
//! Each piece lists its moves and sorts them into a lane for each shard. Each shard takes in its
//! lanes, piece by piece, so the first move to a state wins as it would on one thread. Each piece
//! then puts its new nodes back into the order of its moves.

use std::hint::black_box;

use rayon::prelude::*;

use super::shards::{Place, SHARDS, Shards};
use crate::engine::Stats;
use crate::model::{Error, State, Termination};
use crate::store::{Node, NodeId};

/// How many nodes make a piece.
pub const PIECE: usize = 1024;

#[derive(Clone, Debug)]
#[repr(align(128))] // Neighbours belong to different threads.
pub struct Piece<S, A> {
    lanes: [Lane<S, A>; SHARDS],
    /// The lane of each move, in order.
    route: Vec<u8>,
    pub stats: Stats,
    /// Whether the piece ended early, at a goal.
    pub has_goal: bool,
    /// The new nodes, in order.
    pub fresh: Vec<NodeId>,
}

#[derive(Clone, Debug)]
struct Lane<S, A> {
    moves: Vec<Keyed<S, A>>,
    /// For each move, its new node or `NodeId::NONE`.
    results: Vec<NodeId>,
}

#[derive(Clone, Debug)]
struct Keyed<S, A> {
    key: u32,
    parent: NodeId,
    action: A,
    state: S,
}

impl<S: State, A: Clone> Piece<S, A> {
    pub fn new() -> Self {
        let lanes = std::array::from_fn(|_| Lane { moves: Vec::new(), results: Vec::new() });
        Self {
            lanes,
            route: Vec::new(),
            stats: Stats::default(),
            has_goal: false,
            fresh: Vec::new(),
        }
    }

    /// Lists the moves from `nodes`. With early tests that ends with the first move to a goal, and
    /// else before the first node that is one.
    fn list<M: Termination<State = S, Action = A>>(
        &mut self,
        model: &M,
        shards: &Shards<S, A>,
        nodes: &[NodeId],
    ) {
        self.lanes.iter_mut().for_each(|lane| lane.moves.clear());
        self.route.clear();
        // Fetch the nodes together: half of them lie in the cache of another core.
        black_box(nodes.iter().fold(0, |sum, &id| sum ^ shards.node(id).parent.index()));
        let (tests_early, mut expanded) = (!model.dead_ends_are_terminal(), 0);
        self.has_goal = nodes.iter().any(|&parent| {
            let (from, before) = (&shards.node(parent).state, self.route.len());
            if !tests_early && model.is_terminal(from) {
                return true;
            }
            for (action, state) in model.successors(from) {
                let (Place { shard, key }, is_goal) =
                    (shards.place(&state), tests_early && model.is_terminal(&state));
                self.lanes[shard].moves.push(Keyed { key, parent, action, state });
                self.route.push(shard as u8);
                if is_goal {
                    expanded += 1;
                    return true;
                }
            }
            let is_goal = !tests_early && self.route.len() == before;
            expanded += u64::from(!is_goal);
            is_goal
        });
        self.stats = Stats { expanded, generated: self.route.len() as u64, duplicates: 0 };
    }

    fn gather(&mut self) {
        let mut taken = [0; SHARDS];
        self.fresh.resize(self.route.len(), NodeId::NONE);
        let mut count = 0;
        for lane in self.route.iter().map(|&lane| usize::from(lane) % SHARDS) {
            let result = self.lanes[lane].results[taken[lane]];
            taken[lane] += 1;
            self.fresh[count] = result;
            count += usize::from(result != NodeId::NONE);
        }
        self.fresh.truncate(count);
        self.stats.duplicates = (self.route.len() - count) as u64;
    }
}

/// Expands `nodes` up to the first goal, and gives the pieces that this took.
pub fn expand<'a, M>(
    model: &M,
    shards: &mut Shards<M::State, M::Action>,
    nodes: &[NodeId],
    pieces: &'a mut [Piece<M::State, M::Action>],
) -> Result<&'a [Piece<M::State, M::Action>], Error>
where
    M: Termination<State: Send + Sync, Action: Send + Sync> + Sync,
{
    let pieces = &mut pieces[..nodes.len().div_ceil(PIECE)];
    pieces
        .par_iter_mut()
        .zip(nodes.par_chunks(PIECE))
        .for_each(|(piece, nodes)| piece.list(model, shards, nodes));
    let needed =
        pieces.iter().position(|piece| piece.has_goal).map_or(pieces.len(), |last| last + 1);
    let pieces = &mut pieces[..needed];

    let mut inboxes: [Vec<_>; SHARDS] = std::array::from_fn(|_| Vec::with_capacity(needed));
    for piece in &mut *pieces {
        inboxes.iter_mut().zip(&mut piece.lanes).for_each(|(inbox, lane)| inbox.push(lane));
    }
    shards.parts.par_iter_mut().zip(inboxes).try_for_each(|(shard, inbox)| {
        for lane in inbox {
            // Work on copies of the handles, since the lanes of other shards lie next to this one.
            let (mut moves, mut results) =
                (std::mem::take(&mut lane.moves), std::mem::take(&mut lane.results));
            shard.prefetch(moves.iter().map(|step| step.key));
            results.clear();
            for Keyed { key, parent, action, state } in moves.drain(..) {
                results.push(
                    shard
                        .insert(model, key, Node::child(parent, action, state, ()))?
                        .unwrap_or(NodeId::NONE),
                );
            }
            *lane = Lane { moves, results };
        }
        Ok::<_, Error>(())
    })?;

    pieces.par_iter_mut().for_each(Piece::gather);
    Ok(pieces)
}
