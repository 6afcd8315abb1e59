//! The states that lie nearest to some roots, each with a shortest path.
//!
//! Moves are not kept. A check asks the model for them again, so memory does not grow with the
//! number of moves from a state.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

use super::clock::Clock;
use super::fault::Fault;
use super::finding::Evidence;
use crate::limits::Budget;
use crate::model::{Direction, Path, Reason, Successors};
use crate::store::{Footprint, Hashed, NodeId, Table};

/// Lists the successors, or the predecessors, of a state.
pub type Lister<M> = fn(&M, &<M as Successors>::State) -> Moves<M>;

pub type Moves<M> = Vec<(<M as Successors>::Action, <M as Successors>::State)>;

/// The bytes that the checks will need.
#[derive(Clone, Copy)]
pub struct Reserve {
    pub per_state: usize,
    pub per_move: usize,
}

/// The states explored in one direction.
pub struct Space<'a, M: Successors> {
    model: &'a M,
    pub clock: &'a Clock,
    pub direction: Direction,
    list: Lister<M>,
    tree: Table<M::State, Note<M::Action>, Hashed>,
    /// How many of the tree's nodes were visited. The rest were only queued, and do not count.
    len: usize,
    stop_reason: Option<Reason>,
}

/// What the tree keeps for each state. It has the action, since a faulty model may not replay a path.
struct Note<A> {
    parent: NodeId,
    action: Option<A>,
    depth: usize,
    /// The fingerprint of the moves when they were first listed. It is `None` at a goal.
    moves: Option<u64>,
}

impl<A> Default for Note<A> {
    fn default() -> Self {
        Self { parent: NodeId::NONE, action: None, depth: 0, moves: None }
    }
}

/// One move from a state of the space.
pub struct Step<M: Successors> {
    pub from: NodeId,
    pub action: M::Action,
    /// The state that the model returned. The stored state is equal to it, but may be another value.
    pub state: M::State,
}

impl<'a, M: Successors> Space<'a, M> {
    pub fn new(model: &'a M, direction: Direction, list: Lister<M>, clock: &'a Clock) -> Self {
        Self { model, clock, direction, list, tree: Table::default(), len: 0, stop_reason: None }
    }

    /// Explores breadth first until the budget runs out. It does not expand a state that `is_end`.
    pub fn explore(
        &mut self,
        roots: impl IntoIterator<Item = M::State>,
        budget: &Budget,
        reserve: Reserve,
        is_end: impl Fn(&M::State) -> bool,
    ) {
        if self.tree.reset(self.model).is_err() {
            return self.stop(Reason::Memory);
        }
        for root in roots {
            self.offer(root, Note::default(), budget);
        }
        self.clock.begin_stage();
        let mut reserved = 0;
        while self.len < self.tree.len() {
            if budget.max_memory.is_some_and(|limit| self.bytes() + reserved > limit) {
                self.clock.stop(Reason::Memory);
            }
            if !self.clock.has_time() {
                self.stop_reason = self.stop_reason.or(self.clock.stop_reason());
                return;
            }
            let id = NodeId::new(self.len);
            self.len += 1;
            let moves = if is_end(self.state(id)) { 0 } else { self.expand(id, budget) };
            reserved += reserve.per_state + moves * reserve.per_move;
        }
    }

    /// Offers the successors of `id` to the space, and returns their number.
    fn expand(&mut self, id: NodeId, budget: &Budget) -> usize {
        let moves = (self.list)(self.model, self.state(id));
        self.tree[id].moves = Some(fingerprint(&moves));
        let (count, depth) = (moves.len(), self.tree[id].depth + 1);
        for (action, state) in moves {
            self.offer(
                state,
                Note { parent: id, action: Some(action), depth, moves: None },
                budget,
            );
        }
        count
    }

    /// Adds `state` if it is new and the budget has room for it.
    fn offer(&mut self, state: M::State, note: Note<M::Action>, budget: &Budget) {
        match self.tree.key(self.model, &state).map(|key| self.tree.find(key, &state)) {
            Ok(Ok(_)) => {}
            _ if budget.max_depth.is_some_and(|limit| note.depth > limit) => {
                self.stop(Reason::Depth);
            }
            _ if budget.max_states.is_some_and(|limit| self.tree.len() as u64 >= limit) => {
                self.stop(Reason::States);
            }
            Ok(Err(slot)) => {
                if self.tree.insert(self.model, slot, state, note).is_err() {
                    self.stop(Reason::Memory);
                }
            }
            Err(_) => self.stop(Reason::Memory),
        }
    }

