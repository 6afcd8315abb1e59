//! The loop over the layers, which a search for a path, a census and `reachable` share.

use std::collections::VecDeque;
use std::mem::take;

use super::pieces::{SHORTEST_PIECE, spread};
use crate::engine::{Control, Ledger, Observer, Stats, Visit};
use crate::model::{Error, Key, Packing, Reason};
use crate::store::Footprint;
use crate::store::sorted::{Layers, List, Progress, Recall};

/// The position of a compact search: its layers, and how far it has come in the current one.
#[derive(Clone, Debug)]
pub struct Explorer<K> {
    pub(super) layers: Layers<K>,
    /// The size of each layer, up to the current one. It is empty until the starts have become a layer.
    pub counts: Vec<u64>,
    /// The next few states of the current layer, decoded.
    waiting: VecDeque<K>,
    /// How many states of the current layer are waiting or expanded.
    taken: u64,
    /// How many states of the current layer are to be expanded before their children are merged. That is
    /// all of them, except at the limit on depth.
    horizon: u64,
    /// The children that are in no list yet.
    children: Vec<K>,
    /// The number of moves whose states have not been counted as new or as duplicates yet.
    unsettled: u64,
    /// The expanded states that are not in the history yet. It is `None` if the search needs no path.
    pub(super) unrecorded: Option<Vec<K>>,
    /// The moves for each state that was expanded lately, rounded up.
    branching: usize,
}

/// A move to a goal.
pub struct LastMove<K> {
    pub from: K,
    pub to: K,
}

impl<K: Key> Explorer<K> {
    pub fn new<M: Packing<Key = K>>(
        model: &M,
        roots: impl IntoIterator<Item = M::State>,
    ) -> Result<Self, Error> {
        let children =
            roots.into_iter().map(|root| key_of(model, &root)).collect::<Result<_, _>>()?;
        Ok(Self { children, ..Self::default() })
    }

    /// Makes the explorer keep what it takes to find a path.
    pub fn with_history(self) -> Self {
        Self { unrecorded: Some(Vec::new()), ..self }
    }

    /// Adapts to the search's memory limit and folder, which may have changed since it was last resumed.
    pub fn adapt<O>(&mut self, control: &Control<'_, u32, O>) -> Result<(), Error> {
        let Ledger { budget, allowance, meter, .. } = &*control.ledger;
        let folder = budget.folder.clone().or_else(|| allowance.as_ref()?.folder.map(Into::into));
        self.layers.set_limits(meter.max_memory(), folder)
    }

    /// The depth of the current layer.
    pub fn depth(&self) -> u32 {
        self.counts.len().saturating_sub(1) as u32
    }

    /// The state that is to be expanded next, if any is left. This does the merges that are due, and
    /// moves on to the next layer when the current one is done.
    #[inline]
    pub fn front<O>(
        &mut self,
        model: &impl Packing,
        control: &mut Control<'_, u32, O>,
    ) -> Result<Option<K>, Error> {
        if self.waiting.is_empty()
            || self.children.len() >= self.layers.plan.piece_len() / 2
            || self.layers.may_have_work()
        {
            self.prepare(
                if model.is_reversible() { Recall::Previous } else { Recall::All },
                control,
            )?;
        }
        Ok(self.waiting.front().copied())
    }

    #[inline(never)]
    fn prepare<O>(
        &mut self,
        recall: Recall,
        control: &mut Control<'_, u32, O>,
    ) -> Result<(), Error> {
        loop {
            let all_children_are_in = self.waiting.is_empty() && self.taken == self.horizon;
            if all_children_are_in || self.children.len() >= self.layers.plan.piece_len() / 2 {
                self.seal_children();
            }
            match self.layers.work(all_children_are_in)? {
                Progress::Working => control.poll_with_memory(&*self)?,
                Progress::Idle if self.waiting.is_empty() => self.take_states()?,
                Progress::Idle => return Ok(()),
                Progress::NextLayer(next) => {
                    if !self.settle(next, recall, control)? {
                        return Ok(());
                    }
                }
            }
        }
    }

