//! Breadth-first search.
//!
//! The tree's nodes are in the order met, so the queue is just a cursor into them. Once the hash
//! table outgrows the cache, several states are expanded at a time, so that the misses of their
//! probes overlap. The order of events stays the same.

use std::hint::select_unpredictable;

use super::algorithm::{End, Measured, ObserverOf, PathOf, Sealed};
use super::control::Control;
use super::guide::Steps;
use super::{Algorithm, Enumerates, Explores, Path, Reached, Searcher, Solves};
use crate::model::Needs;
use crate::store::{Index, Node, NodeId, Store, Tree, lineage};
use crate::{Error, Hashed, State, Successors, Termination};

/// Breadth-first search: finds a path with the fewest moves, and of those the first in the order
/// of [`Successors`]. It keeps every state that it meets.
///
/// ```
/// use search_core::{Bfs, from_fn};
///
/// let knight = from_fn(|&(x, y): &(i32, i32)| {
///     [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
///         .map(|(dx, dy)| ((dx, dy), (x + dx, y + dy)))
/// })
/// .with_goal(|&square| square == (2, 2));
///
/// assert_eq!(Bfs::new().run(&knight, (0, 0))?.found().unwrap().len(), 4);
/// # Ok::<(), search_core::Error>(())
/// ```
pub type Bfs<S, A, T = Hashed> = Searcher<BreadthFirst<S, A, T>>;

const BATCH: usize = 128;
const BATCHED_FROM: usize = 1 << 14;

#[derive(Clone, Debug)]
pub struct BreadthFirst<S, A, T> {
    tree: Tree<S, A, (), T>,
    /// The next node to expand.
    next: usize,
    depth: u32,
    /// The first node that is deeper than `depth`.
    layer_end: usize,
    /// Whether goals are noticed as they are generated, which saves a layer. Dead ends cannot be.
    tests_early: bool,
    goal: Option<NodeId>,
    batch: Vec<Move<S, A>>,
}

#[derive(Clone, Debug)]
struct Move<S, A> {
    parent: NodeId,
    action: A,
    state: S,
    key: usize,
    /// Whether it is known to undo the move before it, and so needs no probe.
    goes_back: bool,
}

impl<S: State, A: Clone, T: Index> BreadthFirst<S, A, T> {
    /// The next node to expand, if any is left.
    #[inline]
    fn peek(&mut self, control: &mut Control<'_, u32, impl ObserverOf<Self>>) -> Option<NodeId> {
        if self.next == self.layer_end {
            if self.next == self.tree.len() {
                return None;
            }
            self.layer_end = self.tree.len();
            self.depth += 1;
            control.observer.on_bound(self.bound());
        }
        Some(NodeId::new(self.next))
    }

    fn bound(&self) -> u32 {
        self.depth + u32::from(self.tests_early || self.next == self.tree.len())
    }