    fn stop(&mut self, reason: Reason) {
        self.stop_reason.get_or_insert(reason);
    }

    /// The limit that kept states out, if one did.
    pub fn stop_reason(&self) -> Option<Reason> {
        self.stop_reason
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn state(&self, id: NodeId) -> &M::State {
        self.tree.state(id)
    }

    pub fn find(&self, state: &M::State) -> Option<NodeId> {
        self.tree.id_of(self.model, state).filter(|id| id.index() < self.len)
    }

    /// The memory of the space, and of a path through it.
    pub fn bytes(&self) -> usize {
        let depth = self.tree.entries().last().map_or(0, |(_, note)| note.depth);
        self.tree.bytes() + depth * size_of::<(M::State, M::Action)>()
    }

    /// The number of states that `other` lacks.
    pub fn count_outside(&self, other: &Self) -> usize {
        self.all_states().filter(|(_, state)| other.find(state).is_none()).count()
    }

    fn all_states(&self) -> impl Iterator<Item = (NodeId, &M::State)> {
        (0..self.len).map(NodeId::new).map(|id| (id, self.state(id)))
    }

    /// Every state, nearest first, for as long as the check has time.
    pub fn states(&self) -> impl Iterator<Item = (NodeId, &M::State)> {
        self.all_states().take_while(|(id, _)| {
            self.clock.progress.set(id.index());
            self.clock.has_time()
        })
    }

    pub fn roots(&self) -> impl Iterator<Item = (NodeId, &M::State)> {
        self.all_states().take_while(|&(id, _)| self.tree[id].depth == 0)
    }

    /// The states on the way to `id`, last first.
    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = &M::State> {
        self.lineage(id).skip(1).map(|id| self.state(id))
    }

    /// Asks the model again for the moves from `id`. A goal has none.
    pub fn moves(&self, id: NodeId) -> Moves<M> {
        let is_open = self.tree[id].moves.is_some();
        if is_open { (self.list)(self.model, self.state(id)) } else { Vec::new() }
    }

    /// Whether `moves` lead to the same states as the moves from `id` did during the exploration.
    pub fn recalls(&self, id: NodeId, moves: &Moves<M>) -> bool {
        self.tree[id].moves.is_none_or(|first| first == fingerprint(moves))
    }

    /// Every move from every state, for as long as the check has time.
    pub fn steps(&self) -> impl Iterator<Item = Step<M>> {
        let steps = self.states().flat_map(|(from, _)| {
            self.moves(from).into_iter().map(move |(action, state)| Step { from, action, state })
        });
        steps.take_while(|_| self.clock.has_time())
    }

    /// `fault`, with a shortest path to the state `id`.
    pub fn at(
        &self,
        id: NodeId,
        fault: Fault<M::State, M::Action>,
    ) -> Evidence<M::State, M::Action> {
        Evidence::new(self.trail(id), self.direction, fault)
    }

    /// `fault`, with a shortest path that ends in `step`.
    pub fn after(
        &self,
        step: Step<M>,
        fault: Fault<M::State, M::Action>,
    ) -> Evidence<M::State, M::Action> {
        let mut trail = self.trail(step.from);
        trail.push(step.action, step.state, trail.cost() + 1);
        Evidence::new(trail, self.direction, fault)
    }

    /// `fault`, with the path that takes `moves` from the state `start`.
    pub fn along(
        &self,
        start: NodeId,
        moves: Moves<M>,
        fault: Fault<M::State, M::Action>,
    ) -> Evidence<M::State, M::Action> {
        let len = moves.len() as u32;
        Evidence::new(Path::new(self.state(start).clone(), moves, len), self.direction, fault)
    }

    fn trail(&self, id: NodeId) -> Path<M::State, M::Action> {
        let mut states = Vec::from_iter(self.lineage(id).map(|id| self.state(id).clone()));
        let mut actions =
            Vec::from_iter(self.lineage(id).filter_map(|id| self.tree[id].action.clone()));
        states.reverse();
        actions.reverse();
        Path::from_parts(states, actions, self.tree[id].depth as u32)
    }

    fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self.tree[id].parent.some())
    }
}

/// A hash that is the same on every run.
pub fn hash_of(value: &impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

fn fingerprint<A, S: Hash>(moves: &[(A, S)]) -> u64 {
    moves.iter().fold(0, |so_far, (_, state)| hash_of(&(so_far, 1u8, state)))
}