    /// Takes in the `next` layer, and tells whether any state is left to expand.
    fn settle<O>(
        &mut self,
        next: List<K>,
        recall: Recall,
        control: &mut Control<'_, u32, O>,
    ) -> Result<bool, Error> {
        let duplicates = take(&mut self.unsettled).saturating_sub(next.len());
        control.record(Stats { duplicates, ..Stats::default() });
        let depth = u32::try_from(self.counts.len()).map_err(|_| Error::CostOverflow)?;
        if next.len() > 0 && control.allows(depth as usize, depth) {
            if self.counts.len() == self.counts.capacity() {
                // Doubling would take too much of the memory if there are millions of layers.
                self.counts.reserve_exact(self.counts.len() / 8 + 16);
            }
            self.counts.push(next.len());
            self.layers.other_bytes = self.counts.capacity() * size_of::<u64>();
            self.layers.descend(next, recall);
            self.taken = 0;
        }
        // At the limit on depth, the only question is whether any state lies beyond it. The children of
        // the first few states usually answer that. So the search merges after one state, and if that gives
        // no new state, it doubles the number of states before each further merge.
        let soon = if self.is_at_limit(control) { 2 * self.taken + 1 } else { u64::MAX };
        self.horizon = self.layers.current.len().min(soon);
        Ok(self.taken < self.horizon)
    }

    /// Whether a limit on depth or cost leaves out the children of the current layer.
    pub fn is_at_limit<O>(&self, control: &Control<'_, u32, O>) -> bool {
        control.check_path(self.counts.len(), self.depth().saturating_add(1)).is_err()
    }

    /// Decodes about as many states as one batch can expand.
    fn take_states(&mut self) -> Result<(), Error> {
        let end =
            self.horizon.min(self.taken + (self.layers.plan.pieces * self.longest_piece()) as u64);
        let keys = self.layers.current.read(self.taken..end)?;
        if let Some(unrecorded) = &mut self.unrecorded {
            // States wait here until they fill a page, so that a thin layer does not take a page of its own.
            unrecorded.extend(&keys);
            if unrecorded.len() >= self.layers.plan.page_len {
                self.layers.history.append(List::of(&take(unrecorded), &self.layers.plan));
            }
        }
        (self.taken, self.waiting) = (end, keys.into());
        Ok(())
    }

    /// How many states fill half of a piece with their children.
    pub(super) fn longest_piece(&self) -> usize {
        (self.layers.plan.piece_len() / 2 / self.branching.max(4)).max(1)
    }

    fn seal_children(&mut self) {
        self.layers.add_children(List::set_of(&mut self.children, &self.layers.plan));
        self.children.clear();
        self.children.shrink_to(self.layers.plan.piece_len());
    }

    /// Expands the waiting states on all threads, up to the first that leads to a goal or meets a limit.
    /// If that is the state at the front, which must exist, this expands only that state.
    pub fn expand<M: Packing<Key = K> + Sync>(
        &mut self,
        model: &M,
        is_goal: impl Fn(&M::State) -> bool + Sync,
        control: &mut Control<'_, u32, impl Observer<M::State, M::Action>>,
    ) -> Result<Option<LastMove<K>>, Error> {
        if self.waiting.len() < SHORTEST_PIECE || control.is_observed() || control.is_interrupted()
        {
            return self.expand_front(model, is_goal, control);
        }
        control.check_budget(|| self.bytes())?;
        let Self { layers: Layers { plan, .. }, waiting, .. } = &*self;
        let piece_len =
            waiting.len().div_ceil(plan.pieces).max(SHORTEST_PIECE).min(self.longest_piece());
        let allowed = control.ledger.meter.remaining(control.stats().expanded);
        let len = (waiting.len().min(plan.pieces * piece_len) as u64).min(allowed) as usize;
        let (keys, depth) = (&waiting.as_slices().0[..len], self.depth());

        let pieces = spread(keys, piece_len, plan, control.ledger, |worker| {
            let mut children = Vec::new();
            let stats = worker.run(|key, control| {
                let keep = |_: &mut (), child| {
                    children.push(child);
                    // A piece that is full ends early.
                    if children.len() < plan.piece_len() {
                        Ok(())
                    } else {
                        Err(Reason::Memory.into())
                    }
                };
                matches!(
                    list_children(model, key, depth, &is_goal, &mut (), keep, control),
                    Ok(None)
                )
            });
            children.truncate(stats.generated as usize);
            (stats, List::set_of(&mut children, plan))
        });

        let mut work = Stats::default();
        for piece in pieces {
            work += piece.stats;
            self.waiting.drain(..piece.len);
            self.layers.add_children(piece.result);
        }
        control.record(work);
        self.unsettled += work.generated;
        self.branching = work.generated.div_ceil(work.expanded.max(1)) as usize;
        if work.expanded > 0 { Ok(None) } else { self.expand_front(model, is_goal, control) }
    }

