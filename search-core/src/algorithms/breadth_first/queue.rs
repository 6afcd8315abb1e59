//! The queue of a breadth-first search. Nodes are kept in the order met, so it is just a cursor.
//!
//! Once the hash table outgrows the cache, each probe waits for memory. So the queue then lists the
//! moves of its next few nodes ahead of time, and fetches all their slots at once.

use std::collections::VecDeque;
use std::hint::select_unpredictable;

use crate::engine::{Control, Observer};
use crate::limits::Meter;
use crate::model::{Error, Path, Predecessors, State, Successors};
use crate::store::{Index, Node, NodeId, Store, Tree, ancestry, trace_path};

/// How many moves are listed ahead.
const LOOK_AHEAD: usize = 48;

#[derive(Clone, Debug)]
pub struct Queue<S, A, T> {
    pub tree: Tree<S, A, (), T>,
    /// The node at the front.
    front: usize,
    /// The depth of the current layer.
    pub depth: u32,
    /// The first node beyond the current layer.
    layer_end: usize,
    /// The moves of the nodes from `front` up to `listed`.
    ahead: VecDeque<Move<S, A>>,
    listed: usize,
    /// Whether a goal may wait in the queue. A model need not be able to list the moves of one.
    pub holds_goals: bool,
}

#[derive(Clone, Debug)]
pub struct Move<S, A> {
    pub parent: NodeId,
    pub action: A,
    pub state: S,
    /// The state's key in the tree's index.
    pub key: usize,
    /// Whether it is known to undo the move before it, and so needs no look-up.
    pub goes_back: bool,
}

/// Which way a queue follows moves.
pub trait Direction<M: Successors> {
    fn moves(model: &M, state: &M::State) -> impl IntoIterator<Item = (M::Action, M::State)>;

    /// The source and the target of a move that leads the search from `near` to `far`.
    fn ends<S>(near: S, far: S) -> (S, S);
}

#[derive(Debug)]
pub struct Forward;

#[derive(Debug)]
pub struct Backward;

impl<M: Successors> Direction<M> for Forward {
    #[inline(always)]
    fn moves(model: &M, state: &M::State) -> impl IntoIterator<Item = (M::Action, M::State)> {
        model.successors(state)
    }

    fn ends<S>(near: S, far: S) -> (S, S) {
        (near, far)
    }
}

impl<M: Predecessors> Direction<M> for Backward {
    #[inline(always)]
    fn moves(model: &M, state: &M::State) -> impl IntoIterator<Item = (M::Action, M::State)> {
        model.predecessors(state)
    }

    fn ends<S>(near: S, far: S) -> (S, S) {
        (far, near)
    }
}

impl<S, A, T: Default> Default for Queue<S, A, T> {
    fn default() -> Self {
        let (tree, ahead) = Default::default();
        Self { tree, front: 0, depth: 0, layer_end: 0, ahead, listed: 0, holds_goals: false }
    }
}

impl<S: State, A: Clone, T: Index> Queue<S, A, T> {
    /// Whether each move is compared with the state before, to spare the way back a look-up. With a
    /// dense store, or a state that owns memory, the comparisons cost more than that.
    const LOOKS_BACK: bool = T::SCATTERS && !std::mem::needs_drop::<S>();

    /// Starts afresh, with `roots` as the first layer.
    #[inline]
    pub fn reset<M>(&mut self, model: &M, roots: impl IntoIterator<Item = S>) -> Result<(), Error>
    where
        M: Successors<State = S>,
        T: Store<M>,
    {
        self.ahead.clear();
        (self.front, self.depth, self.listed, self.holds_goals) = (0, 0, 0, false);
        self.tree.reset(model)?;
        for root in roots {
            self.tree.insert_root(model, root, ())?;
        }
        self.layer_end = self.tree.len();
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.tree.len() - self.front
    }

    pub fn front(&self) -> NodeId {
        NodeId::new(self.front)
    }

    pub fn is_layer_done(&self) -> bool {
        self.front == self.layer_end
    }

    pub fn next_layer(&mut self) {
        self.layer_end = self.tree.len();
        self.depth += 1;
    }

    /// Passes over the node at the front.
    pub fn skip(&mut self) {
        while self.ahead.front().is_some_and(|step| step.parent == self.front()) {
            self.ahead.pop_front();
        }
        self.front += 1;
    }