    /// Expands the node at the cursor, up to the first goal.
    #[inline]
    fn expand<M: Successors<State = S, Action = A>>(
        &mut self,
        model: &M,
        is_goal: impl Fn(&S) -> bool,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<(), Error>
    where
        T: Store<M>,
    {
        let parent = NodeId::new(self.next);
        let from = self.tree[parent].state.clone();
        self.next += 1;
        control.expand(&from, self.depth);
        for (action, state) in model.successors(&from) {
            let key = self.tree.store().key(model, &state)?;
            let step = Move { parent, action, state, key, goes_back: false };
            if self.offer(&from, step, &is_goal, control)? {
                break;
            }
        }
        Ok(())
    }

    /// Has the effect of `count` calls of `expand` within one layer.
    #[inline(never)]
    fn expand_batch<M: Termination<State = S, Action = A>>(
        &mut self,
        model: &M,
        count: usize,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<(), Error>
    where
        T: Store<M>,
    {
        let parents = (self.next..self.next + count).map(NodeId::new);
        let mut batch = std::mem::take(&mut self.batch);
        for parent in parents.clone() {
            let from = &self.tree[parent];
            let back = &self.tree.nodes().get(from.parent.index()).unwrap_or(from).state;
            for (action, state) in model.successors(&from.state) {
                let goes_back = state == *back;
                let key = select_unpredictable(goes_back, 0, self.tree.store().key(model, &state)?);
                batch.push(Move { parent, action, state, key, goes_back });
            }
        }
        self.tree.warm(batch.iter().map(|step| step.key));

        let mut moves = batch.drain(..).peekable();
        'batch: for parent in parents {
            let from = self.tree[parent].state.clone();
            self.next += 1;
            control.expand(&from, self.depth);
            while let Some(step) = moves.next_if(|step| step.parent == parent) {
                if self.offer(&from, step, |state| model.is_terminal(state), control)? {
                    break 'batch;
                }
            }
        }
        drop(moves);
        self.batch = batch;
        Ok(())
    }

    /// Queues the move's state if it is new, and tells whether it is a goal.
    #[inline(always)]
    fn offer(
        &mut self,
        from: &S,
        Move { parent, action, state, key, goes_back }: Move<S, A>,
        is_goal: impl Fn(&S) -> bool,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<bool, Error> {
        control.generate(from, &action, &state);
        let slot = (!goes_back).then(|| self.tree.slot_by_key(key, &state));
        let Some(slot) = slot.filter(|slot| slot.node.is_none()) else {
            control.duplicate(from, &action, &state);
            return Ok(false);
        };
        if control.allows(self.depth as usize + 1, self.depth + 1) {
            let is_goal = is_goal(&state);
            let id = self.tree.insert(slot, Node::child(parent, action, state, ()))?;
            if is_goal {
                self.goal = Some(id);
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl<S, A, T> Sealed for BreadthFirst<S, A, T> {}

impl<S: State, A: Clone, T: Index> Algorithm for BreadthFirst<S, A, T> {
    type State = S;
    type Action = A;
    type Cost = u32;
    type Store = T;

    fn idle() -> Self {
        let (tree, batch) = Default::default();
        Self { tree, next: 0, depth: 0, layer_end: 0, tests_early: true, goal: None, batch }
    }

    fn path(&self) -> Option<PathOf<Self>> {
        let end = self.goal.unwrap_or(NodeId::new(self.next.min(self.tree.len().checked_sub(1)?)));
        let depth = self.depth + u32::from(end.index() >= self.layer_end);
        Some(Path::traced(lineage(self.tree.nodes(), end), depth as usize, depth))
    }

    fn lower_bound(&self) -> Option<u32> {
        Some(self.bound())
    }
}

impl<M: Termination, T: Store<M>> Solves<M> for BreadthFirst<M::State, M::Action, T> {
    fn declare(needs: &mut impl Needs<M>) {
        needs.termination();
        T::declare(needs);
    }

    #[inline]
    fn begin(
        &mut self,
        model: &M,
        starts: &[M::State],
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<(), Error> {
        self.set_out(model, starts, control)?;
        self.tests_early = !model.dead_ends_are_terminal();
        if self.tests_early {
            let mut roots = self.tree.nodes().iter();
            self.goal = roots.position(|root| model.is_terminal(&root.state)).map(NodeId::new);
        }
        Ok(())
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        while self.goal.is_none() {
            let Some(id) = self.peek(control) else { return control.exhausted() };
            if !self.tests_early && model.is_terminal(&self.tree[id].state) {
                self.goal = Some(id);
                break;
            }
            control.admit(|| self.tree.bytes())?;
            let before = control.stats;
            if !self.tests_early {
                self.expand(model, |_| false, control)?;
                self.goal = (control.stats.generated == before.generated).then_some(id);
            } else if T::SCATTERS && self.tree.len() >= BATCHED_FROM {
                let allowed = control.meter.unchecked(before.expanded).clamp(1, BATCH as u64);
                let count = (self.layer_end - self.next).min(allowed as usize);
                self.expand_batch(model, count, control)?;
            } else {
                self.expand(model, |state| model.is_terminal(state), control)?;
            }
        }
        Ok(End::Found)
    }
}

impl<M: Successors, T: Store<M>> Explores<M> for BreadthFirst<M::State, M::Action, T> {
    #[inline]
    fn set_out(
        &mut self,
        model: &M,
        starts: &[M::State],
        _: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<(), Error> {
        self.tree.reset(model)?;
        for start in starts {
            self.tree.plant(model, start.clone(), ())?;
        }
        self.next = 0;
        self.depth = 0;
        self.layer_end = self.tree.len();
        self.tests_early = false;
        self.goal = None;
        Ok(())
    }

    #[inline]
    fn visit(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<Option<Reached<&M::State, u32>>, Error> {
        let Some(id) = self.peek(control) else { return control.exhausted().map(|_| None) };
        control.admit(|| self.tree.bytes())?;
        self.expand(model, |_| false, control)?;
        Ok(Some(Reached { state: &self.tree[id].state, distance: self.depth }))
    }

    fn take_nodes(&mut self) -> Vec<Measured<M::State, M::Action, u32>> {
        let nodes = self.tree.take_nodes();
        let mut measured = Vec::<Measured<_, _, _>>::with_capacity(nodes.len());
        for Node { state, action, parent, .. } in nodes {
            let above = measured.get(parent.index()).and_then(|parent| parent.data);
            let data = Some(above.map_or(0, |depth| depth + 1));
            measured.push(Node { state, action, parent, data });
        }
        measured
    }
}

impl<M: Termination, T: Store<M>> Enumerates<M> for BreadthFirst<M::State, M::Action, T> {
    type Guide = Steps;
}