    /// Expands the state at the front, which must exist, on this thread.
    pub fn expand_front<M: Packing<Key = K>>(
        &mut self,
        model: &M,
        is_goal: impl Fn(&M::State) -> bool,
        control: &mut Control<'_, u32, impl Observer<M::State, M::Action>>,
    ) -> Result<Option<LastMove<K>>, Error> {
        let (from, depth, before) = (self.waiting[0], self.depth(), self.unsettled);
        let goal = list_children(model, from, depth, is_goal, self, Self::keep, control)?;
        self.waiting.pop_front();
        self.branching = self.branching.max((self.unsettled - before) as usize);
        Ok(goal.map(|to| LastMove { from, to }))
    }

    #[inline]
    fn keep(&mut self, child: K) -> Result<(), Error> {
        self.unsettled += 1;
        self.children.push(child);
        // The buffer was at most half full when this expansion began, so this is for a state with very
        // many moves.
        if self.children.len() >= self.layers.plan.piece_len() {
            self.seal_children();
            while let Progress::Working = self.layers.work(false)? {}
        }
        Ok(())
    }
}

/// Expands the state `key`, and gives each child to `keep`. If a child is a goal, this ends there and
/// gives its key. `memory` passes through here, so that it can be measured between two moves.
#[inline(always)]
fn list_children<M: Packing, T: Footprint>(
    model: &M,
    key: M::Key,
    depth: u32,
    is_goal: impl Fn(&M::State) -> bool,
    memory: &mut T,
    mut keep: impl FnMut(&mut T, M::Key) -> Result<(), Error>,
    control: &mut Control<'_, u32, impl Observer<M::State, M::Action>>,
) -> Result<Option<M::Key>, Error> {
    let state = model.unpack(key);
    // With depth 0, the ledger reserves no memory for a path. The `Trace` makes room for the path later.
    let moves = control.successors(model, Visit { state: &state, depth: 0, g: depth }, &*memory)?;
    moves.find_map(
        control,
        (memory, ()),
        #[inline(always)]
        |memory, _, step| {
            let child = key_of(model, &step.state)?;
            if is_goal(&step.state) { Ok(Some(child)) } else { keep(memory, child).map(|()| None) }
        },
    )
}

/// Packs `state`. A key with too little room would merge states, and give wrong counts with no sign of it.
#[inline(always)]
fn key_of<M: Packing>(model: &M, state: &M::State) -> Result<M::Key, Error> {
    let key = model.pack(state);
    if model.unpack(key) == *state { Ok(key) } else { Err(Error::LossyPacking) }
}

impl<K> Footprint for Explorer<K> {
    fn bytes(&self) -> usize {
        self.layers.bytes()
    }
}

impl<K> Default for Explorer<K> {
    fn default() -> Self {
        let (layers, counts, waiting, children, unrecorded) = Default::default();
        Self {
            layers,
            counts,
            waiting,
            taken: 0,
            horizon: 0,
            children,
            unsettled: 0,
            unrecorded,
            branching: 0,
        }
    }
}
