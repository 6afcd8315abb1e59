//! Depth-first search.
//!
//! A state counts as visited when it is taken off the stack, not when it is put on. That gives the
//! order of a recursive search, without its limit on depth.
//!
//! Many small searches never back up. So a search first dives along first moves, with no table: a
//! dive that reaches a goal cannot have looped, and is the path that the full search would find.

use super::algorithm::{End, ObserverOf, PathOf, Sealed};
use super::control::Control;
use super::{Algorithm, Path, Searcher, Solves, Stats};
use crate::model::Needs;
use crate::store::{Index, Node, NodeId, Store, Tree, lineage};
use crate::{Error, Hashed, State, Termination};

/// Depth-first search: follows moves in the order of [`Successors`](crate::Successors), backs up
/// at dead ends, and gives the first path that it finds, however long. It keeps every state that
/// it meets.
///
/// With a depth or cost limit it finds a path whenever there is one within the limit.
///
/// ```
/// use search_core::{Dfs, from_fn};
///
/// let coins = from_fn(|&owed: &u8| [5, 3].into_iter().filter_map(move |coin| Some((coin, owed.checked_sub(coin)?))))
///     .with_goal(|&owed| owed == 0);
///
/// assert_eq!(Dfs::new().run(&coins, 11)?.found().unwrap().actions(), [5, 3, 3]);
/// # Ok::<(), search_core::Error>(())
/// ```
pub type Dfs<S, A, T = Hashed> = Searcher<DepthFirst<S, A, T>>;

type Depth = u32;

/// The most work that a dive may waste.
const LONGEST_DIVE: u64 = 32;

#[derive(Clone, Debug)]
pub struct DepthFirst<S, A, T> {
    tree: Tree<S, A, Depth, T>,
    pending: Vec<Node<S, A, Depth>>,
    /// Whether the newest node still awaits its expansion.
    paused: bool,
    /// The path of the dive, if that reached a goal.
    dive_states: Vec<S>,
    dive_actions: Vec<A>,
}

impl<S: State, A: Clone, T: Index> DepthFirst<S, A, T> {
    fn newest(&self) -> Option<NodeId> {
        self.tree.len().checked_sub(1).map(NodeId::new)
    }

    /// Follows first moves from `start`. If that reaches a goal, gives what the search would count.
    #[inline]
    fn dive<M: Termination<State = S, Action = A>>(
        &mut self,
        model: &M,
        start: &S,
    ) -> Option<Stats> {
        let (mut at, mut stats) = (start.clone(), Stats::default());
        while !model.is_terminal(&at) {
            let next = {
                let mut moves = model.successors(&at).into_iter();
                let (action, next) = moves.next().filter(|_| stats.expanded < LONGEST_DIVE)?;
                stats += Stats { expanded: 1, generated: 1 + moves.count() as u64, duplicates: 0 };
                self.dive_actions.push(action);
                next
            };
            self.dive_states.push(std::mem::replace(&mut at, next));
        }
        self.dive_states.push(at);
        Some(stats)
    }

    #[inline(never)]
    fn search<M: Termination<State = S, Action = A>>(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<End, Error>
    where
        T: Store<M>,
    {
        let mut next = None;
        if let Some(id) = self.newest().filter(|_| self.paused) {
            control.admit(|| self.bytes())?;
            self.paused = false;
            next = Self::expand(&mut self.pending, model, id, &self.tree[id], control);
            if next.is_none() && model.dead_ends_are_terminal() {
                return Ok(End::Found);
            }
        }
        while let Some(node) = next.take().or_else(|| self.pending.pop()) {
            let slot = self.tree.slot(model, &node.state)?;
            // Under a limit, a shorter way to a known state leaves room to get further.
            let is_shorter = |known| control.limits_paths() && node.data < self.tree[known].data;
            if !slot.node.is_none_or(is_shorter) {
                if let Some(action) = &node.action {
                    control.duplicate(&self.tree[node.parent].state, action, &node.state);
                }
                continue;
            }
            if !control.allows(node.data as usize, node.data) {
                continue;
            }
            let end = if model.is_terminal(&node.state) {
                Some(Ok(End::Found))
            } else if let Err(reason) = control.admit(|| self.bytes()) {
                self.paused = true;
                Some(Err(reason.into()))
            } else {
                let id = NodeId::new(self.tree.len());
                next = Self::expand(&mut self.pending, model, id, &node, control);
                (next.is_none() && model.dead_ends_are_terminal()).then_some(Ok(End::Found))
            };
            self.tree.insert(slot, node)?;
            if let Some(end) = end {
                return end;
            }
        }
        control.exhausted()
    }

    fn bytes(&self) -> usize {
        self.tree.bytes() + size_of_val(&self.pending[..])
    }

    /// Gives the first move from `from`, which is most often the next to visit, and stacks the rest.
    #[inline(always)]
    fn expand<M: Termination<State = S, Action = A>>(
        pending: &mut Vec<Node<S, A, Depth>>,
        model: &M,
        id: NodeId,
        from: &Node<S, A, Depth>,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Option<Node<S, A, Depth>> {
        control.expand(&from.state, from.data);
        let mut moves = model.successors(&from.state).into_iter().map(|(action, state)| {
            control.generate(&from.state, &action, &state);
            Node::child(id, action, state, from.data + 1)
        });
        let first = moves.next()?;
        if let Some(second) = moves.next() {
            let start = pending.len();
            pending.push(second);
            pending.extend(moves);
            pending[start..].reverse();
        }
        Some(first)
    }
}

impl<S, A, T> Sealed for DepthFirst<S, A, T> {}

impl<S: State, A: Clone, T: Index> Algorithm for DepthFirst<S, A, T> {
    type State = S;
    type Action = A;
    type Cost = u32;
    type Store = T;

    fn idle() -> Self {
        let (tree, pending, dive_states, dive_actions) = Default::default();
        Self { tree, pending, paused: false, dive_states, dive_actions }
    }

    #[inline(always)]
    fn path(&self) -> Option<PathOf<Self>> {
        if !self.dive_states.is_empty() {
            let cost = self.dive_actions.len() as u32;
            return Some(Path::new(self.dive_states.clone(), self.dive_actions.clone(), cost));
        }
        let end = self.newest()?;
        let depth = self.tree[end].data;
        Some(Path::traced(lineage(self.tree.nodes(), end), depth as usize, depth))
    }
}

impl<M: Termination, T: Store<M>> Solves<M> for DepthFirst<M::State, M::Action, T> {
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
        self.dive_states.clear();
        self.dive_actions.clear();
        if T::SCATTERS
            && control.is_unhindered(LONGEST_DIVE)
            && let Some(stats) = starts.first().and_then(|start| self.dive(model, start))
        {
            control.stats = stats;
            return Ok(());
        }
        self.dive_states.clear();
        self.paused = false;
        self.pending.clear();
        self.pending.extend(starts.iter().rev().map(|start| Node::root(start.clone(), 0)));
        self.tree.reset(model)
    }

    #[inline]
    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        if self.dive_states.is_empty() { self.search(model, control) } else { Ok(End::Found) }
    }
}