    /// Expands the node at the front, and queues the new states up to the first that `is_goal`.
    #[inline(always)]
    pub fn expand<D: Direction<M>, M: Successors<State = S, Action = A>>(
        &mut self,
        model: &M,
        mut is_goal: impl FnMut(&S) -> bool,
        control: &mut Control<'_, u32, impl Observer<S, A>>,
    ) -> Result<Option<NodeId>, Error>
    where
        T: Store<M>,
    {
        let parent = self.front();
        control.expand(&self.tree[parent].state, self.depth);
        if self.tree.misses_cache() {
            if self.front >= self.listed {
                self.look_ahead::<D, M>(model, &mut control.meter)?;
            }
            self.front += 1;
            while self.ahead.front().is_some_and(|step| step.parent == parent)
                && let Some(step) = self.ahead.pop_front()
            {
                if let Some(goal) = self.push::<D, M>(model, step, &mut is_goal, control)? {
                    return Ok(Some(goal));
                }
            }
        } else {
            self.front += 1;
            let (from, back) = (self.tree[parent].state.clone(), self.tree[parent].parent);
            for (action, state) in D::moves(model, &from) {
                let goes_back = Self::LOOKS_BACK
                    && self.tree.nodes().get(back.index()).is_some_and(|back| back.state == state);
                let key = if goes_back { 0 } else { self.tree.key(model, &state)? };
                let step = Move { parent, action, state, key, goes_back };
                if let Some(goal) = self.push::<D, M>(model, step, &mut is_goal, control)? {
                    return Ok(Some(goal));
                }
            }
        }
        Ok(None)
    }

    /// Queues the move's state if it is new, and gives its node if it is a goal.
    #[inline(always)]
    fn push<D: Direction<M>, M: Successors<State = S, Action = A>>(
        &mut self,
        model: &M,
        Move { parent, action, state, key, goes_back }: Move<S, A>,
        is_goal: &mut impl FnMut(&S) -> bool,
        control: &mut Control<'_, u32, impl Observer<S, A>>,
    ) -> Result<Option<NodeId>, Error> {
        let (from, to) = D::ends(&self.tree[parent].state, &state);
        control.generate(from, &action, to);
        let slot = (!goes_back).then(|| self.tree.slot_by_key(key, &state));
        let Some(slot) = slot.filter(|slot| slot.node.is_none()) else {
            control.duplicate(from, &action, to);
            return Ok(None);
        };
        if control.allows(self.depth as usize + 1, self.depth + 1) {
            let is_goal = is_goal(&state);
            let id = self.tree.insert(model, slot, Node::child(parent, action, state, ()))?;
            return Ok(is_goal.then_some(id));
        }
        Ok(None)
    }

    #[inline(never)]
    fn look_ahead<D: Direction<M>, M: Successors<State = S, Action = A>>(
        &mut self,
        model: &M,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error>
    where
        T: Store<M>,
    {
        // Makes the deque contiguous again.
        self.ahead.clear();
        let end = if self.holds_goals { self.front + 1 } else { self.layer_end };
        for parent in (self.front..end).map(NodeId::new) {
            let from = &self.tree[parent];
            let back = &self.tree.nodes().get(from.parent.index()).unwrap_or(from).state;
            for (action, state) in D::moves(model, &from.state) {
                let goes_back = Self::LOOKS_BACK && state == *back;
                let key = select_unpredictable(goes_back, 0, self.tree.key(model, &state)?);
                self.tree.prefetch_slot(key);
                self.ahead.push_back(Move { parent, action, state, key, goes_back });
            }
            self.listed = parent.index() + 1;
            if self.ahead.len() >= LOOK_AHEAD || meter.poll().is_err() {
                break;
            }
        }
        self.ahead.iter().for_each(|step| self.tree.prefetch_match(step.key));
        Ok(())
    }

    /// The path to `end`, which is in this layer or the next.
    #[inline]
    pub fn path_to(&self, end: NodeId) -> Path<S, A> {
        let depth = self.depth + u32::from(end.index() >= self.layer_end);
        trace_path(ancestry(self.tree.nodes(), end), depth as usize, depth)
    }

    /// The node that the search has got to.
    pub fn furthest(&self) -> Option<NodeId> {
        Some(NodeId::new(self.front.min(self.tree.len().checked_sub(1)?)))
    }

    pub fn bytes(&self) -> usize {
        self.tree.bytes(self.depth as usize)
    }
}
