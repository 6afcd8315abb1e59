//! Depth-first search.
//!
//! A state counts as visited when it is taken off the stack, not when it is put on. That gives the
//! order of a recursive search, without its limit on depth.

use super::dive::Dive;
use crate::audit::Audit;
use crate::engine::{
    Algorithm, Control, Depth, Direction, End, Evaluator, ObserverOf, PathOf, Searcher, Solves,
    Symmetry, replay,
};
use crate::model::{Error, Sense, State, Successors, Termination};
use crate::store::memory::{clear_with_room, vec_bytes};
use crate::store::{Hashed, Index, Node, NodeId, Store, Tree, ancestry, trace_path};

/// Depth-first search: follows moves in the order of [`Successors`](crate::Successors), backs up
/// at dead ends, and gives the first path that it finds, however long. It keeps every state that
/// it meets.
///
/// With a depth or cost limit, it finds a path whenever there is one within the limit. To do so, it
/// may have to visit a state again when it finds a shorter path to that state.
///
/// R. E. Tarjan, "Depth-first search and linear graph algorithms", 1972.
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
#[doc(alias("depth_first", "depth_limited"))]
pub type Dfs<S, A, T = Hashed> = Searcher<DepthFirst<S, A, T>>;

/// A node's data is its depth.
#[derive(Clone, Debug)]
pub struct DepthFirst<S, A, T> {
    visited: Tree<S, A, u32, T>,
    stack: Vec<Node<S, A, u32>>,
    /// The node visited last.
    current: NodeId,
    next: Next,
    dive: Dive<S, A>,
}

/// What the search does when it is advanced.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Next {
    Dive,
    /// Take a node off the stack.
    Pop,
    /// Visit the current node.
    Visit,
}

impl<M: Termination, T: Store<M>> Solves<M> for DepthFirst<M::State, M::Action, T> {
    fn checks(model: &M) -> Audit<'_, M> {
        Audit::new(model).store_without_dominance::<T>()
    }

    #[inline(always)]
    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        // A dense store is so cheap that a dive would save nothing. A dive does not support
        // canonical forms.
        let dives = T::SCATTERS && starts.len() == 1 && model.canonical_form().is_none();
        self.next = if dives { Next::Dive } else { Next::Pop };
        self.current = NodeId::NONE;
        self.dive.clear();
        clear_with_room(&mut self.stack);
        let root = |start: &M::State| Node::root(Symmetry::Used.reduce(model, start.clone()), 0);
        self.stack.extend(starts.iter().rev().map(root));
        if self.next == Next::Dive { Ok(()) } else { self.visited.reset(model) }
    }

    #[inline(always)]
    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        if self.next == Next::Dive {
            if self.dive.run(model, &self.stack[0].state, control) {
                return Ok(End::Found);
            }
            self.next = Next::Pop;
            self.visited.reset(model)?;
        }
        self.search(model, control)
    }

    #[inline(always)]
    fn path(&self) -> Option<PathOf<Self>> {
        if self.dive.has_succeeded() {
            return Some(self.dive.path());
        }
        let depth = self.visited.nodes().get(self.current.index())?.data;
        Some(trace_path(ancestry(self.visited.nodes(), self.current), depth as usize, depth))
    }

    #[inline(always)]
    fn real_path(
        &self,
        model: &M,
        starts: &[M::State],
        path: PathOf<Self>,
    ) -> Result<PathOf<Self>, Error> {
        replay(model, starts, path, Sense::Minimize, Depth::step_cost)
    }
}

impl<S: State, A: Clone, T: Index> DepthFirst<S, A, T> {
    fn search<M: Termination<State = S, Action = A>>(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<End, Error>
    where
        T: Store<M>,
    {
        while self.next == Next::Visit || self.pop(model, control)? {
            self.next = Next::Visit;
            let Node { state, data: depth, .. } = &self.visited[self.current];
            let Some(mut moves) = control.visit(model, state, *depth, &|more| self.bytes(more))?
            else {
                return Ok(End::Found);
            };
            let older = self.stack.len();
            while let Some((action, child)) = moves.next_form(model, Symmetry::Used, control) {
                self.stack.push(Node::child(self.current, action, child, depth + 1));
            }
            // The first move must be tried first, so it must lie on top.
            self.stack[older..].reverse();
            self.next = Next::Pop;
        }
        Ok(End::Exhausted)
    }

    /// Makes the next node of the stack that is worth a visit the current one, if there is one.
    #[inline(always)]
    fn pop<M: Successors<State = S>>(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<bool, Error>
    where
        T: Store<M>,
    {
        while let Some(node) = self.stack.pop() {
            let slot = self.visited.slot(model, &node.state)?;
            match slot.node {
                None if control.allows(node.data as usize, node.data) => {
                    self.current = self.visited.insert(model, slot, node)?;
                    return Ok(true);
                }
                None => {}
                // A shorter path to a known state helps only if a limit has cut something off. The
                // known node is deeper than this one, so it is no ancestor, and can be replaced.
                Some(known) if control.is_cut_off() && node.data < self.visited[known].data => {
                    (self.visited[known], self.current) = (node, known);
                    return Ok(true);
                }
                Some(_) => control.drop_node(self.visited.nodes(), &node, Direction::Forward),
            }
            control.poll()?;
        }
        Ok(false)
    }

    /// The memory with `more` further nodes on the stack.
    fn bytes(&self, more: usize) -> usize {
        let (depth, stacked) = (self.visited[self.current].data as usize, self.stack.len() + more);
        let stack = vec_bytes::<Node<S, A, u32>>(stacked) + stacked * self.visited.mean_owned();
        self.visited.bytes(0, depth) + stack
    }
}

impl<S, A, T: Default> Default for DepthFirst<S, A, T> {
    fn default() -> Self {
        Self {
            visited: Tree::default(),
            stack: Vec::new(),
            current: NodeId::NONE,
            next: Next::Pop,
            dive: Dive::default(),
        }
    }
}

impl<S: State, A: Clone, T: Index> Algorithm for DepthFirst<S, A, T> {
    type State = S;
    type Action = A;
    type Cost = u32;
    type Store = T;

    fn reserve_states(&mut self, states: usize) -> Result<(), Error> {
        self.visited.reserve(states)
    }
}
