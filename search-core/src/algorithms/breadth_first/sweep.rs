//! The step of every breadth-first search: take a state off the queue, and queue its new children.
//!
//! In a large hash table, children wait in a [`Batch`] before they are looked up. The delay changes no
//! result, because the children keep their order and are needed only in the next layer.

use crate::engine::{Control, Move, Moves, Observer};
use crate::model::{Direction, Error, State, Successors, Sum};
use crate::store::{Batch, Footprint, Index, Label, NodeId, Queue, Reach, Store};

/// `L` is what the search wants to know about each state afterwards.
#[derive(Clone, Debug)]
pub struct Sweep<S, A, L, T> {
    pub queue: Queue<S, L, T>,
    /// The depth of the current layer.
    pub depth: u32,
    /// The state that left the queue last.
    latest: NodeId,
    deferred: Batch<Child<S, A>>,
    direction: Direction,
}

/// A state that may be new, with the move that led to it.
#[derive(Clone, Debug)]
struct Child<S, A> {
    parent: NodeId,
    action: A,
    state: S,
}

/// A label that a breadth-first search can give.
pub trait BfsLabel: Label {
    fn new(parent: NodeId, depth: u32) -> Self;
}

impl BfsLabel for () {
    #[inline(always)]
    fn new(_: NodeId, _: u32) {}
}

impl BfsLabel for NodeId {
    #[inline(always)]
    fn new(parent: NodeId, _: u32) -> Self {
        parent
    }
}

impl BfsLabel for Reach<u32> {
    #[inline(always)]
    fn new(parent: NodeId, depth: u32) -> Self {
        Self::open(parent, Sum::of(depth)).closed()
    }
}

impl<S: State, A, L: BfsLabel, T: Index> Sweep<S, A, L, T> {
    /// Whether each child is compared with its grandparent, so that a move straight back needs no
    /// look-up. With a dense store, or with states that own memory, the comparisons cost more than
    /// they save.
    const LOOKS_BACK: bool = T::IS_HASHED && !std::mem::needs_drop::<S>();

    /// Forgets the last search, and makes `roots` the first layer.
    #[inline]
    pub fn reset<M: Successors<State = S>>(
        &mut self,
        model: &M,
        roots: impl IntoIterator<Item = S>,
        direction: Direction,
    ) -> Result<(), Error>
    where
        T: Store<M>,
    {
        self.deferred.clear();
        (self.depth, self.latest, self.direction) = (0, NodeId::NONE, direction);
        self.queue.reset(model, roots, || L::new(NodeId::NONE, 0))
    }

    /// Queues the new states among the `moves` of `parent`, which is at the front of the queue, and
    /// then takes `parent` off. If a new state `is_goal`, this ends there and gives its number.
    /// `other_memory` is the memory of the opposite half of a bidirectional search, or `()`.
    #[inline(always)]
    pub fn expand<M: Successors<State = S, Action = A>>(
        &mut self,
        model: &M,
        parent: NodeId,
        moves: Moves<'_, M, impl Iterator<Item = (A, S)>>,
        is_goal: impl Fn(&S) -> bool,
        other_memory: impl Footprint + Copy,
        control: &mut Control<'_, u32, impl Observer<S, A>>,
    ) -> Result<Option<NodeId>, Error>
    where
        T: Store<M>,
    {
        let (parent_state, table) = (moves.near, &self.queue.table);
        let (depth, defers) = (self.depth + 1, table.misses_cache());
        // The cost of a path is its depth. A new child beyond a limit is not stored.
        let exceeded_limit = control.check_path(depth as usize, depth).err();
        let grandparent = if Self::LOOKS_BACK { table[parent].parent().some() } else { None };
        // This also checks the limits every few moves.
        let goal = moves.find_map(
            control,
            (self, other_memory),
            #[inline(always)]
            |sweep, control, Move { action, state, .. }| {
                let table = &sweep.queue.table;
                if Self::LOOKS_BACK && grandparent.is_some_and(|id| *table.state(id) == state) {
                    control.duplicate_in(sweep.direction, parent_state, &action, &state);
                    return Ok(None);
                }
                let key = table.key(model, &state)?;
                if T::IS_HASHED && defers {
                    if !is_goal(&state) {
                        sweep.deferred.push(table, key, Child { parent, action, state });
                        if sweep.deferred.is_full() {
                            sweep.flush(model, control)?;
                        }
                        return Ok(None);
                    }
                    // A goal is not deferred. The earlier children go in first, to keep their order.
                    sweep.flush(model, control)?;
                }
                match sweep.queue.table.find(key, &state) {
                    Ok(_) => control.duplicate_in(sweep.direction, parent_state, &action, &state),
                    Err(slot) if exceeded_limit.is_none() => {
                        let is_goal = is_goal(&state);
                        let id = sweep.queue.push(model, slot, state, L::new(parent, depth))?;
                        return Ok(is_goal.then_some(id));
                    }
                    Err(_) => exceeded_limit.into_iter().for_each(|limit| control.cut_off(limit)),
                }
                Ok(None)
            },
        )?;
        self.latest = parent;
        self.queue.pop();
        Ok(goal)
    }

    /// Queues the new states among the deferred children.
    #[inline(always)]
    pub fn flush(
        &mut self,
        model: &impl Successors<State = S>,
        control: &mut Control<'_, u32, impl Observer<S, A>>,
    ) -> Result<(), Error> {
        if T::IS_HASHED && !self.deferred.is_empty() { self.drain(model, control) } else { Ok(()) }
    }

    #[inline(never)]
    fn drain(
        &mut self,
        model: &impl Successors<State = S>,
        control: &mut Control<'_, u32, impl Observer<S, A>>,
    ) -> Result<(), Error> {
        let (queue, depth) = (&mut self.queue, self.depth + 1);
        for (key, Child { parent, action, state }) in self.deferred.drain(&queue.table) {
            match queue.table.find(key, &state) {
                Ok(_) => {
                    let parent_state = queue.table.state(parent);
                    control.duplicate_in(self.direction, parent_state, &action, &state);
                }
                Err(slot) if control.allows(depth as usize, depth) => {
                    queue.push(model, slot, state, L::new(parent, depth))?;
                }
                Err(_) => {}
            }
        }
        Ok(())
    }

    /// Moves on to the next layer, and tells whether that has any states.
    #[inline(always)]
    pub fn next_layer(
        &mut self,
        model: &impl Successors<State = S>,
        control: &mut Control<'_, u32, impl Observer<S, A>>,
    ) -> Result<bool, Error> {
        self.flush(model, control)?;
        self.queue.next_layer();
        self.depth = self.depth.checked_add(1).ok_or(Error::CostOverflow)?;
        Ok(self.queue.len() > 0)
    }

    /// The state at the front, or the last state if the queue is empty.
    pub fn furthest<M: Successors<State = S>>(&self, model: &M) -> NodeId
    where
        T: Store<M>,
    {
        if self.queue.len() > 0 { self.queue.get(model, 0).0 } else { self.latest }
    }
}

impl<S: State, A, L: BfsLabel, T: Index> Footprint for Sweep<S, A, L, T> {
    fn bytes(&self) -> usize {
        (&self.queue, &self.deferred).bytes()
    }
}

impl<S, A, L: Default, T: Default> Default for Sweep<S, A, L, T> {
    #[inline]
    fn default() -> Self {
        let (queue, latest, deferred, direction) = Default::default();
        Self { queue, depth: 0, latest, deferred, direction }
    }
}
